from io import BytesIO

import pytest
from PIL import Image

from sheets import limits
from sheets.models import Character
from tests.archive.files import export, imported, picture, stored, upload


def address(character):
    return f"portrait-{character}-{Character.objects.get(public_id=character).portrait}"


def test_a_photo_is_turned_upright_cropped_and_rid_of_its_metadata(owner, teammate, asha, post):
    photo, exif, file = Image.new("RGB", (900, 600), "blue"), Image.Exif(), BytesIO()
    photo.paste("red", (0, 0, 450, 600))
    exif.update({0x0112: 6, 0x010E: "my home address"})
    photo.save(file, "JPEG", exif=exif)

    post(owner, f"portrait?character={asha}", file=upload(file.getvalue()))

    browser = teammate.browser()
    assert address(asha) in browser.get(browser.home).text
    served = browser.get(browser.home + address(asha)).content
    portrait = Image.open(BytesIO(served))
    assert (portrait.format, portrait.size) == ("WEBP", (384, 384))
    assert portrait.getpixel((380, 4))[0] > 200, "the left of the photo is now its top"
    assert b"home address" not in served


def test_a_new_portrait_has_a_new_address_and_can_be_removed(owner, asha, post, read):
    owner.call("PUT", f"characters/{asha}/portrait", picture())
    first = address(asha)
    owner.call("PUT", f"characters/{asha}/portrait", picture(colour="blue"))
    second = address(asha)
    read(owner, first, 404)

    post(owner, f"portrait?character={asha}", remove="")
    read(owner, second, 404)
    assert Character.objects.get().portrait == ""


@pytest.mark.parametrize(
    "content",
    [b"", b"<svg onload='x()'/>", picture((99, 99))[:-60], picture(format="TIFF")],
    ids=["empty", "svg", "truncated", "tiff"],
)
def test_what_is_not_a_picture_is_refused(owner, asha, content):
    refusal = owner.call("PUT", f"characters/{asha}/portrait", content).json()["error"]
    assert "not a whole JPEG" in refusal["message"]


@pytest.mark.parametrize("limit", ["PICTURE_PIXELS", "PICTURE_BYTES"])
def test_too_large_a_picture_is_refused(owner, asha, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 50)
    assert owner.call("PUT", f"characters/{asha}/portrait", picture()).status_code == 413


def test_portraits_sessions_and_scenes_are_exported_unchanged(http, gm, asha):
    gm.call("PUT", f"characters/{asha}/portrait", picture())
    gm.post("sessions", {"name": "First"})
    gm.post("sessions/1/end")
    gm.call("PATCH", "sessions/2", {"recap": "Two\nlines"})
    gm.call("PATCH", "scenes/1", {"name": "Ambush"})
    assert stored(imported(http, export(gm))) == stored(gm)
