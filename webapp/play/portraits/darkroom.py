"""A program that makes portraits. Its arguments are the most bytes for one, and the length of each picture it is sent.

For each it writes a line of JSON, with the `portrait` in base64 or else a `refusal`. The server never opens a picture.
"""

import base64
import io
import json
import re
import sys
from contextlib import suppress

import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from webapp import worker

SIDE = 384
PAPER = (247, 242, 231)
"""What shows through a transparent picture."""
# What each kind can have and still be decoded within a worker's memory. A JPEG is decoded at an eighth of its width.
MEGAPIXELS = {"JPEG": 210, "PNG": 52, "HEIF": 52, "GIF": 52, "AVIF": 50, "WEBP": 26}
# In a tall picture, the face is above the middle.
_CENTRE_FROM_TOP = 0.3
_NO_PICTURE = "That file is no picture that Scarbook can read. Choose a JPEG, PNG, HEIC, WebP, AVIF or GIF."
_JFIF = b"\xff\xd8\xff\xe0\x00\x10JFIF"
_MARKER = re.compile(rb"\xff[^\x00]")


class Unfit(Exception):
    pass


def _opened(data: bytes) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=list(MEGAPIXELS))
    except UnidentifiedImageError:
        raise Unfit(_NO_PICTURE) from None
    # A phone's JPEG with a depth map or a gain map in it is an MPO.
    kind = "JPEG" if image.format == "MPO" else str(image.format)
    if image.width * image.height > MEGAPIXELS[kind] * 10**6:
        raise Unfit(
            f"That picture is too large: it is {image.width:,} by {image.height:,} pixels, "
            f"and the limit for its kind is {MEGAPIXELS[kind]} megapixels."
        )
    return image


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """And in a mode that can be averaged."""
    if image.mode.startswith("I"):
        return image.point(lambda value: value / 257).convert("L")
    if image.mode in ("P", "PA", "1") or "transparency" in image.info:
        return image.convert("RGBA")
    return image


def _shrunk(image: Image.Image) -> Image.Image:
    """To about twice the size that is wanted, in strips, so that there is never a second whole copy."""
    factor = max(1, min(image.size) // (2 * SIDE))
    if factor == 1:
        return image
    tops = range(0, image.height, 32 * factor)
    boxes = ((0, top, image.width, min(top + 32 * factor, image.height)) for top in tops)
    strips = [_in_eight_bits(image.crop(box)).reduce(factor) for box in boxes]
    small = Image.new(strips[0].mode, (strips[0].width, sum(strip.height for strip in strips)))
    for top, strip in zip(tops, strips, strict=True):
        small.paste(strip, (0, top // factor))
    return small


def _square(image: Image.Image) -> Image.Image:
    side = min(image.size)
    left, top = (image.width - side) // 2, round((image.height - side) * _CENTRE_FROM_TOP)
    cropped = _in_eight_bits(image.crop((left, top, left + side, top + side)))
    return cropped.resize((SIDE, SIDE), Image.Resampling.LANCZOS)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colours = image.convert(image.mode.removesuffix("A"))
    with suppress(ImageCms.PyCMSError):  # A profile that is damaged, or is for other colours, is passed over.
        if profile:
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB") or colours
    # A new image has none of the old one's metadata.
    portrait = Image.new("RGB", image.size, PAPER)
    portrait.paste(colours.convert("RGB"), mask=image.getchannel("A") if image.mode.endswith("A") else None)
    return portrait


def _jpeg(image: Image.Image, most: int) -> bytes:
    for quality in (88, 80, 72, 60, 45, 30, 15, 1):
        image.save(written := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if written.tell() <= most:
            break
    return written.getvalue()


def _is_portrait_already(image: Image.Image, data: bytes, most: int) -> bool:
    """Whether it is as `_jpeg` writes them, with no metadata before, within or after it."""
    if (image.format, image.mode, image.size) != ("JPEG", "RGB", (SIDE, SIDE)) or len(data) > most:
        return False
    markers = b"".join(marker[1:] for marker in _MARKER.findall(data))
    return markers == b"\xd8\xe0\xdb\xdb\xc0\xc4\xc4\xc4\xc4\xda\xd9" and data.startswith(_JFIF) and data[-1] == 0xD9


def _orientation(image: Image.Image) -> int:
    with suppress(SyntaxError, ValueError, OSError):  # Damaged metadata does not spoil the picture.
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def portrait_of(data: bytes, most: int) -> bytes:
    """Upright, square, and at most `most` bytes. One that Scarbook made comes back as it is, and loses nothing."""
    image = _opened(data)
    is_ready = _is_portrait_already(image, data, most)
    image.draft(None, (2 * SIDE, 2 * SIDE))
    image.load()
    if is_ready:
        return data
    small, exif = _shrunk(image), Image.Exif()
    exif[ExifTags.Base.Orientation] = _orientation(image)
    small = small.copy()
    small.info["exif"] = exif.tobytes()
    ImageOps.exif_transpose(small, in_place=True)
    return _jpeg(_in_srgb(_square(small), image.info.get("icc_profile")), most)


def _answer(data: bytes, most: int) -> dict[str, str]:
    try:
        return {"portrait": base64.b64encode(portrait_of(data, most)).decode()}
    except Unfit as unfit:
        return {"refusal": str(unfit)}
    except Exception:  # Each decoder has errors of its own.
        return {"refusal": "That picture is damaged or cut short. Try saving or sending it again."}


if __name__ == "__main__":
    worker.begin()
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.MAX_IMAGE_PIXELS = None
    most, *lengths = map(int, sys.argv[1:])
    for length in lengths:
        print(json.dumps(_answer(sys.stdin.buffer.read(length), most)))
