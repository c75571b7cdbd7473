"""A stock Firefox, over WebDriver BiDi. Playwright drives only a build of its own, and cannot touch this one."""

import contextlib
import itertools
import json
import subprocess
import time

from command_line import TIMEOUT
from websockets.sync.client import connect

LEFT, RIGHT, HOME, ENTER = "\ue012", "\ue014", "\ue011", "\ue007"
_FIND = """[...document.querySelectorAll({})].find(each => each.checkVisibility()
    && [each.textContent, each.ariaLabel, each.title].join().includes({}))"""
_CENTRE = """(each => {{ each.scrollIntoView({{block: "nearest"}}); const box = each.getBoundingClientRect();
    return {{x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2)}} }})({})"""


@contextlib.contextmanager
def launched(program, profile):
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not ((notice := profile / "WebDriverBiDiServer.json").exists() and notice.read_text()):
                assert process.poll() is None, "Firefox did not start"
                time.sleep(0.1)
            port = json.loads(notice.read_text())["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as link:
                yield Firefox(link)
        finally:
            process.terminate()


class Firefox:
    """One tab. An element is named by a selector, and some of its text or its label."""

    def __init__(self, link):
        self._link, self._numbers, self.errors = link, itertools.count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._link.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        while (message := json.loads(self._link.recv(TIMEOUT)))["type"] == "event":
            self.errors += [message["params"]["text"]] * (message["params"]["level"] == "error")
        assert message["type"] == "success", message
        return message["result"]

    def _act(self, actions, **source):
        self._send("input.performActions", context=self._tab, actions=[{"actions": actions, **source}])

    def open(self, url, width=390, height=664):
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height})
        for page in ("about:blank", url):
            self._send("browsingContext.navigate", context=self._tab, url=page, wait="complete")

    def ask(self, script):
        options = {"expression": f"JSON.stringify({script})", "target": {"context": self._tab}, "awaitPromise": False}
        answer = self._send("script.evaluate", **options)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"].get("value", "null"))

    def until(self, script):
        deadline = time.perf_counter() + TIMEOUT
        while not self.ask(f"!!({script})"):
            assert time.perf_counter() < deadline, f"{script} never held: {self.ask('document.body.innerText')}"
            time.sleep(0.05)

    def shows(self, selector, text=""):
        """Wait for an element, and return a script that finds it."""
        self.until(script := _FIND.format(json.dumps(selector), json.dumps(text)))
        return script

    def counts(self, selector, count):
        self.until(f"document.querySelectorAll({json.dumps(selector)}).length == {count}")

    def has(self, **men):
        for square, symbol in men.items():
            self.shows(f'[data-square={square}][data-piece="{symbol}"]')

    def tap(self, selector, text="", times=1, pointer="touch"):
        centre = self.ask(_CENTRE.format(self.shows(selector, text)))
        press = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        actions = [{"type": "pointerMove", **centre}, *press * times]
        self._act(actions, type="pointer", id=pointer, parameters={"pointerType": pointer})

    def touch(self, squares):
        for square in squares.split():
            self.tap(f"[data-square={square}]")

    def step(self, squares):
        """Touch, and wait until the server has listed the step."""
        count = self.ask("document.querySelectorAll('.step').length")
        self.touch(squares)
        self.counts(".step", count + 1)

    def press(self, keys):
        self._act([{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")], type="key", id="keys")
