"""A picture of what the reader saw: its frame, the spots that it measured, and the faces."""

from pathlib import Path

from PIL import Image, ImageDraw

from firmware.camera.geometry import PIXEL
from host_tools.dice.process import Frame, Reading, Settings
from host_tools.errors import UserError

_LEAST_WIDTH = 640
_CAPTION_HEIGHT = 30
_FACE_REACH = 1.7  # in pitches


def save_sheet(path: Path, sketches: list[Image.Image]) -> None:
    """Sketches of one size, three abreast."""
    width, height = sketches[0].size
    sheet = Image.new("RGB", (width * min(3, len(sketches)), height * -(-len(sketches) // 3)))
    for index, one in enumerate(sketches):
        sheet.paste(one, (index % 3 * width, index // 3 * height))
    try:
        sheet.save(path, "PNG", compress_level=1)
    except OSError as error:
        raise UserError(f"The picture {path} cannot be written: {error.strerror}.") from None


def sketch(
    frame: Frame, reading: Reading, profile: Settings | None, title: str = ""
) -> Image.Image:
    aspect = (profile or {}).get("pixel_aspect_percent", 100) / 100
    zoom = max(1, _LEAST_WIDTH / max(frame.width * aspect, frame.height))
    size = (round(frame.width * aspect * zoom), round(frame.height * zoom))
    picture = Image.new("RGB", (max(size[0], _LEAST_WIDTH), size[1] + _CAPTION_HEIGHT))
    picture.paste(Image.frombytes("L", (frame.width, frame.height), frame.pixels).resize(size))
    pen = ImageDraw.Draw(picture)

    def place(x: float, y: float) -> tuple[float, float]:
        return (x / PIXEL + aspect / 2) * zoom, (y / PIXEL + 0.5) * zoom

    if profile and "region" in profile:
        left, top, right, bottom = (edge * zoom for edge in profile["region"])
        pen.rectangle((left * aspect, top, right * aspect - 1, bottom - 1), outline="deepskyblue")
    for pip in reading.pips:
        colour = "lime" if pip["claimed"] else "orange"
        pen.circle(place(pip["x"], pip["y"]), pip["radius"] / PIXEL * zoom, outline=colour)
    for die in reading.dice:
        corners = [
            place(
                die["x"] + _FACE_REACH * (along * die["ux"] + across * die["vx"]),
                die["y"] + _FACE_REACH * (along * die["uy"] + across * die["vy"]),
            )
            for along, across in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        pen.polygon(corners, outline="lime", width=2)
        pen.text(
            max(corners), f" {die['count']}", "lime", font_size=20, stroke_width=2, stroke_fill=0
        )
    pen.text((6, size[1] + 4), title + reading.in_words(), "white", font_size=18)
    return picture
