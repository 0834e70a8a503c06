"""How soon the studio answers a click and a move, measured in Chromium."""

import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from harness import MissingPeerError, deadline, peer, timed

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.studio import Studio, browser

ROUNDS, MOVES = 5, 60

# From a key press to the next change of the move counter, which is made with the drawing.
TIME_A_MOVE = """(key) => new Promise((resolve) => {
  const began = performance.now();
  new MutationObserver(() => resolve((performance.now() - began) / 1000))
    .observe(document.querySelector(".status"), { childList: true });
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""
GALLERY_IS_DRAWN = """(old) => {
  const images = [...document.querySelectorAll("#view img")];
  return images[0].alt !== old && images.every((image) => image.complete);
}"""


def next_generation(page):
    page.keyboard.press("2")
    page.wait_for_selector(".card.parent")
    old = page.locator("#view img").first.get_attribute("alt")
    return timed(
        lambda: (page.keyboard.press("b"), page.wait_for_function(GALLERY_IS_DRAWN, arg=old))
    )[0]


def slow_move(page, studio):
    """The 95th percentile."""
    page.keyboard.press("r")
    solution = studio.content({"id": page.url.rpartition("/")[2]})["solution"]
    page.get_by_text("0 moves", exact=True).wait_for()
    keys = {"U": "w", "L": "a", "D": "s", "R": "d"}
    times = [page.evaluate(TIME_A_MOVE, keys[move]) for move in solution[:-1][:MOVES]]
    return statistics.quantiles(times, n=20)[-1]


def bench_studio():
    for name in ("playwright", "httpx", "uvicorn"):
        peer(name)
    if not shutil.which("chromium"):
        raise MissingPeerError("chromium")
    with browser() as chromium:
        for kind in ("maze", "dungeon", "track"):
            with tempfile.TemporaryDirectory() as folder, Studio(folder, kind) as studio:
                page = chromium.new_page(viewport={"width": 1440, "height": 900})
                page.goto(studio.url)
                page.wait_for_selector(".card", timeout=120_000)
                slowest = max(next_generation(page) for _ in range(ROUNDS))
                yield deadline(f"Studio, {kind}: click to nine pictures, slowest of 5", slowest, 1)
                if page.locator(".tool.play").count():
                    page.locator(".tool.play").first.click()
                    page.wait_for_selector(".status span")
                    work = f"Studio, {kind}: key to move, 95th percentile"
                    yield deadline(work, slow_move(page, studio), 0.05)
                    studio.post("generations", budget=1_000_000)
                    yield deadline(f"{work}, during a search", slow_move(page, studio), 0.05)
                page.close()
