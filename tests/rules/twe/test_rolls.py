import pytest

from rules.core.refusals import AgainstRules, Invalid, NotAllowed, NotFound, Waiting
from tests.rules.twe.playing import TweTable


@pytest.mark.parametrize(
    ("flush", "power", "result"), [(0, 9, "succeeds by 2"), (8, 8, "succeeds by 0")]
)
def test_action_power_is_light_plus_an_attribute_and_masque(table, flush, power, result):
    asha = table.add(attributes={"valor": 3})
    if flush:
        table.hit(asha, flush, "flush")
    table.send("roll", character=asha, kind="save", attribute="valor", target_number=7, dice=[2, 5])
    table.answer(asha, "higher")
    assert (table.action_power, table.result) == (power, result)


def test_the_lower_die_may_be_named_light(table, asha):
    table.send("roll", character=asha, attribute="beauty", target_number=7, dice=[5, 2])
    assert [each.hint for each in table.asking(asha).options.values()] == [
        "AP 6: fails by 1",
        "AP 3: fails by 4",
    ]
    table.answer(asha, "lower")
    assert (table.action_power, table.told("action_power")["truth"]) == (3, 5)


def test_light_can_be_named_ahead(table, asha):
    roll = {"attribute": "beauty", "target_number": 7, "dice": [2, 5]}
    table.send("roll", character=asha, light="higher", **roll)
    assert (table.action_power, table.questions(asha)) == (6, [])


def test_cracking_gives_no_bonus_and_no_penalty(table, asha):
    table.hit(asha, 4, "flush")
    table.roll(asha, light=6, target_number=3)
    assert (table.action_power, table.result) == (6, "succeeds by 3")


@pytest.mark.parametrize(
    ("number", "result"), [(1, "succeeds by 3"), (6, "succeeds by 0"), (7, "fails by 3")]
)
def test_breaking_takes_two_degrees_of_success_and_adds_two_of_failure(table, asha, number, result):
    table.hit(asha, 8, "flush")
    table.roll(asha, light=6, target_number=number)
    assert table.result == result


def test_the_shattered_still_suffer_breaking_and_can_only_save(table, asha):
    table.shatter(asha)
    table.roll(asha, kind="save")
    assert table.result == "fails by 6"
    with pytest.raises(AgainstRules, match="shattered"):
        table.roll(asha)


@pytest.mark.parametrize("kind", ["test", "save"])
def test_the_knocked_out_cannot_roll(table, asha, kind):
    table.knock_out(asha)
    with pytest.raises(AgainstRules, match="knocked out"):
        table.roll(asha, kind=kind)


@pytest.mark.parametrize(
    ("affliction", "zeroed"),
    [
        ("dispirited", ["beauty"]),
        ("panicked", ["strength"]),
        ("terrified", ["wisdom"]),
        ("stilled", ["honor", "valor", "initiative"]),
    ],
)
def test_an_affliction_zeroes_the_effective_attribute_only(table, asha, affliction, zeroed):
    fours = dict.fromkeys(table.sheet(asha)["attributes"], 4)
    table.edit(asha, attributes=fours)
    table.injure(asha, affliction)
    assert table.sheet(asha)["attributes"] == fours
    assert table.sheet(asha)["effective_attributes"] == fours | dict.fromkeys(zeroed, 0)
    table.roll(asha, attribute=zeroed[0], kind="save" if affliction == "stilled" else "test")
    assert table.action_power == 4


@pytest.mark.parametrize("kind", ["test", "save"])
@pytest.mark.parametrize(
    ("wounds", "needs", "penalty"),
    [
        (["cut_down"], ["needs_speed"], 3),
        (["cut_down"], ["needs_sight"], 0),
        (["cut_down", "cut_down"], ["needs_speed"], 3),
        (["blinded"], ["needs_senses"], 3),
        (["blinded"], ["needs_senses", "needs_sight"], 6),
        (["blinded", "cut_down"], ["needs_sight", "needs_speed"], 9),
        ([], ["needs_sight", "needs_speed"], 0),
    ],
)
def test_cut_down_and_blinded_count_once_where_needed(table, asha, kind, wounds, needs, penalty):
    for wound in wounds:
        table.injure(asha, wound)
    table.roll(asha, kind=kind, **dict.fromkeys(needs, True))
    assert table.action_power == 4 - penalty


