"""What becomes of a picture, as cameras and programs write them."""

from io import BytesIO
from random import Random

import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from tests.pictures import saved
from webapp.play.portraits.darkroom import PAPER, Unfit, portrait_of
from webapp.store.sizes import MAX_PORTRAIT_BYTES

pillow_heif.register_heif_opener()
RED, BLUE = (200, 30, 30), (30, 30, 200)


def made(photo):
    return portrait_of(photo, MAX_PORTRAIT_BYTES)


def colour(photo, x=192, y=192):
    portrait = Image.open(BytesIO(made(photo)))
    assert (portrait.format, portrait.mode, portrait.size) == ("JPEG", "RGB", (384, 384))
    return pytest.approx(portrait.getpixel((x, y)), abs=8)


def red_on_the_left(size=(120, 80)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def exif(orientation=1):
    tags = Image.Exif()
    tags.update({ExifTags.Base.Orientation: orientation, ExifTags.Base.Artist: "Ann Secret"})
    return tags.tobytes()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_photo_taken_on_its_side_is_turned_upright_and_says_nothing_of_who_took_it(format):
    photo = saved(red_on_the_left(), format, exif=exif(6), xmp=b"<x>Ann Secret</x>", comment="Ann Secret")
    assert (colour(photo, 40, 40), colour(photo, 340, 40), colour(photo, 40, 370)) == (RED, RED, BLUE)
    assert b"Ann Secret" in photo
    assert b"Ann Secret" not in made(photo)


def test_a_large_picture_is_shrunk_whole_and_turned_too():
    photo = saved(red_on_the_left((1700, 1601)).convert("P", dither=0, palette=1), exif=exif(8), compress_level=1)
    assert (colour(photo, 380, 2), colour(photo, 2, 382)) == (BLUE, RED)


@pytest.mark.parametrize(
    ("mode", "value", "format", "options", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, (255, 0, 0)),
        ("L", 100, "JPEG", {"progressive": True}, (100, 100, 100)),
        ("I;16", 32768, "PNG", {}, (128, 128, 128)),
        ("1", 1, "PNG", {}, (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), "WEBP", {}, PAPER),
        ("LA", (0, 0), "PNG", {}, PAPER),
        ("RGB", RED, "PNG", {"transparency": RED}, PAPER),
        ("P", 0, "GIF", {"transparency": 0}, PAPER),
        ("RGB", RED, "GIF", {"save_all": True, "append_images": [Image.new("RGB", (9, 1), BLUE)]}, RED),
        ("RGB", RED, "MPO", {"save_all": True, "append_images": [Image.new("RGB", (9, 1), BLUE)]}, RED),
        ("RGB", RED, "JPEG", {"icc_profile": b"damaged", "exif": b"Exif\0\0damaged"}, RED),
    ],
)
def test_each_way_of_storing_colours_is_read(mode, value, format, options, expected):
    assert colour(saved(Image.new(mode, (9, 1), value), format, **options)) == expected


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    assert colour(saved(Image.new("RGB", (9, 9), RED), icc_profile=red_for_blue)) == BLUE


def test_noise_fits_the_room_that_a_file_has_for_it():
    noise = Image.frombytes("RGB", (384, 384), bytes(Random(1).choices((0, 255), k=3 * 384 * 384)))
    assert len(made(saved(noise))) <= MAX_PORTRAIT_BYTES


def test_a_portrait_is_kept_as_it_is_unless_something_is_hidden_in_it():
    portrait, comment = made(saved(red_on_the_left())), b"\xff\xfe\x00\x08Secret"
    assert made(portrait) == portrait
    for bearing in (
        portrait + b"Secret",
        portrait[:20] + comment + portrait[20:],
        portrait[:-2] + comment + b"\xff\xd9",
    ):
        assert b"Secret" not in made(bearing)


def test_too_many_pixels_are_refused_from_the_header():
    with pytest.raises(Unfit, match=r"8,000 by 7,000 pixels.* 52 megapixels"):
        made(saved(Image.new("1", (8000, 7000)))[:100])
