"""Makes the README's pictures: plays on `lammer sim` in Chromium, and photographs its pages."""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urljoin

import typer
from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

PICTURE = Path(__file__).with_name("table.png")
MOST_BYTES = 400_000
_PATIENCE_MS = 30_000
_TERMINAL_SPOT = 5


def play_dice(page: Page) -> None:
    _lay_chips(page, "hot-roller", 1, {1: 0, 2: 25, 4: 0, 6: 10, 7: 100, 9: 0, 12: 25, 15: 1})
    _lay_chips(page, "sharp-shooter", 2, {1: 0, 3: 0, 6: 25, 9: 10, 11: 0, 13: 25, 16: 0})
    _key(page, "A13 A22", "roll 2-2")
    _lay_chips(page, "hot-roller", 1, {10: 25, 14: 0})
    _key(page, "A45 A24 A36 A14 A55 A23 A53", "roll 5-3")


def play_cards(page: Page) -> None:
    _lay_chips(page, "asia-poker", 1, {1: 0, 2: 100, 4: 50})
    _lay_chips(page, "asia-bonus", 2, {1: 0, 2: 25})
    _key(page, "532", "shake 5-3-2")
    for seat, cards in (("1", "As Ks Qs Jk Js Ts 2d"), ("dealer", "6c 6d 3h 2c Qd 5h Jc")):
        page.click("#pick-cards")
        page.select_option("#picker-seat", seat)
        for card in cards.split():
            page.click(f'#deck [data-pick="{card}"]')
        page.click("#picker-enter")
        expect(page.locator("#ledger")).to_contain_text(f"hand {seat}")


def _lay_chips(page: Page, wager: str, number: int, stakes: dict[int, int]) -> None:
    """`number` is the wager's on the keypad. A stake of 0 is left as the sensor sets it."""
    for spot, dollars in stakes.items():
        sensor = page.locator(f'[data-sensor="{spot} {wager}"]')
        sensor.click()
        page.keyboard.type(f"C{spot}#{number}{dollars}#" if dollars else "")
        expect(sensor).to_contain_text(f"${dollars or ''}")


def _pair(page: Page, terminal: Page) -> None:
    """Gives the terminal a spot, and $200."""
    with page.context.new_page() as dealer:
        dealer.goto(urljoin(page.url, "/dealer"))
        spot = dealer.get_by_label(f"Spot {_TERMINAL_SPOT}", exact=True)
        spot.get_by_role("button", name="Pair").click()
        code = dealer.get_by_role("dialog").get_by_text(re.compile(r"\d{4} \d{4}")).inner_text()
    terminal.goto(urljoin(page.url, "/terminal"))
    terminal.get_by_label("Code").fill(code)
    terminal.keyboard.press("Enter")
    _key(page, f"C{_TERMINAL_SPOT}#3200#", "buy in")
    expect(terminal.get_by_label("Credits", exact=True)).to_have_text("$200.00")
    terminal.get_by_role("button", name="$25", exact=True).click()
    for position in terminal.locator(".position").all():
        position.click()
        expect(position).to_contain_text("$")


def _photograph(page: Page, output: Path) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # This method keeps the lamps' colours, which cover few pixels. The second pass dithers.
    palette = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2000)
    picture.quantize(palette=palette).save(output, optimize=True)
    if output.stat().st_size > MOST_BYTES:
        sys.exit(f"{output} is over {MOST_BYTES:,} bytes.")


def _key(page: Page, keys: str, recorded: str) -> None:
    page.keyboard.type(keys.replace(" ", ""))
    expect(page.locator("#ledger")).to_contain_text(recorded)


@contextmanager
def _simulator(game: str) -> Iterator[str]:
    """Yields the link that logs in. Nothing is left in the user's own folders."""
    with tempfile.TemporaryDirectory() as folder:
        lammer = str(Path(sys.executable).with_name("lammer"))
        options = ["--port", "0", "--state", f"{folder}/state", "--keys", f"{folder}/keys"]
        command = [lammer, "sim", game, *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                links = (re.search(r"http\S+link=\S+", line) for line in server.stdout or ())
                if not (link := next(filter(None, links), None)):
                    sys.exit("lammer sim did not start.")
                yield link[0]
            finally:
                server.terminate()


def main(
    game: Literal["craps", "crapless", "asia-poker"] = "craps",
    output: Path = PICTURE,
    size: Annotated[tuple[int, int], typer.Option(help="The window.")] = (1440, 900),
) -> None:
    """Photograph the table in mid-hand, and beside it terminal.png and sign.png."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=_PATIENCE_MS)
    with _simulator(game) as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_context(viewport={"width": size[0], "height": size[1]}).new_page()
        page.goto(link)
        expect(page.locator("#link")).to_contain_text("live")
        terminal = browser.new_page(viewport={"width": 1024, "height": 768})
        _pair(page, terminal)
        (play_cards if game == "asia-poker" else play_dice)(page)
        _photograph(page, output)
        _photograph(terminal, output.with_name("terminal.png"))
        page.set_viewport_size({"width": 960, "height": 540})
        page.get_by_role("link", name="Sign").click()
        page.wait_for_url("**/sign/*")
        _photograph(page, output.with_name("sign.png"))


if __name__ == "__main__":
    typer.run(main)
