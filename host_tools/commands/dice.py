"""`lammer dice`: the dice head's pip reader, run on photos.

Pillow and NumPy are imported inside the commands, so that `--help` starts without them.
"""

import json
from pathlib import Path
from typing import Annotated

import typer

from host_tools.commands.dice_head import head
from host_tools.dice.labels import load_labels
from host_tools.dice.process import ReaderProcess
from host_tools.dice.profiles import load_profile, save_profile
from host_tools.dice.scoring import Mark, score_json, score_lines, tally
from host_tools.errors import UserError
from host_tools.output.printable import printable

dice = typer.Typer(no_args_is_help=True, help="Read dice in photos, as the dice head does.")

Labels = Annotated[Path, typer.Argument(help="A CSV of file,faces, with paths relative to it.")]
Profile = Annotated[Path | None, typer.Option(help="The camera's profile, from `calibrate`.")]
Pictures = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Save a picture of what it saw in each image.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@dice.command()
def read(
    images: Annotated[list[str], typer.Argument(help="The photos.")],
    dice: Annotated[int, typer.Option(min=1, max=3, help="How many dice each one shows.")],
    profile: Profile = None,
    pictures: Pictures = None,
    json_output: Json = False,
) -> None:
    """Print each image's faces, or the reason for refusing it."""
    from host_tools.dice.photos import PhotoReader

    settings = load_profile(profile) if profile else None
    problems = []
    with ReaderProcess() as reader:
        photos = PhotoReader(reader, settings, pictures)
        for image in images:
            reading = photos.read(Path(image), dice)
            if json_output:
                print(json.dumps({"file": image} | reading.as_json()), flush=True)
            else:
                _say(f"{image}: {reading.in_words()}")
            if reading.bad_file:
                problems.append(reading.reason)
    _fail_for(problems)


@dice.command()
def score(
    labels: Labels, profile: Profile = None, pictures: Pictures = None, json_output: Json = False
) -> None:
    """Count the labelled photos that are read right, read wrong and refused."""
    from host_tools.dice.photos import PhotoReader

    listed = load_labels(labels)
    settings = load_profile(profile) if profile else None
    with ReaderProcess() as reader:
        photos = PhotoReader(reader, settings, pictures)
        marks = [Mark(one.name, one.faces, photos.read(one.path, len(one.faces))) for one in listed]
    if json_output:
        print(json.dumps(score_json(marks)))
    else:
        _say(*score_lines(marks))
    _fail_for([mark.reading.reason for mark in marks if mark.reading.bad_file])


@dice.command()
def calibrate(
    labels: Labels,
    output: Annotated[Path, typer.Option("--output", "-o", help="The profile to write.")],
) -> None:
    """Learn one camera and one kind of dice from about ten labelled photos.

    A picture of what it found is saved beside the profile, as NAME.seen.png.
    """
    from host_tools.dice import calibration
    from host_tools.dice.advice import advice
    from host_tools.dice.sketch import save_sheet, sketch

    listed = load_labels(labels)
    picture = output.parent / f"{output.stem}.seen.png"
    inputs = {path.resolve() for path in (labels, *(one.path for one in listed))}
    for path in (output, picture):
        if path.resolve() in inputs:
            raise UserError(f"{path} is one of the inputs. Give the profile a name of its own.")
    examples = calibration.load_examples(listed)
    settings = None
    with ReaderProcess() as reader:
        try:
            settings = calibration.calibrate(reader, examples)
        finally:  # the picture and the advice matter most when it fails
            photos = list(zip(listed, (frame for frame, _ in examples), strict=True))
            seen = [
                (frame, Mark(one.name, one.faces, reader.read(frame, len(one.faces), settings)))
                for one, frame in (photos if settings else calibration.spread(photos))
            ]
            marks, shown = [mark for _, mark in seen], calibration.spread(seen)
            _say(*score_lines(marks))
            _say(*advice([frame for frame, _ in shown], [mark.reading for _, mark in shown]))
            save_sheet(
                picture, [sketch(f, m.reading, settings, f"{m.file[-20:]}: ") for f, m in shown]
            )
            _say(f"See {picture} for what it found.")
    counts = tally(marks)
    if counts["right"] <= counts["wrong"]:
        raise UserError("The profile does not bear out its own labels, so it was not written.")
    save_profile(output, settings)
    _say(f"Wrote {output}." + (" Check the labels marked WRONG." if counts["wrong"] else ""))


dice.command()(head)


def _say(*lines: str) -> None:
    """A file's name is text, whatever control characters it holds."""
    for line in lines:
        print(printable(line), flush=True)


def _fail_for(problems: list[str | None]) -> None:
    if problems:
        more = f" {len(problems) - 1} more could not be used." if len(problems) > 1 else ""
        raise UserError(f"{problems[0]}{more}")
