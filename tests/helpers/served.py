"""The real `tenfold play`, and a real browser on it."""

import contextlib
import http.client
import json
import os
import re
import subprocess

import psutil
from command_line import TENFOLD, TIMEOUT
from playwright.sync_api import expect
from websockets.sync.client import connect

PEOPLE = [{}, {}]


def listening(process):
    return [each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN]


class Server:
    def __init__(self, data, *arguments, port=0, env=None):
        self.data, self.log = data, data / "stderr.txt"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [TENFOLD, "play", "--no-browser", "--port", str(port), *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env={**os.environ, "TENFOLD_DATA": str(data), **(env or {})},
            )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(re.search(r":(\d+)/", self.address)[1])
        self.url = f"http://127.0.0.1:{self.port}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        assert "Traceback" not in self.log.read_text(errors="replace")

    def python(self):
        """The process that serves. On Windows `tenfold.exe` only starts it."""
        first = psutil.Process(self.process.pid)
        return next(filter(listening, [first, *first.children(recursive=True)]))

    def request(self, method, path, body=None, **headers):
        """The status and the answer, which is decoded if it is JSON."""
        if isinstance(body, dict):
            body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        try:
            link.request(method, path, body, headers)
            response = link.getresponse()
            text = response.read().decode()
        finally:
            link.close()
        return response.status, json.loads(text) if "json" in response.headers["Content-Type"] else text

    def new_game(self, variant, fen=None, seats=PEOPLE, control=None):
        wanted = {"variant": variant, "fen": fen, "seats": seats, "control": control}
        status, answer = self.request("POST", "/api/games", wanted)
        assert status == 200, answer
        return answer["id"]

    @contextlib.contextmanager
    def sit(self, game, **options):
        with connect(f"ws://127.0.0.1:{self.port}/api/games/{game}", proxy=None, max_size=None, **options) as link:
            yield Socket(link)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def wait(self, kind, holds=lambda message: True):
        while (message := json.loads(self.connection.recv(TIMEOUT)))["type"] != kind or not holds(message):
            pass
        return message


class Screen:
    """A page, as a player uses it."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, game):
        self.page.goto(f"{self.server.url}#/game/{game}")
        expect(self.status).not_to_be_empty()

    def start(self, board, seats=PEOPLE, control=None):
        self.open(self.server.new_game(board.variant, board.fen(), seats, control))

    @property
    def status(self):
        return self.page.locator(".status")

    def cell(self, square):
        return self.page.locator(f"[data-square={square}]")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def click(self, squares):
        for square in squares.split():
            self.cell(square).click()

    def step(self, squares):
        """Click, and wait until the server has listed the step."""
        count = self.page.locator(".step").count()
        self.click(squares)
        expect(self.page.locator(".step").nth(count)).to_be_attached()

    def says(self, text, where=".status"):
        expect(self.page.locator(where)).to_contain_text(text)

    def has(self, **men):
        for square, symbol in men.items():
            expect(self.cell(square)).to_have_attribute("data-piece", symbol)

    def marked(self, mark, squares):
        cells = self.page.locator(f"[data-marks~={mark}]")
        expect(cells).to_have_count(len(squares.split()))
        assert set(cells.evaluate_all("cells => cells.map(cell => cell.dataset.square)")) == set(squares.split())

    def men(self):
        pairs = self.page.locator(".cell").evaluate_all("all => all.map(at => [at.dataset.square, at.dataset.piece])")
        return {square: symbol for square, symbol in pairs if symbol}
