"""Turns an image file into a frame. It decodes and scales; all judgement is the reader's."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from firmware.camera.profile import MAX_HEIGHT, MAX_WIDTH, MIX, SMALLEST_SIDE, USUAL_MIXES
from host_tools.dice.process import Frame, Settings
from host_tools.errors import UserError
from host_tools.files.text_files import read_bytes

MAX_BYTES = 64 << 20
MAX_PIXELS = 64_000_000
MAX_SIDE = 32_768
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")


def load_frame(path: Path, profile: Settings | None = None) -> Frame:
    """At the profile's size if there is one, else reduced to fit the largest frame."""
    image = _decode(path)
    size = tuple(profile["frame"]) if profile else _fitted(image.size)
    if min(*size, *image.size) < SMALLEST_SIDE:
        raise UserError(f"The image {path} is too small: each side needs {SMALLEST_SIDE} pixels.")
    if abs(image.width * size[1] / (image.height * size[0]) - 1) > 0.02 and profile:
        raise UserError(
            f"The image {path} is {image.width}x{image.height}, "
            f"which is not the shape of this camera's {size[0]}x{size[1]}."
        )
    return _as_frame(image.resize(size, Image.Resampling.LANCZOS), profile)


def _as_frame(image: Image.Image, profile: Settings | None) -> Frame:
    """The grey of a colour image is only for pictures and for finding the mat."""
    planes = {plane.tobytes() for plane in image.split()}
    if len(planes) == 1:  # grey, however it was stored
        return Frame(image.width, image.height, planes.pop())
    mix = [part / 16 for part in (profile or {}).get(MIX, USUAL_MIXES[0])]
    return Frame(*image.size, image.convert("L", (*mix, 0)).tobytes(), image.tobytes())


def _fitted(size: tuple[int, int]) -> tuple[int, int]:
    scale = min(1, MAX_WIDTH / size[0], MAX_HEIGHT / size[1])
    return round(size[0] * scale), round(size[1] * scale)


def _decode(path: Path) -> Image.Image:
    limit = f"64 megapixels, and {MAX_SIDE:,} a side"
    too_many = UserError(f"The image {path} is too large: the limit is {limit}.")
    data = io.BytesIO(read_bytes(path, "image", MAX_BYTES))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(data, formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
                raise too_many
            ImageOps.exif_transpose(image, in_place=True)
            return _plain(image)
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise UserError(
            f"The file {path} is not a PNG, JPEG, BMP, GIF, TIFF, WebP or PGM image."
        ) from None
    except (OSError, ValueError, SyntaxError) as error:  # Pillow raises all three for damage
        raise UserError(f"The image {path} cannot be read: {error}.") from None


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits a pixel, which a plain conversion would clip
        return image.convert("I").point(lambda level: level / 257).convert("L")
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    image.load()
    # Converting to its own mode would copy it, and a large photo takes 256 MB.
    return image if image.mode == mode else image.convert(mode)
