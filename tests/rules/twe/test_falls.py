import pytest

from rules.core.refusals import Invalid, NotAllowed, Stale, Waiting
from tests.rules.twe.playing import ALL_ROLLS

WOUNDS = dict(enumerate(["cut_down"] * 3 + ["crippled"] * 3 + ["run_through"] * 2, start=2))
WOUNDS |= {10: "blinded", 11: "blinded"}
AFFLICTIONS = dict(enumerate(["dispirited"] * 3 + ["panicked"] * 3 + ["terrified"] * 2, start=2))
AFFLICTIONS |= {10: "stilled", 11: "stilled"}


@pytest.mark.parametrize("dice", ALL_ROLLS)
def test_falling_to_lethal_rolls_a_wound_then_rivens_and_a_twelve_kills(table, asha, dice):
    table.hit(asha, 12, "lethal")
    table.answer(asha, "roll", dice=dice)
    expected = ([WOUNDS[sum(dice)]], ["rivening"]) if sum(dice) < 12 else ([], ["dead"])
    assert (table.wounds(asha), table.status(asha)) == expected


@pytest.mark.parametrize("dice", ALL_ROLLS)
def test_falling_to_chaos_rolls_an_affliction_then_shatters_and_a_twelve_kills(table, asha, dice):
    table.hit(asha, 12, "chaos")
    table.answer(asha, "roll", dice=dice)
    expected = ([AFFLICTIONS[sum(dice)]], ["shattered"]) if sum(dice) < 12 else ([], ["dead"])
    assert (table.afflictions(asha), table.status(asha)) == expected


def test_the_last_damage_decides_the_fall(table, asha):
    table.hit(asha, 11, "lethal")
    table.hit(asha, 1, "bashing")
    assert table.questions(asha) == ["stay_in_fight"]


@pytest.mark.parametrize(("type_", "status"), [("lethal", "dead"), ("bashing", "knocked_out")])
def test_an_ordinary_npc_falls_without_a_choice(table, ogre, type_, status):
    table.hit(ogre, 12, type_)
    assert (table.status(ogre), table.questions(ogre)) == ([status], [])


@pytest.mark.parametrize(
    ("type_", "question"), [("lethal", "critical_wound"), ("bashing", "stay_in_fight")]
)
def test_a_heroic_npc_falls_as_a_player_character_does(table, type_, question):
    captain = table.add("Captain", "npc", heroic=True)
    table.hit(captain, 12, type_)
    assert table.questions(captain) == [question]


def test_an_ordinary_npc_is_afflicted_by_chaos(table, ogre):
    table.shatter(ogre)
    assert (table.afflictions(ogre), table.status(ogre)) == (["terrified"], ["shattered"])


def test_staying_in_the_fight_rerolls_a_twelve_and_starts_no_rivening(table, asha):
    table.hit(asha, 12)
    table.answer(asha, "stay", dice=[6, 6, 1, 2])
    assert table.stamina(asha) == "fainting 1"
    assert (table.wounds(asha), table.status(asha)) == (["cut_down"], [])


def test_bashing_fells_a_wounded_character_as_lethal_with_no_sacrifice(table, asha):
    table.hit(asha, 12)
    table.answer(asha, "stay", dice=[1, 2])
    table.hit(asha, 1)
    assert table.questions(asha) == ["critical_wound"]
    table.answer(asha, "roll", dice=[1, 2])
    assert (table.wounds(asha), table.status(asha)) == (["cut_down", "cut_down"], ["rivening"])


def test_bashing_kills_a_wounded_npc(table, ogre):
    table.injure(ogre, "blinded")
    table.hit(ogre, 12)
    assert table.status(ogre) == ["dead"]


def test_more_bashing_changes_nothing_for_the_knocked_out(table, asha):
    table.knock_out(asha)
    table.hit(asha, 5)
    assert (table.status(asha), table.questions(asha)) == (["knocked_out"], [])


def test_rivening_wakes_the_knocked_out(table, asha):
    table.knock_out(asha)
    table.begin_rivening(asha)
    assert table.status(asha) == ["rivening"]


def test_the_shattered_take_flush_as_bashing(table, asha):
    table.shatter(asha)
    table.hit(asha, 5, "flush")
    assert (table.stamina(asha), table.poise(asha)) == ("weakening 3", "breaking 1")


def test_the_shattered_take_chaos_as_lethal_with_no_second_resistance(table):
    asha = table.add(armor="heavy", resistance={"chaos": 1})
    table.shatter(asha)
    table.hit(asha, 3, "chaos")
    assert (table.stamina(asha), table.questions(asha)) == ("might 2", ["sacrifice"])


def test_hits_queue_behind_a_waiting_prompt_and_land_in_order(table, asha):
    table.hit(asha, 12, "chaos")
    table.hit(asha, 5, "flush")
    table.hit(asha, 1)
    assert table.stamina(asha) == "might 4"
    table.answer(asha, "roll", dice=[4, 4])
    assert (table.stamina(asha), table.sheet(asha)["queued_hits"]) == ("weakening 2", 0)


def test_a_queued_hit_keeps_the_tier_its_attacker_had(table, asha, ogre):
    table.hit(asha, 12, "flush")
    table.hit(asha, 2, attacker=ogre)
    table.hit(ogre, 8)
    table.answer(asha, "flee")
    assert table.stamina(asha) == "might 1"


def test_death_empties_the_queue(table, asha):
    table.hit(asha, 12, "lethal")
    table.hit(asha, 5, "flush")
    table.answer(asha, "roll", dice=[6, 6])
    assert (table.poise(asha), table.sheet(asha)["queued_hits"]) == ("masque 4", 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda table, who: table.heal(who, 1),
        lambda table, who: table.send("step_die", character=who, track="poise", by=-1),
        lambda table, who: table.send(
            "set_die", character=who, track="poise", tiers_left=1, value=1
        ),
        lambda table, who: table.edit(who, resolve=2),
        lambda table, who: table.injure(who, "blinded"),
        lambda table, who: table.send("end_scene"),
        lambda table, who: table.send("long_break"),
        lambda table, who: table.send("set_presence", targets=[who], presence="benched"),
    ],
)
def test_a_waiting_prompt_holds_up_other_changes(table, asha, change):
    table.hit(asha, 12)
    with pytest.raises(Waiting):
        change(table, asha)


def test_a_prompt_is_answered_once_by_its_owner_with_one_of_its_options(table, asha, bram):
    table.hit(asha, 12)
    prompt = table[asha].prompts[0].id
    with pytest.raises(NotAllowed):
        table.answer(asha, "knocked_out", sender=table.player_of(bram))
    with pytest.raises(Invalid, match=r"^option"):
        table.answer(asha, "roll")
    table.answer(asha, "knocked_out", sender=table.player_of(asha))
    with pytest.raises(Stale):
        table.send("answer", prompt=prompt, option="knocked_out")


@pytest.mark.parametrize("dice", [[3], [6, 6], [7, 1]])
def test_entered_dice_must_be_enough_and_real(table, asha, dice):
    table.hit(asha, 12)
    with pytest.raises(Invalid, match=r"^dice"):
        table.answer(asha, "stay", dice=dice)
