def names(seat, route="table"):
    return [each["name"] for each in seat.get(route)["characters"]]


def test_duplicates_are_numbered_and_unhurt(gm):
    ogre = gm.add("Ogre", kind="npc", sheet={"resolve": 6})
    gm.hit(ogre, 3)

    [second] = gm.send("duplicate_character", character=ogre)["characters"]
    gm.send("duplicate_character", character=second)

    assert names(gm) == ["Ogre", "Ogre 2", "Ogre 3"]
    assert gm.die(second) == "might 6"


def test_a_prepared_group_comes_on_revealed(gm, owner):
    for name, group in (("Scout", "Ambush"), ("Archer", "Ambush"), ("Wyrm", "Lair")):
        gm.add(name, kind="npc", group=group, benched=True)
    assert (names(gm), owner.events()) == ([], [])

    gm.send("bring_on", group="Ambush")

    assert names(owner) == ["Scout", "Archer"]
    assert names(gm, "table?bench=true") == ["Scout", "Archer", "Wyrm"]
    assert gm.refused("bring_on", group="Ambush")["code"] == "not_found"


def test_the_benched_still_wake_when_the_scene_ends_and_rest_on_a_long_break(gm):
    guard = gm.add("Guard", kind="npc")
    gm.hit(guard, 12)
    gm.send("set_presence", targets=[guard], presence="benched")

    def benched():
        [character] = gm.get("table?bench=true")["characters"]
        return character["status"], character["sheet"]["stamina"]["tier"]

    gm.send("end_scene")
    assert benched() == ([], "fainting")
    gm.send("long_break")
    assert benched() == ([], "might")


def test_a_prompt_is_never_lost_on_the_bench(gm, asha):
    gm.send("set_presence", targets=[asha], presence="benched")
    gm.hit(asha, 12)

    assert [prompt["character"] for prompt in gm.table()["prompts"]] == [asha]
    assert gm.refused("set_presence", targets=[asha], presence="retired")["code"] == "waiting"
