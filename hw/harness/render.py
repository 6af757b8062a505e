"""Draws each sheet of the harness as an SVG beside it. Needs WireViz and Graphviz."""

from hashlib import sha256
from pathlib import Path

FOLDER = Path(__file__).parent


def stamp(sheet: Path) -> str:
    """Ends a drawing, so that a test can tell without Graphviz whether it is current."""
    digest = sha256(sheet.read_text(encoding="utf-8").encode()).hexdigest()
    return f"<!-- Drawn from {sheet.name}, SHA-256 {digest} -->\n"


def main() -> None:
    from wireviz import wireviz

    for sheet in sorted(FOLDER.glob("*.yml")):
        drawing = wireviz.parse(sheet, return_types="svg")
        # Browsers set text a little wider than Graphviz allows for.
        drawing = drawing.replace('font-size="14.00"', 'font-size="13.00"')
        sheet.with_suffix(".svg").write_text(drawing + stamp(sheet), encoding="utf-8")


if __name__ == "__main__":
    main()
