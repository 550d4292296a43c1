import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.api import table as table_routes
from tests.seats import Gm


def test_a_command_answers_with_its_event_and_the_table(gm, asha):
    answer = gm.attempt("damage", targets=[asha], amount=4, type="bashing").json()

    assert answer["event"]["number"] == answer["table"]["event"] == 2
    assert answer["event"]["characters"] == [asha]
    assert answer["event"]["text"] == "Asha takes 4 bashing: drops to weakening 4."
    assert answer["table"] == gm.table()


def test_a_repeated_id_is_applied_once_and_returns_the_first_event(gm, asha):
    first = gm.hit(asha, 1, id="once")
    gm.hit(asha, 1)

    again = gm.attempt("damage", id="once", targets=[asha], amount=1, type="bashing").json()

    assert again["event"] == first
    assert again["table"] == gm.table()
    assert gm.die(asha) == "might 2"


def test_an_id_with_another_body_is_invalid_but_free_for_another_seat(gm, owner, asha):
    gm.hit(asha, 1, id="a")

    assert gm.refused("end_scene", id="a")["message"].startswith("id:")
    assert owner.hit(asha, 2, id="a")["number"] == 3


def test_a_command_with_no_effect_is_still_an_event(gm, owner, asha):
    event = owner.send("heal", targets=[asha], track="stamina", amount=1)

    assert (event["number"], event["characters"]) == (2, [])


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("amount", "seven"),
        ("amount", "7"),
        ("amount", 0),
        ("amount", 10**9),
        ("amount", 1.5),
        ("amount", True),
        ("type", "psychic"),
        ("targets", []),
        ("targets", "asha"),
        ("penetrating", 1),
        ("dice", [0]),
        ("colour", "red"),
        ("id", None),
        ("id", "x" * 101),
        ("action", "explode"),
        ("action", ["damage"]),
    ],
)
def test_bad_input_names_its_field_and_changes_nothing(gm, asha, field, value):
    before = gm.table()
    body = {"id": "1", "action": "damage", "targets": [asha], "amount": 1, "type": "lethal"}

    response = gm.call("POST", "commands", body | {field: value})

    assert response.status_code == 400
    assert response.json()["error"]["message"].startswith(field)
    assert gm.table() == before


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 5000, b'{"action": "\\ud800"}']
)
def test_broken_json_is_invalid(gm, body):
    error = gm.call("POST", "commands", body).json()["error"]

    assert (error["code"], error["message"][:5]) == ("invalid", "body:")


def test_another_campaigns_character_is_not_found(outsider, asha):
    error = outsider.refused("damage", targets=[asha], amount=1, type="lethal")

    assert (error["status"], error["message"]) == (404, "targets: not found at this table")


def test_answering_a_closed_prompt_is_stale(gm, owner, asha):
    gm.hit(asha, 12)
    [prompt] = owner.table()["prompts"]
    owner.answer(asha, "knocked_out")

    assert owner.refused("answer", prompt=prompt["id"], option="stay")["code"] == "stale"
    assert owner.refused("answer", prompt="made-up", option="stay")["code"] == "not_found"


def test_the_log_says_whose_dice_were_rolled(gm, asha, bram):
    gm.send("damage", targets=[asha, bram], amount=12, type="bashing")
    [prompt, _] = gm.table()["prompts"]

    assert (
        "dice" in gm.refused("answer", prompt=prompt["id"], option="stay", dice=[6, 6])["message"]
    )
    assert "entered at the table" in gm.answer(asha, "stay", dice=[1, 2, 5])["text"]
    assert "the server's dice" in gm.answer(bram, "stay")["text"]


def test_a_preview_stores_nothing_and_equals_the_result(gm, asha):
    ogre = gm.add("Ogre", kind="npc")
    gm.send("edit_character", character=asha, sheet={"armor": "light"})
    hit = {"targets": [asha], "amount": 7, "type": "lethal", "attacker": ogre}
    before = gm.table()

    [forecast] = gm.preview("damage", **hit)

    assert forecast["text"] == "takes 7 lethal from Ogre, +1 might, -2 armor: drops to weakening 2"
    assert gm.table() == before
    gm.send("damage", **hit)
    assert gm.character(asha)["sheet"] == forecast["sheet"]


def test_a_preview_says_that_a_hit_would_queue_or_kill(gm, asha, bram):
    gm.hit(asha, 12)

    queued, killed = gm.preview("damage", targets=[asha, bram], amount=3, type="epic")

    assert "queues" in queued["text"]
    assert (queued["dies"], killed["dies"]) == (False, True)


def test_events_come_in_pages_even_past_a_run_of_hidden_ones(gm, owner, asha, monkeypatch):
    monkeypatch.setattr(table_routes, "EVENTS_PER_PAGE", 2)
    lurker = gm.add("Lurker", kind="npc")
    gm.hit(asha, 1)
    for _ in range(8):
        gm.hit(lurker, 1)
    gm.hit(asha, 1)

    first, second = owner.get("events"), owner.get("events?after=3")

    assert ([event["number"] for event in first["events"]], first["more"]) == ([1, 3], True)
    assert ([event["number"] for event in second["events"]], second["more"]) == ([12], False)
    assert owner.call("GET", "events?after=x").json()["error"]["message"].startswith("after:")


def test_an_older_form_keeps_a_newer_change_to_another_field(gm, owner, asha):
    gm.send("edit_character", character=asha, sheet={"armor": "heavy"})

    saw = {"name": "Asha", "sheet": {"armor": "none"}}
    owner.send("edit_character", character=asha, name="Ash", sheet=saw["sheet"], **{"from": saw})

    assert (gm.character(asha)["name"], gm.character(asha)["sheet"]["armor"]) == ("Ash", "heavy")
    clash = {"sheet": {"armor": "light"}, "from": saw}
    assert owner.refused("edit_character", character=asha, **clash)["code"] == "stale"


def test_the_work_per_command_grows_with_neither_history_nor_the_bench(http):
    def cost(benched, hits):
        gm = Gm(http)
        asha = gm.add("Asha")
        for _ in range(benched):
            gm.add("Extra", kind="npc", benched=True)
        for _ in range(hits):
            gm.send("heal", targets=[asha], track="poise", amount=1)
        with CaptureQueriesContext(connection) as queries:
            answer = gm.attempt("damage", targets=[asha], amount=1, type="bashing")
        return len(queries), len(answer.json()["table"]["characters"])

    assert cost(benched=20, hits=20) == cost(benched=0, hits=1)
