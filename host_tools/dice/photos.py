"""Reads photo files one by one, so that a bad file costs only its own line."""

from pathlib import Path

from host_tools.dice.images import load_frame
from host_tools.dice.process import ReaderProcess, Reading, Settings
from host_tools.dice.sketch import save_sheet, sketch
from host_tools.errors import UserError


class PhotoReader:
    def __init__(
        self, reader: ReaderProcess, profile: Settings | None, pictures: Path | None
    ) -> None:
        self._reader = reader
        self._profile = profile
        self._pictures = pictures
        self._names: set[str] = set()
        if pictures:
            try:
                pictures.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise UserError(f"{pictures} cannot be a folder: {error.strerror}.") from None

    def read(self, path: Path, dice: int) -> Reading:
        try:
            frame = load_frame(path, self._profile)
        except UserError as error:
            return Reading(None, str(error), [], [], bad_file=True)
        reading = self._reader.read(frame, dice, self._profile)
        if self._pictures:
            seen = sketch(frame, reading, self._profile)
            save_sheet(self._pictures / self._new_name(path), [seen])
        return reading

    def _new_name(self, path: Path) -> str:
        """Photos from different folders may share a name."""
        name, copy = f"{path.stem}.seen.png", 1
        while name.casefold() in self._names:
            copy += 1
            name = f"{path.stem}.{copy}.seen.png"
        self._names.add(name.casefold())
        return name
