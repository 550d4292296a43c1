import pytest

from rules.core.refusals import NotAllowed, NotFound


def test_whoever_dealt_the_flush_chooses_the_f(table, asha, bram, ogre):
    table.hit(ogre, 12, "flush", attacker=asha)
    with pytest.raises(NotAllowed):
        table.answer(ogre, "flee", sender=table.player_of(bram))
    table.answer(ogre, "flee", sender=table.player_of(asha))
    assert table.sheet(ogre)["forced"] == "flee"


def test_the_gm_chooses_when_nobody_dealt_it_and_there_is_no_shift(table, asha):
    table.hit(asha, 12, "flush")
    with pytest.raises(NotAllowed):
        table.answer(asha, "flee", sender=table.player_of(asha))
    table.answer(asha, "flee")
    assert table.questions(asha) == []


@pytest.mark.parametrize("f", ["fight", "flee"])
def test_fight_and_flee_last_the_scene(table, ogre, f):
    table.hit(ogre, 12, "flush")
    table.answer(ogre, f)
    table.send("end_scene")
    assert (table.sheet(ogre)["forced"], table.sheet(ogre)["persuasions"]) == (None, [])


@pytest.mark.parametrize("f", ["friendly", "fiction"])
def test_friendly_and_fiction_stay_until_the_gm_clears_them(table, asha, ogre, f):
    table.hit(ogre, 12, "flush", attacker=asha)
    table.answer(ogre, f, text="We are tax collectors")
    table.send("long_break")
    [note] = table.sheet(ogre)["persuasions"]
    lie = "We are tax collectors" if f == "fiction" else ""
    assert (note["f"], note["by"], note["text"]) == (f, asha, lie)
    table.send("clear_persuasion", character=ogre, persuasion=note["id"])
    with pytest.raises(NotFound):
        table.send("clear_persuasion", character=ogre, persuasion=note["id"])


def test_a_player_may_accept_an_npcs_f_unharmed(table, asha, ogre):
    table.hit(asha, 12, "flush", attacker=ogre)
    table.answer(asha, "flee")
    assert table[asha].prompts[0].options == ("accept", "fight", "friendly", "fiction")
    table.answer(asha, "accept", sender=table.player_of(asha))
    assert (table.sheet(asha)["forced"], table.afflictions(asha)) == ("flee", [])


def test_shifting_costs_an_affliction_that_neither_kills_nor_shatters(table, asha, ogre):
    table.hit(asha, 12, "flush", attacker=ogre)
    table.answer(asha, "fiction", text="The ogre is harmless")
    table.answer(asha, "fight", dice=[6, 6, 5, 5])
    assert (table.sheet(asha)["forced"], table.sheet(asha)["persuasions"]) == ("fight", [])
    assert (table.afflictions(asha), table.status(asha)) == (["stilled"], [])


def test_another_player_characters_f_cannot_be_shifted(table, asha, bram):
    table.hit(asha, 12, "flush", attacker=bram)
    table.answer(asha, "flee")
    assert table.questions(asha) == []


def test_an_npc_cannot_shift(table, ogre):
    captain = table.add("Captain", "npc", heroic=True)
    table.hit(captain, 12, "flush", attacker=ogre)
    table.answer(captain, "flee")
    assert table.questions(captain) == []


def test_the_knocked_out_cannot_shift(table, asha, ogre):
    table.knock_out(asha)
    table.hit(asha, 12, "flush", attacker=ogre)
    table.answer(asha, "flee")
    assert table.questions(asha) == []


@pytest.mark.parametrize(("chosen", "shifted"), [("fight", "friendly"), ("friendly", "flee")])
def test_only_a_fiction_keeps_its_words(table, asha, ogre, chosen, shifted):
    table.hit(asha, 12, "flush", attacker=ogre)
    table.answer(asha, chosen, text="A lie")
    assert "A lie" not in table.log() + str(table.asking(asha))
    table.answer(asha, shifted, text="A lie", dice=[1, 1])
    assert "A lie" not in table.log() + str(table.sheet(asha))


def test_the_choice_of_an_f_says_what_limits_a_fight_and_what_witnesses_think(table, ogre):
    table.hit(ogre, 12, "flush")
    asking = table.asking(ogre)
    assert "believe that they can win" in asking.options["fight"].hint
    assert asking.notes[0].startswith("Witnesses")
