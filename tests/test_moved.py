import sys
from importlib import import_module

import pytest

from sheets.moved import MOVED


@pytest.mark.parametrize("old", MOVED)
def test_a_moved_module_imports_from_its_old_path_with_a_warning(old):
    sys.modules.pop(f"sheets.{old}", None)
    with pytest.warns(DeprecationWarning, match="has moved") as warned:
        module = import_module(f"sheets.{old}")
    to, renamed = MOVED[old].module, MOVED[old].renamed
    assert str(warned[-1].message) == f"sheets.{old} has moved to {to}."
    for was, now in renamed.items():
        assert getattr(module, was) is getattr(import_module(to), now)


def test_the_warning_points_at_the_line_that_imports():
    sys.modules.pop("sheets.history", None)
    with pytest.warns(DeprecationWarning, match="sheets.storage.history") as warned:
        from sheets.history import table_at
    assert warned[0].filename == __file__
    assert table_at is import_module("sheets.storage.history").table_at


def test_a_path_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("sheets.nowhere")
