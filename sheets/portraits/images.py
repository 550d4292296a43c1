"""Turns an uploaded picture into a portrait: small, square, and rid of its metadata."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.core.refusals import Invalid
from sheets import limits
from sheets.refusals import TooLarge

SIDE = 384
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
LARGEST_KEPT = 200 * 1024


def make_portrait(content: bytes) -> bytes:
    picture = ImageOps.exif_transpose(_decoded(content))
    side = min(SIDE, *picture.size)
    # Faces are more often near the top of a tall picture than in its middle.
    square = ImageOps.fit(picture.convert("RGBA"), (side, side), centering=(0.5, 0.25))
    portrait = BytesIO()
    square.save(portrait, "WEBP", quality=82, exif=b"", xmp=b"", icc_profile=b"")
    return portrait.getvalue()


def as_portrait(content: bytes) -> bytes:
    """For one that comes from an export: encoding it again would wear it down with each move."""
    picture = _decoded(content)
    fits = picture.width == picture.height <= SIDE and len(content) <= LARGEST_KEPT
    is_still_webp = picture.format == "WEBP" and not getattr(picture, "is_animated", False)
    return content if fits and is_still_webp else make_portrait(content)


def _decoded(content: bytes) -> Image.Image:
    too_large = TooLarge.at(
        "picture", "it is over the limit of {most} megapixels", most=limits.PICTURE_PIXELS // 10**6
    )
    try:
        picture = Image.open(BytesIO(content), formats=FORMATS)
        if picture.width * picture.height > limits.PICTURE_PIXELS:
            raise too_large
        picture.draft(None, (2 * SIDE, 2 * SIDE))
        picture.load()
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError, RuntimeError) as error:
        raise Invalid.at(
            "picture", "it is not a whole JPEG, PNG, WebP, GIF or AVIF file"
        ) from error
    return picture
