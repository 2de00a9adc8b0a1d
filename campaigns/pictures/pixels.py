"""From an opened file to upright sRGB pixels of a size worth keeping, without a second copy of a huge picture."""

import io
import math
import struct
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms

KEPT_PIXELS = 17_000_000
KEPT_SIDE = 16_383
"""The most that WebP holds."""
BAND_ROWS = 16

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""By EXIF's orientation. `ImageOps.exif_transpose` would turn the picture before it is shrunk."""


def kept_pixels(source: Image.Image) -> Image.Image:
    """A new RGB or RGBA image, with no metadata. It closes the source, to free its memory."""
    scale = 2 ** math.ceil(math.log2(_shrinking_factor(source)))  # A JPEG decodes at a half, a quarter or an eighth.
    source.draft(None, (max(1, source.width // scale), max(1, source.height // scale)))
    source.load()
    turn = _turn_for(source.info.get("exif", b""))
    image = _shrunk_in_srgb(source)
    source.close()
    if turn is None:
        return image
    return image.transpose(turn)


def _shrinking_factor(image: Image.Image) -> int:
    return math.ceil(max(math.sqrt(image.width * image.height / KEPT_PIXELS), max(image.size) / KEPT_SIDE))


def _turn_for(stored_exif: bytes) -> Image.Transpose | None:
    with suppress(SyntaxError, ValueError, TypeError, struct.error):  # Damaged metadata does not spoil a picture.
        exif = Image.Exif()
        exif.load(stored_exif)
        return _TURNS.get(exif.get(ExifTags.Base.Orientation, 1))
    return None


def _shrunk_in_srgb(source: Image.Image) -> Image.Image:
    """A band of rows at a time, since each conversion makes a copy."""
    factor = _shrinking_factor(source)
    mode = "RGBA" if source.has_transparency_data else "RGB"
    to_srgb = _colour_transform(source)
    image = Image.new(mode, (math.ceil(source.width / factor), math.ceil(source.height / factor)))
    for top in range(0, source.height, BAND_ROWS * factor):
        band = source.crop((0, top, source.width, min(source.height, top + BAND_ROWS * factor)))
        image.paste(_in_srgb(band, mode, to_srgb).reduce(factor), (0, top // factor))
    return image


def _colour_transform(source: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """None without a colour profile, or with one that is damaged or made for another kind of picture."""
    if profile := source.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(io.BytesIO(profile), srgb, _mode_of_its_profile(source), "RGB")
    return None


def _mode_of_its_profile(source: Image.Image) -> str:
    if source.mode in ("1", "L", "LA", "I;16"):
        return "L"
    if source.mode == "CMYK":
        return "CMYK"
    return "RGB"


def _in_srgb(band: Image.Image, mode: str, to_srgb: ImageCms.ImageCmsTransform | None) -> Image.Image:
    if band.mode == "I;16":  # Converting alone would turn all but the darkest greys white.
        band = band.point(lambda value: value / 257).convert("L")
    plain = band.convert(mode)
    if not to_srgb:
        return plain
    if band.mode == "P":
        band = plain
    corrected = to_srgb.apply(band.convert(_mode_of_its_profile(band)))
    if mode == "RGBA":
        corrected.putalpha(plain.getchannel("A"))
    return corrected
