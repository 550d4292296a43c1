"""Drives the browsers that Playwright cannot: Debian's Firefox and WebKit, and an old Chromium.

Each speaks its own protocol, and a test needs only four things of it: to open an address, to
evaluate a script, and to click and type as a person does.
"""

import json
import os
import shutil
import signal
import subprocess
from contextlib import ExitStack, suppress
from itertools import count

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.processes import eventually, free_port

# The middle of an element, once a press there would reach it.
AIM = """(() => {
  const element = [...document.querySelectorAll(%s)].find((each) => each.offsetWidth);
  if (!element || document.readyState !== "complete") return null;
  element.scrollIntoView({ block: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
  return element.contains(document.elementFromPoint(...middle)) ? middle : null;
})()"""
MARK_THE_FRAME_AFTER_NEXT = """(window.isDrawn = false,
  requestAnimationFrame(() => requestAnimationFrame(() => (window.isDrawn = true))))"""


class ScriptError(Exception):
    pass


class Browser(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, free_port()

    def launch(self, *command, **environment):
        """On a screen of its own, with its settings and caches in the test's folder."""
        log = self.enter_context((self.folder / "browser.log").open("w"))
        process = subprocess.Popen(
            ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1440x900x24", *command],
            env=os.environ | {"HOME": str(self.folder), "TMPDIR": str(self.folder)} | environment,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        self.callback(process.wait)
        self.callback(os.killpg, process.pid, signal.SIGTERM)

    def once_listening(self, attempt):
        def answer():
            with suppress(OSError, httpx.TransportError, WebSocketException):
                return attempt()

        return eventually(answer, seconds=120)

    def wait_for(self, script):
        def result():
            # A script fails while its page is being replaced.
            with suppress(ScriptError):
                return self.evaluate(script)

        try:
            return eventually(result, seconds=30)
        except AssertionError:
            raise AssertionError(f"{script}\n{self.evaluate('document.body.innerText')}") from None

    def see(self, selector):
        self.wait_for(f"Boolean(document.querySelector({json.dumps(selector)}))")

    def click(self, selector):
        # Aiming may scroll, which the page hears of a frame later.
        self.wait_for(AIM % json.dumps(selector))
        self.wait_until_drawn()
        self.click_at(*self.wait_for(AIM % json.dumps(selector)))

    def fill(self, selector, text):
        self.click(selector)
        self.type(text)
        # Firefox scrolls to the caret in a later frame, which would spoil the next click's aim.
        self.wait_until_drawn()

    def wait_until_drawn(self):
        self.evaluate(MARK_THE_FRAME_AFTER_NEXT)
        self.wait_for("window.isDrawn")

    def click_at(self, x, y):
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "x": x, "y": y}
        self.perform({"type": "pointer", "id": "mouse", "actions": [move, *presses]})

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": keys})


class WebKit(Browser):
    """By WebDriver."""

    package = "webkit2gtk-driver"

    @staticmethod
    def is_installed():
        return shutil.which("WebKitWebDriver")

    def start(self):
        self.launch("WebKitWebDriver", f"--port={self.port}")
        address = f"http://127.0.0.1:{self.port}"
        self.http = self.enter_context(httpx.Client(base_url=address, timeout=120, trust_env=False))
        made = self.once_listening(lambda: self.http.post("/session", json={"capabilities": {}}))
        self.session = f"/session/{made.json()['value']['sessionId']}"
        self.callback(self.http.delete, self.session)

    def call(self, route, **body):
        response = self.http.post(f"{self.session}/{route}", json=body)
        if response.is_error:
            raise ScriptError(response.text)
        return response.json()["value"]

    def open(self, url):
        self.call("url", url=url)

    def evaluate(self, script):
        return self.call("execute/sync", script=f"return {script}", args=[])

    def perform(self, source):
        self.call("actions", actions=[source])


class SocketBrowser(Browser):
    def connect(self, address):
        self.numbers = count(1)
        socket = self.once_listening(lambda: connect(address, proxy=None, max_size=None))
        self.socket = self.enter_context(socket)

    def call(self, method, **params):
        number = next(self.numbers)
        self.socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(timeout=120))).get("id") != number:
            pass
        if "error" in answer or "exceptionDetails" in answer["result"]:
            raise ScriptError(answer)
        return answer["result"]


class Firefox(SocketBrowser):
    """By WebDriver BiDi, which it speaks itself. Debian has no geckodriver."""

    package = "firefox-esr"

    @staticmethod
    def is_installed():
        return shutil.which("firefox-esr") or shutil.which("firefox")

    def start(self):
        flags = ["--no-remote", "--profile", self.folder, f"--remote-debugging-port={self.port}"]
        self.launch(self.is_installed(), *flags, "about:blank")
        self.connect(f"ws://127.0.0.1:{self.port}/session")
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, script):
        options = {"target": {"context": self.tab}, "awaitPromise": False}
        answer = self.call("script.evaluate", expression=f"JSON.stringify({script})", **options)
        return json.loads(answer["result"].get("value", "null"))

    def perform(self, source):
        self.call("input.performActions", context=self.tab, actions=[source])


class OldChromium(SocketBrowser):
    """By the DevTools protocol. Debian 12's Qt WebEngine is Chromium 102."""

    package = "python3-pyqt6.qtwebengine"
    PYTHON = "/usr/bin/python3"
    WINDOW = """
from PyQt6.QtWebEngineWidgets import QWebEngineView
from PyQt6.QtWidgets import QApplication
application, view = QApplication(["window"]), QWebEngineView()
view.resize(1280, 800)
view.setHtml("")
view.show()
application.exec()
"""

    @classmethod
    def is_installed(cls):
        probe = [cls.PYTHON, "-c", "import PyQt6.QtWebEngineWidgets"]
        return shutil.which(cls.PYTHON) and not subprocess.run(probe).returncode

    def start(self):
        # Chromium does not start as root with its sandbox.
        flags = "--disable-gpu --no-sandbox" if os.geteuid() == 0 else "--disable-gpu"
        self.launch(
            *(self.PYTHON, "-c", self.WINDOW),
            QTWEBENGINE_REMOTE_DEBUGGING=str(self.port),
            QTWEBENGINE_CHROMIUM_FLAGS=flags,
        )
        listing = f"http://127.0.0.1:{self.port}/json"
        [tab] = self.once_listening(lambda: httpx.get(listing, trust_env=False).json())
        self.connect(tab["webSocketDebuggerUrl"])

    def open(self, url):
        self.call("Page.navigate", url=url)

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return answer["result"].get("value")

    def click_at(self, x, y):
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def type(self, text):
        for key in text:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=key)
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)
