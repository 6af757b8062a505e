"""Imports the pip reader even where MicroPython has no viper emitter, as on ARM64."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def import_reader() -> "Any":
    """Returns the class `Reader`. After this, any of the camera's modules can be imported."""
    import firmware.camera

    try:
        import firmware.camera.picture
    except SyntaxError:  # the compiler itself refuses the decorator, so none can stand in for it
        modules: Any = sys.modules
        modules["firmware.camera.picture"] = _as_bytecode(f"{firmware.camera.__path__}/picture.py")
    from firmware.camera.reader import Reader

    return Reader


def _as_bytecode(path: str) -> type:
    """The same source with no decorators. A buffer is indexed just as viper's pointer to it is."""
    with open(path) as file:
        source = file.read().replace("@micropython.", "# ")
    names = {"ptr8": lambda buffer: buffer, "ptr32": lambda buffer: buffer}
    exec(compile(source, path, "exec"), names)
    return type("picture", (), names)
