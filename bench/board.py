"""Time the board in Chromium, from a cold cache: from the command to the first move, and from a click to its frame.

It needs the test extra, and `chromium` on PATH.
"""

import argparse
import os
import re
import subprocess
import tempfile
import time

from engines import find_program
from playwright.sync_api import Page, sync_playwright

from tenfold import Board

# Milliseconds from each press of the pointer to the end of the next frame.
STOPWATCH = """window.delays = [];
addEventListener("pointerdown", (event) => requestAnimationFrame(() => setTimeout(() => {
  delays.push(performance.now() - event.timeStamp);
})), true);"""


def exchange(page: Page, board: Board) -> None:
    """Click a turn, and wait for the engine's."""
    move = board.legal_moves[len(board.legal_moves) // 2]
    for square in (move.from_square, move.to_square):
        page.locator(f"[data-square={square}]").click()
    board.push(move)
    board.push_san(page.locator(".step").nth(len(board.move_stack)).inner_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tenfold", default="tenfold", help="the command, such as one installed from a wheel")
    args, board = parser.parse_args(), Board("gorgona")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_program("chromium")).new_page()
        page.add_init_script(STOPWATCH)
        env, started = os.environ | {"TENFOLD_CACHE": folder, "TENFOLD_DATA": folder}, time.perf_counter()
        command = [args.tenfold, "play", board.variant, "--no-browser", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env, cwd=folder) as server:
            try:
                assert server.stdout
                page.goto(re.findall(r"http://\S+", server.stdout.readline())[0])
                page.get_by_role("button", name="Play", exact=True).click()
                exchange(page, board)
                print(f"command to the first move and its answer: {time.perf_counter() - started:.1f} s")
                for _ in range(10):
                    exchange(page, board)
                delays = sorted(page.evaluate("delays")[2::2])
                print(f"click to frame: median {delays[len(delays) // 2]:.0f} ms, worst {delays[-1]:.0f} ms")
            finally:
                server.kill()


if __name__ == "__main__":
    main()
