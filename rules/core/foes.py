"""The GM's side of a scene: adding foes, showing them to the players, and clearing them away."""

from typing import Annotated, Any, Generic, Literal

from rules.core import phrases
from rules.core.bench import Copies, move, numbered_names, stem_of
from rules.core.characters import PLAYERS_SEE, AddCharacter, Edit, Kind, tell_profile
from rules.core.command import Command, Targets
from rules.core.figure import Figure
from rules.core.form_plan import FormPlan
from rules.core.play import Play
from rules.core.refusals import AgainstRules
from rules.core.sight import Visibility
from rules.core.table import PLAYER_CHARACTER


class AddFoe(AddCharacter[Kind, Edit], Generic[Kind, Edit]):
    """Add a foe, or several alike. They are numbered, and hidden unless you say otherwise."""

    label = "Add"
    for_players = False

    action: Literal["add_foe"] = "add_foe"  # type: ignore[assignment]
    kind: Kind = "npc"  # type: ignore[assignment]
    count: Copies = 1

    @classmethod
    def plan(cls, form: FormPlan[Any, Any]) -> None:
        super().plan(form)
        form.title = "Add a foe"
        if form.kind == PLAYER_CHARACTER:
            form.title = "Add a player character"
            form.leave_out("count")
        else:
            form.in_view = ("name", "count", *form.game.leading_fields(form.kind)[:5], "visibility")
        if form.given.get("benched") == "true":
            form.title = "Prepare a character"

    def resolve(self, play: Play[Any, Any]) -> None:
        is_taken = any(who.profile.name == self.name for who in play.everyone)
        is_alone = self.count == 1 and not (is_taken or self._joins_copies(play))
        for name in [self.name] if is_alone else numbered_names(play, self.name, self.count):
            self.equip(self.add(play, name))

    def equip(self, who: Figure[Any, Any]) -> None:
        """For a game whose foes come with more than their numbers."""

    def _joins_copies(self, play: Play[Any, Any]) -> bool:
        return any(stem_of(who.profile.name) == self.name for who in play.everyone)


class SetVisibility(Command):
    """Choose what the players see of several characters at once."""

    label = "Show them so"
    prepares = True

    action: Literal["set_visibility"] = "set_visibility"
    targets: Targets
    visibility: Annotated[Visibility, PLAYERS_SEE]

    def resolve(self, play: Play[Any, Any]) -> None:
        for target in self.targets:
            who = play[target]
            if who.profile.visibility == self.visibility:
                who.tell(phrases.NO_CHANGE)
                continue
            who.set_profile(visibility=self.visibility)
            tell_profile(who, {"visibility": self.visibility}, was_unseen=False)


class ClearFoes(Command):
    """Take every foe out of the scene. The beaten retire, and the others go to the bench."""

    label = "Clear the foes"
    prepares = True
    drops_choices = True

    action: Literal["clear_foes"] = "clear_foes"

    def resolve(self, play: Play[Any, Any]) -> None:
        foes = [who for who in play.in_play if play.game.is_foe(who.character)]
        if not foes:
            raise AgainstRules("There are no foes in the scene.")
        beaten = [who for who in foes if play.game.is_beaten(who.character, play.house_rules)]
        for who in beaten:
            move(who, "retired")
        for who in foes:
            if who not in beaten:
                move(who, "benched")
