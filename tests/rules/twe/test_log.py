from tests.rules.tabletop import Tabletop


def test_the_log_explains_each_number_of_a_hit():
    table = Tabletop("twe")
    asha, ogre = table.add(armor="light"), table.add("Ogre", "npc")

    table.send("damage", targets=[asha], amount=7, type="lethal", attacker=ogre)

    assert table.log() == "Asha takes 7 lethal from Ogre, +1 might, -2 armor: drops to weakening 2."
    assert (
        table.log(is_gm=False)
        == "Asha takes 8 lethal from someone, -2 armor: drops to weakening 2."
    )
