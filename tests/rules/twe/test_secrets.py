from dataclasses import replace

import pytest

from rules.core.refusals import AgainstRules, NotAllowed
from rules.twe.conflict.ends import ENDS
from tests.rules.twe.playing import TweTable


def all_that_players_read(table, character):
    shown = [
        table.log(is_gm=False),
        table.overview(is_gm=False),
        table.badges(character, is_gm=False),
        table.drawing(character, is_gm=False),
        table.game.reading(table.table, table[character], table.sight(is_gm=False)),
    ]
    if table[character].prompts:
        shown.append(table.asking(character, is_gm=False))
    return str(shown)


@pytest.mark.parametrize("visibility", ["condition", "hidden"])
def test_a_secret_power_number_shows_in_no_odds_margin_or_hint(table, visibility):
    asha = table.add(attributes={"valor": 12})
    spy = table.add("Spy", "npc", visibility, power=61)
    table.send(
        "ask_roll", targets=[asha], kind="save", opponent=spy, attribute="valor", modifier=20
    )
    assert "61" in str(table.asking(asha))
    assert table.asking(asha, is_gm=False).notes == ()
    table.answer(asha, "valor", dice=[6, 1])
    assert "chance" not in table.log(is_gm=False)
    assert table.asking(asha, is_gm=False).options["higher"].hint == "AP 39"
    table.answer(asha, "higher")
    assert "fails by 22 against 61" in table.log()
    assert "Truth 1): fails." in table.log(is_gm=False)


def test_degrees_against_a_secret_number_are_not_shown_with_the_ends(table, asha):
    spy = table.add("Spy", "npc", "condition", power=2)
    table.roll(asha, spy, light=6)
    assert "plus your degrees" in table.asking(asha, is_gm=False).options["strive"].hint
    table.answer(asha, "strive")
    assert table.log(is_gm=False) == "Asha uses Strive on Spy. Spy is hit by Asha."


def test_a_secret_target_number_stays_the_gms_even_in_a_preview(table, asha):
    table.send("ask_roll", targets=[asha], attribute="wisdom", target_number=5, secret=True)
    assert "%" not in str(table.asking(asha, is_gm=False))
    table.answer(asha, "wisdom", dice=[6, 1])
    assert "chance" not in table.log(is_gm=False)
    with pytest.raises(NotAllowed):
        table.preview(
            "answer", table.player_of(asha), prompt=table[asha].prompts[0].id, option="lower"
        )
    table.answer(asha, "higher")
    assert table.log(is_gm=False).endswith(": succeeds.")


@pytest.mark.parametrize("by_the_spy", [True, False])
@pytest.mark.parametrize("end", ENDS)
def test_an_end_gives_away_nothing_of_a_hidden_character(table, asha, end, by_the_spy):
    spy = table.add("Spy", "npc")
    for owner, boon in ((asha, "Spear"), (spy, "Stiletto"), (spy, "Sap")):
        table.give(owner, boon)
    table.call(spy)
    table.end(*((spy, end, asha) if by_the_spy else (asha, end, spy)))
    shown = all_that_players_read(table, asha)
    if spy in table.game.in_reach(table.table, table[asha]):
        shown = shown.replace(f"Opponent(id='{spy}', name='someone'", "")
    table.send("set_presence", targets=[spy], presence="benched")
    shown += all_that_players_read(table, asha)
    assert [secret for secret in (spy, "Spy", "Stiletto", "Sap") if secret in shown] == []


def test_a_refusal_names_no_hidden_chaser(table, asha):
    table.end(table.add("Spy", "npc"), "chase", asha)
    with pytest.raises(AgainstRules) as refusal:
        table.roll(asha)
    assert refusal.value.worded(table.sight(is_gm=False)).endswith("must act against someone.")


def test_players_see_dispositions_only_of_those_shown_in_full(table, asha, ogre):
    spy = table.add("Spy", "npc", "condition")
    table.send("set_disposition", character=spy, toward=asha, disposition="hostility")
    assert [row.name for row in table.overview(is_gm=False).dispositions] == ["Ogre"]
    assert table.log(is_gm=False) == ""


@pytest.mark.parametrize("end", ENDS)
def test_a_players_end_on_a_hidden_foe_is_logged_as_on_someone(table, asha, end):
    table.win(asha, table.add("Spy", "npc"), kind="save")
    table.answer(asha, end, sender=table.player_of(asha))
    assert table.log(is_gm=False).startswith(f"Asha uses {end.title()} on someone")


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ("hold", "Asha holds on and threatens someone."),
        ("break_off", "Asha breaks off, is no longer entangled with someone."),
    ],
)
def test_a_player_can_act_against_a_hidden_foe_in_their_grip(table, asha, option, told):
    spy = table.add("Spy", "npc")
    table.end(asha, "entangle", spy)
    [opponent] = table.drawing(asha, is_gm=False).acting.opponents
    assert (opponent.id, opponent.name, opponent.barred) == (spy, "someone", "")
    player = table.player_of(asha)
    player = replace(player, knows=player.knows | table.game.in_reach(table.table, table[asha]))
    table.send("roll", player, character=asha, opponent=spy, attribute="strength", dice=[6, 6])
    table.answer(asha, option, sender=player)
    assert table.log(is_gm=False) == told


@pytest.mark.parametrize(
    ("by_the_spy", "ends"), [(True, {"chase", "entangle"}), (False, {"chase", "entangle", "hide"})]
)
def test_only_a_chase_a_hold_or_ones_own_hiding_puts_a_foe_in_reach(by_the_spy, ends):
    for end in ENDS:
        table = TweTable()
        asha, bram, spy = table.add(), table.add("Bram"), table.add("Spy", "npc")
        table.end(*((spy, end, asha) if by_the_spy else (asha, end, spy)))
        assert (spy in table.game.in_reach(table.table, table[asha])) == (end in ends)
        assert not table.game.in_reach(table.table, table[bram])


def test_a_chaser_is_told_how_the_chase_of_a_hidden_foe_goes(table, asha):
    spy = table.add("Spy", "npc")
    table.end(asha, "chase", spy)
    table.send("let_go", character=asha)
    assert table.log(is_gm=False) == "Asha no longer chases someone."
    assert table.log() == "Spy is no longer chased by Asha."
    table.end(asha, "chase", spy)
    table.lose(asha, spy, kind="save")
    assert table.log(is_gm=False).endswith("is losing someone.")
    table.send("act", character=asha)
    assert table.log(is_gm=False).endswith("has lost someone.")
