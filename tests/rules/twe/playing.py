"""Shorthand for playing TWE in a test."""

from itertools import product

from tests.rules.tabletop import Onlooker, Tabletop

ALL_ROLLS = list(product(range(1, 7), repeat=2))


class TweTable(Tabletop):
    def __init__(self, **house_rules):
        super().__init__("twe", **house_rules)

    def hit(self, target, amount, type="bashing", **fields):
        return self.send("damage", targets=[target], amount=amount, type=type, **fields)

    def heal(self, target, amount, track="stamina", **fields):
        return self.send("heal", targets=[target], track=track, amount=amount, **fields)

    def injure(self, character, injury):
        self.send("add_injury", character=character, injury=injury)

    def edit(self, character, **sheet):
        self.send("edit_character", character=character, sheet=sheet)

    def begin_rivening(self, character):
        self.hit(character, 99, "lethal")
        self.answer(character, "roll", dice=[1, 1])

    def shatter(self, character):
        self.hit(character, 99, "chaos")
        self.answer(character, "roll", dice=[4, 4])

    def knock_out(self, character):
        self.hit(character, 99)
        self.answer(character, "knocked_out")

    def stamina(self, character):
        return self._die(character, "stamina")

    def poise(self, character):
        return self._die(character, "poise")

    def _die(self, character, track):
        die = self.sheet(character)[track]
        return die and f"{die['tier'] or die['tiers_left']} {die['value']}"

    def wounds(self, character):
        return [wound.key for wound in self[character].wounds]

    def afflictions(self, character):
        return [affliction.key for affliction in self[character].afflictions]

    def sight(self, is_gm=True):
        return Onlooker(self.table, is_gm)

    def drawing(self, character, is_gm=True):
        return self.game.drawing(self.table, self[character], self.sight(is_gm))

    def asking(self, character, is_gm=True):
        question = self.game.question(self[character].prompts[0])
        return question.asking(self.table, self[character], self.sight(is_gm))
