"""`lammer dice head`: copy the dice head's program onto a camera's drive."""

from pathlib import Path
from typing import Annotated

import typer

from host_tools.deploy.head_files import FRAME_SIZES, head_files
from host_tools.dice.profiles import load_profile
from host_tools.errors import UserError


def head(
    drive: Annotated[Path, typer.Argument(help="Where the camera's USB drive is mounted.")],
    profile: Annotated[Path, typer.Option(help="Its profile, which also sets the frame's size.")],
    uart: Annotated[int, typer.Option(min=0, max=12, help="Its UART: 1 on an RT1062 or AE3.")] = 3,
    keep_frames: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=0,
            max=1000,
            help="On its SD card, keep a frame of the last N throws read, and the last N refused.",
        ),
    ] = 0,
) -> None:
    """Install the dice head's program on an OpenMV camera. Its main.py is kept as main.old."""
    settings = load_profile(profile)
    width, height = settings["frame"]
    if (width, height) not in FRAME_SIZES:
        sizes = ", ".join(f"{w}x{h}" for w, h in FRAME_SIZES)
        raise UserError(
            f"The profile is for frames of {width}x{height}, and the head takes {sizes}. "
            "Calibrate on the camera's own frames."
        )
    if not drive.is_dir():
        raise UserError(f"There is no drive or folder at {drive}.")
    files = head_files(width, height, settings, uart, keep_frames)
    main = drive / "main.py"
    if main.exists() and main.read_bytes() != files["main.py"]:
        main.replace(drive / "main.old")
    for name, content in files.items():
        (drive / name).parent.mkdir(parents=True, exist_ok=True)
        (drive / name).write_bytes(content)
    print(f"{len(files)} files written. Eject the drive, and restart the camera.")
    if keep_frames:
        print("Frames are saved only if this drive is its SD card. Unplug its USB before play.")