def test_a_minor_action_adds_one_and_the_log_shows_every_part(table, asha):
    table.roll(asha, minor_action=True, modifier=-2, aim="From the table top")
    assert table.log() == (
        "Asha tests with strength (“From the table top”), adding strength +0, masque +1, minor "
        "action +1, modifier -2, with a chance of 0% (0/36), rolls 3 and 3 (dice entered at the "
        "table), has AP 3 (Light 3, Truth 3): fails by 4 against 7."
    )


def test_a_simple_roll_earns_no_contested_end(table, asha):
    table.roll(asha, light=6)
    assert (table.result, table.questions(asha)) == ("succeeds by 0", [])


def test_a_contested_roll_is_against_power_whatever_the_npcs_tier(table, asha, ogre):
    table.edit(ogre, power=9)
    table.hit(ogre, 8, "flush")
    table.roll(asha, ogre)
    assert table.result == "fails by 5"


def test_rivening_adds_its_die_to_whispers_only(table, asha):
    table.send("add_whisper", character=asha, name="Ember", attribute="wisdom")
    table.edit(asha, attributes={"wisdom": 1, "strength": 1})
    table.begin_rivening(asha)
    table.roll(asha, attribute=None, whisper=table.sheet(asha)["whispers"][0]["id"])
    assert table.action_power == 6
    table.roll(asha)
    assert table.action_power == 4


def test_only_a_contested_test_moves_the_rivening_die(table, asha, ogre):
    table.begin_rivening(asha)
    table.roll(asha, light=1)
    table.lose(asha, ogre, kind="save")
    table.win(asha, ogre)
    assert table.sheet(asha)["rivening"] == 3


def test_a_failure_that_burns_out_the_rivening_die_earns_the_foe_nothing(table, asha, ogre):
    table.begin_rivening(asha)
    table.lose(asha, ogre)
    assert (table.status(asha), table.questions(ogre)) == (["dead"], [])


def test_a_house_rule_lets_contested_saves_move_the_rivening_die():
    table = TweTable(saves_move_rivening=True)
    asha, ogre = table.add(), table.add("Ogre", "npc")
    table.begin_rivening(asha)
    table.win(asha, ogre, kind="save")
    assert table.sheet(asha)["rivening"] == 3


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"kind": "test", "attribute": "valor"}, "attribute"),
        ({"kind": "save", "attribute": "strength"}, "attribute"),
        ({"attribute": None}, "attribute"),
        ({"degrees": 2}, "degrees"),
        ({"kind": "save", "whisper": "any"}, "whisper"),
    ],
)
def test_a_roll_needs_an_attribute_of_its_kind(table, asha, fields, fault):
    with pytest.raises(Invalid, match=f"^{fault}"):
        table.roll(asha, **fields)


def test_only_a_whisper_on_the_sheet_can_be_cast(table, asha):
    with pytest.raises(NotFound, match=r"^whisper"):
        table.roll(asha, whisper="any")


def test_npcs_never_roll(table, ogre):
    with pytest.raises(AgainstRules, match="never roll"):
        table.roll(ogre)


def test_a_player_character_has_no_power_so_a_contest_with_one_needs_a_number(table, asha, bram):
    table.roll(asha, bram)
    assert table[bram].prompts == ()
    table.send("judge_roll", target_number=9)
    assert table[bram].prompts[0].answerer == bram


def test_a_player_cannot_choose_an_npcs_number(table, asha, ogre):
    with pytest.raises(NotAllowed):
        table.roll(asha, ogre, target_number=1, sender=table.player_of(asha))


def test_house_rules_keep_results_and_bonuses_for_the_gm():
    table = TweTable(player_dice="server", player_edits="gm")
    asha = table.add()
    roll = {"character": asha, "attribute": "beauty", "target_number": 7}
    for fields in ({"result": "success"}, {"modifier": 1}, {"minor_action": True}):
        with pytest.raises(NotAllowed):
            table.send("roll", table.player_of(asha), **roll, **fields)


def test_one_rolls_choices_are_made_before_the_next(table, asha, ogre):
    table.win(asha, ogre)
    with pytest.raises(Waiting):
        table.roll(asha)


