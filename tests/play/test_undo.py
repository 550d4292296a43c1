from sheets.models import CriticalWound


def undo(seat, event, **fields):
    return seat.send("undo", event=event["number"], **fields)


def refused_undo(seat, event, **fields):
    return seat.refused("undo", event=event["number"], **fields)


def test_overkill_undo_returns_the_die_to_where_it_stood(gm, asha):
    gm.hit(asha, 10)
    overkill = gm.hit(asha, 9)
    gm.answer(asha, "knocked_out")

    undo(gm, overkill)

    assert (gm.die(asha), gm.character(asha)["status"]) == ("fainting 2", [])


def test_partial_undo_of_rivening_returns_both_dice_and_takes_the_wound(gm, asha):
    gm.hit(asha, 3, "flush")
    before = gm.character(asha)
    hit = gm.hit(asha, 12, "lethal")
    gm.answer(asha, "roll", dice=[3, 4])

    undo(gm, hit)

    assert gm.character(asha) == before
    assert [event["undone"] for event in gm.events()[2:]] == [True, True, False]


def test_injury_rows_are_marked_and_never_deleted(gm, asha):
    def row():
        wound = CriticalWound.objects.get()
        healed_by = wound.healed_by and wound.healed_by.number
        return wound.kind, wound.dice, wound.given_by.number, healed_by, wound.is_undone

    gm.hit(asha, 12)
    given = gm.answer(asha, "stay", dice=[3, 4])
    rest = gm.send("long_break")
    assert row() == ("crippled", [3, 4], 3, 4, False)
    undo(gm, rest)
    assert row() == ("crippled", [3, 4], 3, None, False)
    undone = undo(gm, given)
    assert row() == ("crippled", [3, 4], 3, None, True)
    undo(gm, undone)
    assert row() == ("crippled", [3, 4], 3, None, False)


def test_undoing_only_an_answer_reopens_its_prompt(gm, asha):
    gm.hit(asha, 12)
    prompts = gm.table()["prompts"]

    undo(gm, gm.answer(asha, "stay"))

    assert (gm.table()["prompts"], gm.character(asha)["wounds"]) == (prompts, [])


def test_undos_can_follow_one_another(gm, asha):
    first, second = gm.hit(asha, 1), gm.hit(asha, 2)

    undo(gm, second)
    undo(gm, first)

    assert gm.die(asha) == "might 4"


def test_an_undo_can_be_undone_again_and_again(gm, asha):
    event = hit = gm.hit(asha, 1)
    for expected in ("might 4", "might 3", "might 4", "might 3"):
        event = undo(gm, event)
        assert gm.die(asha) == expected
        assert gm.events()[1]["undone"] == (expected == "might 4")

    undo(gm, hit)
    assert refused_undo(gm, hit)["code"] == "stale"


def test_other_parts_stay_as_they_are(gm, asha, bram):
    hit = gm.hit(asha, 2)
    gm.send("edit_character", character=asha, name="Ash")
    gm.hit(bram, 1)

    undo(gm, hit)

    assert (gm.die(asha), gm.character(asha)["name"], gm.die(bram)) == ("might 4", "Ash", "might 3")


def test_a_later_event_on_the_same_part_blocks_and_cascade_takes_it_too(gm, asha, bram):
    first = gm.hit(asha, 1)
    gm.send("damage", targets=[asha, bram], amount=1, type="bashing")
    gm.hit(bram, 1)

    error = refused_undo(gm, first)
    assert (error["code"], error["blocked_by"]) == ("blocked", [4, 5])
    assert "#5 (Bram takes 1 bashing" in error["message"]

    undo(gm, first, cascade=True)
    assert (gm.die(asha), gm.die(bram)) == ("might 4", "might 4")


def test_a_cascade_takes_only_the_events_agreed_to(gm, asha):
    first, named, later = (gm.hit(asha, 1) for _ in range(3))

    error = refused_undo(gm, first, cascade=True, blocked_by=[named["number"]])

    assert (error["code"], error["blocked_by"]) == ("blocked", [named["number"], later["number"]])
    undo(gm, first, cascade=True, blocked_by=error["blocked_by"])
    assert gm.die(asha) == "might 4"


def test_redoing_is_blocked_by_a_later_undo_beneath_it(gm, asha):
    first, second = gm.hit(asha, 1), gm.hit(asha, 2)
    undid_second, undid_first = undo(gm, second), undo(gm, first)

    assert refused_undo(gm, undid_second)["blocked_by"] == [undid_first["number"]]
    undo(gm, undid_second, cascade=True)
    assert gm.die(asha) == "might 1"


