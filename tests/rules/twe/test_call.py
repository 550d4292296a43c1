import pytest

from rules.core.refusals import AgainstRules, NotAllowed


def acted(table):
    return [turn.name for turn in table.overview().turns if turn.acted]


def test_next_goes_round_the_table_then_starts_a_new_round(table, asha, bram, ogre):
    calls = []
    for _ in range(4):
        table.call()
        calls.append((table.overview().round, table.overview().call))
    assert calls == [(1, asha), (1, bram), (1, ogre), (2, asha)]
    assert acted(table) == []


def test_an_action_is_ticked_and_next_skips_whoever_has_acted(table, asha, bram, ogre):
    table.call()
    table.roll(bram)
    assert acted(table) == ["Bram"]
    table.call()
    assert (table.overview().call, acted(table)) == (ogre, ["Asha", "Bram"])


def test_a_save_is_the_npcs_action_not_the_players(table, asha, ogre):
    table.call(ogre)
    table.roll(asha, ogre, kind="save")
    assert acted(table) == ["Ogre"]


def test_next_skips_the_unconscious_and_the_dead(table, asha, ogre, bram):
    table.knock_out(asha)
    table.hit(ogre, 12, "lethal")
    table.call()
    assert table.overview().call == bram


def test_the_call_needs_somebody_to_take_it(table):
    with pytest.raises(AgainstRules, match="Nobody"):
        table.call()


def test_the_call_presets_the_attacker(table, asha, ogre):
    assert table.game.presets(table.table) == {}
    table.call(ogre)
    assert table.game.presets(table.table) == {"attacker": ogre}


def test_only_the_gm_passes_the_call(table, asha):
    with pytest.raises(NotAllowed):
        table.send("pass_call", table.player_of(asha))