def test_the_gm_asks_and_a_responsive_aim_picks_the_lesser_attribute(table, asha, bram, ogre):
    table.edit(asha, attributes={"initiative": 2})
    table.send("ask_roll", targets=[asha, bram], kind="save", opponent=ogre, modifier=1)
    assert table[asha].prompts[0].options == ("honor", "valor", "initiative", "dismiss")
    table.answer(asha, "initiative", sender=table.player_of(asha), dice=[3, 3])
    assert (table.result, table.questions(bram)) == ("succeeds by 1", ["asked_roll"])


def test_the_gm_may_name_the_attribute_and_a_request_can_be_dismissed(table, asha):
    table.send("ask_roll", targets=[asha], attribute="wisdom", target_number=5)
    assert table[asha].prompts[0].options == ("wisdom", "dismiss")
    table.answer(asha, "dismiss")
    assert table.questions(asha) == []


def test_a_result_entered_on_the_sheet_meets_the_request(table, asha, ogre):
    table.send("ask_roll", targets=[asha], kind="save", opponent=ogre)
    table.win(asha, ogre, kind="save", degrees=1)
    assert table.questions(asha) == ["end"]


def test_a_request_for_a_test_against_the_dead_can_only_be_dismissed(table, asha, ogre):
    table.send("ask_roll", targets=[asha], opponent=ogre)
    table.hit(ogre, 12, "lethal")
    assert table.asking(asha).options["wisdom"].barred == "Ogre is dead."
    with pytest.raises(AgainstRules, match="dead"):
        table.answer(asha, "wisdom", dice=[1, 1])


def test_a_request_is_greyed_until_the_last_rolls_choice_is_made(table, asha, ogre):
    table.send("ask_roll", targets=[asha], attribute="wisdom", target_number=5)
    table.win(asha, ogre)
    assert table.asking(asha).options["wisdom"].barred.startswith("Another choice")


def test_a_save_against_a_hazard_earns_a_simple_end(table, asha):
    table.send("ask_roll", targets=[asha], kind="save", target_number=3)
    notes = " ".join(table.asking(asha).notes)
    assert "simple end" in notes
    assert "valor is bodily resistance" in notes
    table.answer(asha, "valor", dice=[4, 4])
    assert table.log().endswith("Asha earns a simple end, which their player describes.")


@pytest.mark.parametrize(
    ("kind", "wound", "mark", "number"),
    [
        ("save", "blinded", "needs_sight", 0),
        ("save", "blinded", "needs_senses", 3),
        ("save", "blinded", "needs_speed", 6),
        ("test", "cut_down", "needs_speed", 3),
    ],
)
def test_an_npcs_wounds_lower_its_power_where_they_matter(
    table, asha, ogre, kind, wound, mark, number
):
    table.injure(ogre, wound)
    table.roll(asha, ogre, kind=kind, **{mark: True})
    assert table.number_to_beat == number


@pytest.mark.parametrize(("visibility", "marks"), [("full", ["needs_speed"]), ("condition", [])])
def test_a_player_is_offered_the_marks_for_wounds_that_they_can_see(table, asha, visibility, marks):
    table.injure(table.add("Ogre", "npc", visibility), "cut_down")
    assert table.drawing(asha, is_gm=False).acting.opponents[0].needs == marks


@pytest.mark.parametrize(
    ("kind", "flush", "light", "told"),
    [
        ("npc", 0, 6, "succeeds by 0 against 7 (power 6, masque +1)"),
        ("npc", 4, 6, "succeeds by 1 against 6"),
        ("npc", 8, 6, "succeeds by 3 against 6"),
        ("npc", 8, 1, "fails by 2 against 6"),
        ("npc", 8, 4, "fails by 0 against 6"),
        ("mob", 0, 6, "succeeds by 1 against 6"),
        ("mob", 7, 6, "succeeds by 1 against 6"),
    ],
)
def test_a_house_rule_lets_an_npcs_face_tier_count_but_never_a_mobs(kind, flush, light, told):
    table = TweTable(npc_tiers=True)
    asha, foe = table.add(), table.add("Foe", kind, "full")
    if flush:
        table.hit(foe, flush, "flush")
    table.roll(asha, foe, light=light)
    assert f": {told}." in table.log()


def test_an_npcs_sheet_claims_a_face_tier_only_where_it_counts():
    for npc_tiers, applies in ((False, ["Might"]), (True, ["Might", "Masque"])):
        table = TweTable(npc_tiers=npc_tiers)
        assert [each.name for each in table.drawing(table.add("Ogre", "npc")).applies] == applies
