"""Decoding pictures as cameras and drawing programs save them."""

import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps, PngImagePlugin

from campaigns import pictures
from campaigns.pictures import decoding, pixels
from rulebook.errors import RuleError
from tests.support.pictures import png, saved

RED, BLUE = (200, 30, 30), (30, 30, 200)


def kept(data, size="full"):
    return Image.open(io.BytesIO(pictures.decode(data, "file").files[size]))


def near(colour):
    return pytest.approx(colour, abs=8)


def halves():
    image = Image.new("RGB", (64, 32), RED)
    image.paste(BLUE, (0, 0, 32, 16))
    return image


def with_size_in_its_header(width, height):
    data = png()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("mode", "file_format", "options"),
    [
        ("RGB", "JPEG", {}),
        ("RGB", "JPEG", {"progressive": True}),
        ("CMYK", "JPEG", {}),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}),
        ("RGB", "PNG", {}),
        ("RGB", "PNG", {"icc_profile": b"damaged"}),
        ("RGB", "JPEG", {"exif": b"Exif\0\0damaged"}),
        ("RGB", "WEBP", {"lossless": True}),
        ("RGB", "WEBP", {"save_all": True, "append_images": [Image.new("RGB", (64, 32))]}),
    ],
)
def test_each_kind_of_file_keeps_its_colours(mode, file_format, options):
    image = kept(saved(halves().convert(mode), file_format, **options))
    assert (image.size, image.n_frames) == ((64, 32), 1)
    assert image.getpixel((8, 8)) == near(BLUE)
    assert image.getpixel((56, 24)) == near(RED)


def test_sixteen_bits_of_grey_stay_grey():
    assert kept(saved(Image.new("I;16", (8, 8), 128 * 257))).getpixel((4, 4)) == near((128, 128, 128))


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_transparent_stays_so(mode):
    image = halves().convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 32, 32))
    result = kept(saved(image.convert(mode)))
    assert (result.getpixel((8, 8))[3], result.getpixel((56, 8))[3]) == (0, 255)


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_comes_out_upright(file_format, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(halves(), file_format, exif=exif)
    upright, image = ImageOps.exif_transpose(Image.open(io.BytesIO(data))), kept(data)
    assert image.size == upright.size
    for corner in [(4, 4), (image.width - 4, 4), (4, image.height - 4)]:
        assert image.getpixel(corner) == near(upright.getpixel(corner))


def test_a_colour_profile_is_followed():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    image = kept(saved(Image.new("RGBA", (8, 8), (*RED, 128)), icc_profile=red_for_blue))
    assert image.getpixel((4, 4)) == near((*BLUE, 128))
    assert "icc_profile" not in image.info


def test_no_metadata_is_kept():
    exif, words = Image.Exif(), PngImagePlugin.PngInfo()
    exif[ExifTags.Base.Artist] = "zzhome"
    words.add_text("Comment", "zzhome")
    for data in [
        saved(halves(), "JPEG", exif=exif, comment="zzhome"),
        saved(halves(), "PNG", pnginfo=words),
        saved(halves(), "WEBP", exif=exif),
        saved(halves(), "WEBP", xmp=b"zzhome"),
        saved(halves(), "WEBP") + b"zzhome",
    ]:
        assert b"zzhome" in data
        assert not any(b"zzhome" in file for file in pictures.decode(data, "file").files.values())


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_picture_that_is_brought_back_is_the_same(mode):
    noise = Image.merge("RGBA", [Image.effect_noise((40, 30), 60) for _ in range(4)]).convert(mode)
    first = pictures.decode(saved(noise), "a.png")
    again = pictures.decode(first.files["full"], "a.webp")
    assert (again.digest, again.files) == (first.digest, first.files)


def test_the_smaller_sizes_keep_the_proportions():
    files = pictures.decode(png(size=(2400, 120)), "wide.png").files
    sizes = {size: Image.open(io.BytesIO(file)).size for size, file in files.items()}
    assert sizes == {"full": (2400, 120), "large": (2048, 102), "medium": (1024, 51), "small": (320, 16)}


@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "WEBP"])
def test_a_huge_picture_is_shrunk_whole(monkeypatch, file_format):
    monkeypatch.setattr(pixels, "KEPT_PIXELS", 20_000)
    image = kept(saved(halves().resize((301, 801)), file_format))
    assert image.size == (76, 201)
    assert (image.getpixel((4, 4)), image.getpixel((75, 200))) == (near(BLUE), near(RED))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"Dear diary", "is not a JPEG, PNG or WebP picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<svg></svg>', "SVG"),
        (b"%PDF-1.7", "PDF"),
        (saved(halves(), "GIF"), "GIF"),
        (saved(halves(), "TIFF"), "TIFF"),
        (saved(Image.effect_noise((64, 64), 60), "JPEG")[:-900], "cut short"),
        (saved(Image.effect_noise((64, 64), 60), "PNG")[:-900], "cut short"),
        (saved(Image.effect_noise((64, 64), 60), "WEBP")[:-900], "cut short"),
        (with_size_in_its_header(20_000, 15_001), "20,000 × 15,001 pixels. A picture may have 300 megapixels"),
        (with_size_in_its_header(1, 50_001), "50,000 pixels on a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(RuleError, match=f"“map.png” .*{cause}"):
        pictures.decode(data, "map.png")


def test_a_file_of_too_many_bytes_is_refused(monkeypatch):
    monkeypatch.setattr(decoding, "MOST_BYTES", 10**6)
    with pytest.raises(RuleError, match="is over 1 MB"):
        pictures.decode(png() + bytes(10**6), "map.png")


def test_storing_twice_leaves_one_file_of_each_size():
    decoded = pictures.decode(png("teal"), "a.png")
    pictures.store(decoded)
    pictures.store(decoded)
    _, names = pictures.storage().listdir("")
    assert {name for name in names if name.startswith(decoded.digest)} == set(pictures.file_names(decoded.digest))