def test_one_target_can_be_undone_alone_and_then_the_rest(gm, asha, bram):
    hit = gm.send("damage", targets=[asha, bram], amount=12, type="bashing")
    gm.answer(asha, "knocked_out")
    gm.answer(bram, "knocked_out")

    undo(gm, hit, character=asha)
    assert [gm.character(each)["status"] for each in (asha, bram)] == [[], ["knocked_out"]]
    assert refused_undo(gm, hit, character=asha)["code"] == "stale"

    gm.hit(asha, 1)
    undo(gm, hit)
    assert (gm.die(asha), gm.die(bram)) == ("might 3", "might 4")


def test_a_queued_hit_blocks_undoing_the_one_before_it(gm, asha):
    first, queued = gm.hit(asha, 12), gm.hit(asha, 2, "flush")
    gm.answer(asha, "knocked_out")

    assert refused_undo(gm, first)["blocked_by"] == [queued["number"]]


def test_adding_a_character_can_be_undone_and_redone(gm, owner, asha):
    before = gm.table()["characters"]

    removal = gm.send("undo", event=1)
    assert gm.get("table?bench=true")["characters"] == []
    assert gm.refused("damage", targets=[asha], amount=1, type="flush")["code"] == "not_found"

    undo(gm, removal)
    assert gm.table()["characters"] == before


def test_removing_a_character_is_blocked_while_something_refers_to_them(gm, asha):
    ogre = gm.add("Ogre", kind="npc")
    hit = gm.hit(asha, 1, "lethal", attacker=ogre)

    assert gm.refused("undo", event=2)["blocked_by"] == [hit["number"]]

    undone = undo(gm, hit)
    removal = gm.send("undo", event=2)
    assert refused_undo(gm, undone)["blocked_by"] == [removal["number"]]


def test_the_scene_and_house_rules_are_undone_like_anything_else(gm, asha):
    before = gm.table()
    ended, ruled = gm.send("end_scene"), gm.send("set_house_rules", house_rules={"halving": "up"})

    undo(gm, ended)
    undo(gm, ruled)

    assert gm.table() == before | {"event": 5}


def test_a_player_undoes_only_their_own_moves(gm, owner, teammate, asha):
    own = owner.hit(asha, 1)
    assert refused_undo(teammate, own)["code"] == "not_allowed"
    pushed = gm.hit(asha, 1)

    assert refused_undo(owner, pushed)["code"] == "not_allowed"
    assert refused_undo(owner, own)["code"] == "blocked"
    assert refused_undo(owner, own, cascade=True)["code"] == "not_allowed"
    undo(gm, pushed)
    undo(owner, own)
    assert owner.die(asha) == "might 4"


def test_a_player_undoes_neither_a_roll_nor_a_death(owner, teammate, asha, bram):
    fall = owner.hit(asha, 12)
    roll = owner.answer(asha, "stay")
    death = teammate.hit(bram, 3, "epic")

    for seat, event in ((owner, roll), (owner, fall), (teammate, death)):
        assert refused_undo(seat, event)["code"] == "not_allowed"


def test_a_player_does_not_undo_for_a_character_who_is_no_longer_theirs(gm, owner, teammate, asha):
    hit = owner.hit(asha, 1)
    gm.send("edit_character", character=asha, owner=teammate.id)

    assert "no longer yours" in refused_undo(owner, hit)["message"]


def test_a_player_does_not_undo_into_a_scene_that_has_ended(gm, owner, asha):
    gm.hit(asha, 4, "lethal")
    declined = owner.answer(asha, "take_damage")
    gm.send("end_scene")

    assert "scene has ended" in refused_undo(owner, declined)["message"]


def test_a_player_undoes_a_plain_answer_but_not_one_that_settled_a_roll(gm, owner, asha):
    gm.hit(asha, 4, "lethal")
    undo(owner, owner.answer(asha, "take_damage"))
    owner.answer(asha, "take_damage")

    owner.send("roll", character=asha, attribute="strength", target_number=5, dice=[2, 5])

    assert "settled a roll" in refused_undo(owner, owner.answer(asha, "lower"))["message"]


def test_where_only_the_gm_edits_a_player_undoes_words_but_not_numbers(gm, owner, asha):
    gm.send("set_house_rules", house_rules={"player_edits": "gm"})
    hit, renamed = owner.hit(asha, 1), owner.send("edit_character", character=asha, name="Ash")

    assert refused_undo(owner, hit)["code"] == "not_allowed"
    undo(owner, renamed)
    assert owner.character(asha)["name"] == "Asha"


def test_undoing_for_a_target_whom_the_hit_left_unhurt_changes_nobody(gm, asha):
    knight = gm.add("Knight", sheet={"armor": "heavy"})
    hit = gm.send("damage", targets=[asha, knight], amount=2, type="bashing")

    assert undo(gm, hit, character=knight)["characters"] == []
    assert gm.die(asha) == "might 2"
