"""Renders throws as a camera above the dice would see them, with its noise, blur and glare."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from host_tools.dice.cubes import Cube, Make, draw_cube
from host_tools.dice.process import Frame

WIDTH, HEIGHT = 320, 240
TROUBLES = ("hand", "cocked", "touching", "glare", "covered")
_FINE = 3  # drawn this much larger, then reduced


@dataclass(frozen=True)
class Camera:
    width: int = WIDTH
    height: int = HEIGHT
    aspect: float = 1.0  # a pixel's width over its height
    die: float = 36  # a die's edge, in pixel heights
    mat: int = 50
    body: int = 180
    pip: int = 30
    blur: float = 1.0  # at most, in pixels
    noise: float = 4.0  # at most, in grey levels
    distance: float = 2.2  # from the mat, in frame widths: the nearer, the more side faces
    border: float = 0.0  # the share of each edge that is clutter
    make: Make = Make()  # noqa: RUF009 - it is frozen
    slant: float = 0.0  # how far the camera stands aside, as a share of its distance
    weave: float = 0.0  # the cloth's texture, in grey levels
    shadow: float = 0.0  # how much darker the mat is beside a die
    reflections: int = 0  # streaks and spots of light on the dome


DOME = Camera()
VIDEO = Camera(720, 576, 1.3, 38, 40, 190, 55, blur=1.5, noise=3, distance=1.4, border=0.1)
CASINO = replace(
    DOME,
    mat=70,
    body=60,
    pip=235,
    make=Make(pitch=0.28, pip_radius=0.105, clear=0.25, printed=True),
    slant=0.15,
    weave=5,
    shadow=0.3,
    reflections=3,
)
DICE_COLOURS = {"red": (190, 25, 35), "green": (20, 140, 70), "amber": (215, 135, 20)}
_CLOTH, _WHITE = (30, 120, 75), (235, 235, 225)


def render_throw(
    faces: Sequence[int], seed: int, trouble: str | None = None, camera: Camera = DOME
) -> bytes:
    """A greyscale frame of those dice at seeded places.

    The trouble is a hand beside the dice, a cocked die, dice that touch, a highlight that burns
    out part of a die, or a finger that has part of one covered.
    """
    return render_scene(faces, seed, trouble, camera)[0]


def render_in_colour(faces: Sequence[int], seed: int, dice: str, camera: Camera = CASINO) -> bytes:
    """Translucent dice of one of the `DICE_COLOURS` on green cloth, three bytes a pixel."""
    planes = [
        np.frombuffer(render_throw(faces, seed, None, replace(camera, mat=m, body=b, pip=p)), "u1")
        for m, b, p in zip(_CLOTH, DICE_COLOURS[dice], _WHITE, strict=True)
    ]
    return np.column_stack(planes).tobytes()


def render_scene(
    faces: Sequence[int], seed: int, trouble: str | None, camera: Camera
) -> tuple[bytes, list[tuple[float, float]]]:
    """The frame, and where each die's top is seen. The trouble is with the first die."""
    if trouble is not None and trouble not in TROUBLES:
        raise ValueError(f"trouble must be one of {', '.join(TROUBLES)}")
    random = np.random.default_rng(seed)
    size = (camera.width * camera.aspect, camera.height)
    canvas = Image.new("L", (round(size[0] * _FINE), round(size[1] * _FINE)), camera.mat)
    pen = ImageDraw.Draw(canvas)
    if camera.border:
        _draw_clutter(pen, canvas.size, camera.border)
    eye = np.array([size[0] / 2, size[1] / 2, camera.distance * size[0]])
    eye[1] += camera.slant * eye[2]
    cubes = _place(faces, camera, trouble, eye, random)
    if camera.shadow:
        for cube in cubes:
            at = (np.array([cube.x, cube.y]) + random.uniform(-0.25, 0.25, 2) * cube.edge) * _FINE
            shade = round(camera.mat * (1 - camera.shadow))
            pen.regular_polygon((*at, cube.edge * 0.75 * _FINE), 4, -math.degrees(cube.turn), shade)
        canvas.paste(canvas.filter(ImageFilter.BoxBlur(camera.die * 0.1 * _FINE)))
    if camera.weave:
        threads = random.normal(128, camera.weave, (camera.height // 2, camera.width // 2))
        cloth = Image.fromarray(threads.clip(0, 255).astype(np.uint8))
        canvas.paste(ImageChops.add(canvas, cloth.resize(canvas.size, 2), offset=-128))
    for cube in sorted(cubes, key=lambda cube: cube.y * camera.slant):
        draw_cube(pen, cube, eye, _FINE, camera.body, camera.pip, camera.make)
    tops = [_top(cube, eye) for cube in cubes]
    target = np.array(tops[0]) if cubes else eye[:2].copy()
    target += random.uniform(-0.4, 0.4, 2) * camera.die
    if trouble == "hand":
        _draw_hand(pen, canvas.size, random)
    if trouble == "covered":
        turn = random.uniform(0, math.tau)
        far = target + np.array([math.cos(turn), math.sin(turn)]) * size[0]
        pen.line([*target * _FINE, *far * _FINE], 150, round(camera.die * 0.7 * _FINE))
    image = canvas.resize((camera.width, camera.height), Image.Resampling.BOX)
    image = image.filter(ImageFilter.GaussianBlur(random.uniform(0.3, 1) * camera.blur))
    levels = _light(np.asarray(image, np.float32), camera, random)
    if trouble == "glare":
        levels += 400 * _highlight(camera, target, random.uniform(0.1, 0.3) * camera.die)
    if camera.reflections:
        levels += (255 - levels).clip(0) * _reflections(camera, random)
    levels += random.standard_normal(levels.shape, np.float32) * random.uniform(1, camera.noise)
    return levels.clip(0, 255).astype(np.uint8).tobytes(), tops


def _top(cube: Cube, eye: NDArray[np.float64]) -> tuple[float, float]:
    x, y = eye[:2] + ((cube.x, cube.y) - eye[:2]) * eye[2] / (eye[2] - cube.edge)
    return x, y


def _reflections(camera: Camera, random: np.random.Generator) -> NDArray[np.float32]:
    """How much of the light at each pixel is the dome's own: arcs, and the odd small lamp."""
    veil = Image.new("L", (camera.width, camera.height))
    pen = ImageDraw.Draw(veil)
    for _ in range(camera.reflections):
        x, y = random.uniform(0, veil.size)
        reach, start = random.uniform(0.3, 3) * camera.die, random.uniform(0, 360)
        shade, width = int(random.integers(20, 130)), random.uniform(0.03, 0.3) * camera.die
        if random.random() < 0.3:
            pen.circle((x, y), width / 3, 2 * shade - 10)
        else:
            box = (x - reach, y - reach, x + reach, y + reach)
            pen.arc(box, start, start + random.uniform(20, 90), shade, round(width))
    soft = np.asarray(veil.filter(ImageFilter.GaussianBlur(camera.die / 30)), np.float32)
    return np.asarray(soft / 255, np.float32)


def _place(
    faces: Sequence[int],
    camera: Camera,
    trouble: str | None,
    eye: NDArray[np.float64],
    random: np.random.Generator,
) -> list[Cube]:
    size = np.array([camera.width * camera.aspect, camera.height])
    margin = size * camera.border + camera.die * (1.1 if trouble != "touching" else 3)
    cubes: list[Cube] = []
    while len(cubes) < len(faces):
        x, y = random.uniform(margin, size - margin)
        turn = random.uniform(0, math.tau)
        if trouble == "touching" and cubes:
            last, slide = cubes[-1], random.uniform(-0.5, 0.5)
            turn = last.turn
            x = last.x + camera.die * (math.cos(turn) - slide * math.sin(turn))
            y = last.y + camera.die * (math.sin(turn) + slide * math.cos(turn))
        elif any(math.hypot(x - cube.x, y - cube.y) < camera.die * 1.45 for cube in cubes):
            continue
        tilt = 0.0
        if trouble == "cocked" and not cubes:  # so that the camera sees two faces about equally
            along = (eye[:2] - (x, y)) @ (math.cos(turn), math.sin(turn))
            tilt = math.radians(random.uniform(42, 48)) - math.atan2(along, eye[2])
        cubes.append(Cube(faces[len(cubes)], x, y, camera.die, turn, tilt, int(random.integers(4))))
    return cubes


def _light(
    levels: NDArray[np.float32], camera: Camera, random: np.random.Generator
) -> NDArray[np.float32]:
    """A slope of light across the frame, darker corners, and the lamp's glare on the dome."""
    x = np.linspace(-1, 1, camera.width, dtype=np.float32)
    y = np.linspace(-1, 1, camera.height, dtype=np.float32)[:, None]
    slope_x, slope_y = random.uniform(-0.15, 0.15, 2).tolist()
    gain = (1 + slope_x * x + slope_y * y - 0.08 * (x * x + y * y)) * random.uniform(0.8, 1.1)
    place = random.uniform(0, (camera.width * camera.aspect, camera.height))
    glare = random.uniform(10, 60) * _highlight(
        camera, place, random.uniform(0.2, 0.7) * camera.die
    )
    return np.asarray(levels * gain + glare, np.float32)


def _highlight(camera: Camera, place: NDArray[np.float64], spread: float) -> NDArray[np.float32]:
    x = (np.arange(camera.width) * camera.aspect - place[0]) / spread
    y = (np.arange(camera.height) - place[1]) / spread
    return np.outer(np.exp(-y * y / 2), np.exp(-x * x / 2)).astype(np.float32)


def _draw_hand(
    pen: ImageDraw.ImageDraw, size: tuple[int, int], random: np.random.Generator
) -> None:
    width, height = size
    x, y, palm = random.uniform(0.3, 0.7) * width, 0.85 * height, 0.22 * height
    pen.circle((x, y), palm, 165)
    for finger in range(5):
        angle = (finger - 2) * 0.33 + random.uniform(-0.05, 0.05)
        tip = (x + 2.2 * palm * math.sin(angle), y - 2.2 * palm * math.cos(angle))
        pen.line([(x, y), tip], 160, round(palm * 0.4))
        pen.circle(tip, palm * 0.2, 170)


def _draw_clutter(pen: ImageDraw.ImageDraw, size: tuple[int, int], border: float) -> None:
    """A tray's pale rim, with screws and scraps on it. It is the same in every frame."""
    random = np.random.default_rng(0)
    width, height = size
    rim = round(border * height * 0.9)
    pen.rectangle((0, 0, width, height), outline=130, width=rim)
    for _ in range(40):
        x, y = random.uniform(0, width), random.uniform(0, rim) + random.choice([0, height - rim])
        shade, reach = int(random.integers(20, 240)), random.uniform(0.05, 0.25) * rim
        if random.random() < 0.5:
            pen.circle((x, y), reach, shade)
        else:
            pen.line([(x, y), (x + 6 * reach, y + random.uniform(-1, 1) * reach)], shade, 8)


def seeded_throw(
    seed: int, trouble: str | None = None, camera: Camera = DOME
) -> tuple[Frame, list[int]]:
    """A frame of one to three dice, and its faces ascending."""
    faces = np.random.default_rng([1, seed]).integers(1, 7, 1 + seed % 3).tolist()
    pixels = render_throw(faces, seed, trouble, camera)
    return Frame(camera.width, camera.height, pixels), sorted(faces)
