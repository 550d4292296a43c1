import re

import pytest


def faces_in_log(seat):
    browser = seat.browser()
    return re.findall(
        r'<i class="die counted" data-kind="6" data-face="(\d+)"', browser.get(browser.home).text
    )


@pytest.mark.parametrize(
    ("visibility", "faces"), [("full", ["3", "4"]), ("condition", []), ("hidden", [])]
)
def test_the_log_draws_only_the_dice_that_the_seat_may_read(gm, owner, visibility, faces):
    foe = gm.add("Foe", kind="npc", visibility=visibility)
    gm.hit(foe, 12, "chaos")
    gm.answer(foe, "roll", dice=[3, 4])

    assert faces_in_log(gm) == ["3", "4"]
    assert faces_in_log(owner) == faces
