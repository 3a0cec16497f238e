"""The real window, driven through WebKitWebDriver. Whatever looks for something waits for it."""

import contextlib
import os
import shutil
import signal
import socket
import time
from pathlib import Path

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    WebDriverException,
)
from selenium.webdriver import ActionChains, Keys, Remote
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.webkitgtk.options import Options

from programs import BUILT, ROOT
from sink import PATIENCE_S, no_sound, until

PROGRAM = BUILT / "segue-desktop"
# The page was redrawn under the driver's hands.
PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
CONTROLS = "button, [role=menuitem], [role=option]"

MATCHING = """
const [css, text, whole] = arguments;
const says = (words) => (whole ? words?.trim() === text : words?.includes(text));
return [...document.querySelectorAll(css)].filter(
  (each) => text === null || says(each.textContent) || says(each.getAttribute("aria-label")) ||
    (each.role === "menuitem" && says(each.querySelector(".one-line")?.textContent)));
"""
WATCH_FOR_FAULTS = """
window.faults = [];
addEventListener("error", (event) =>
  event.message.startsWith("ResizeObserver") || faults.push(event.message));
addEventListener("securitypolicyviolation", (event) =>
  faults.push(`${event.violatedDirective} refused ${event.blockedURI}`));
"""
# The driver never lets go of the right button, which spoils every later click and Shift.
RIGHT_CLICK = """
const { x, y } = arguments[0].getBoundingClientRect();
const how = { bubbles: true, cancelable: true, clientX: x + 8, clientY: y + 8 };
return !arguments[0].dispatchEvent(new MouseEvent("contextmenu", how));
"""
# WebKit may go on listing a transition that has finished.
IS_FADING = """
return document.getAnimations().some(
  (each) => each instanceof CSSTransition && each.playState === "running");
"""
INVOKE = """
const [command, values, done] = arguments;
__TAURI_INTERNALS__.invoke(command, values).then(
  (value) => done({ value }), (error) => done({ error }));
"""


def app_env(desktop, data_dir):
    return {
        **no_sound(desktop.home),
        "SEGUE_DATA_DIR": str(data_dir),
        "SEGUE_UI_DIR": str(ROOT / "ui" / "dist"),
    }


class Window:
    """Segue on `desktop`. It has no sound device unless `env` is a sink's."""

    def __init__(self, desktop, data_dir, *arguments, env=None):
        self.desktop = desktop
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        env = {**app_env(desktop, data_dir), "TAURI_WEBVIEW_AUTOMATION": "true", **(env or {})}
        self.server = desktop.start(
            shutil.which("WebKitWebDriver"), f"--port={port}", env=env, output=None
        )
        until(lambda: listens(port), "WebKitWebDriver")
        options = Options()
        options.binary_location = str(PROGRAM)
        # Selenium would insist on a browser called MiniBrowser.
        del options.capabilities["browserName"]
        for argument in arguments:
            options.add_argument(str(argument))
        address = f"http://127.0.0.1:{port}"
        direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}))
        self.driver = Remote(RemoteConnection(client_config=direct), options=options)
        self.driver.set_script_timeout(PATIENCE_S)
        self.id = desktop.wait_for_window("Segue")
        self.pid = int(desktop.xdotool("getwindowpid", self.id))
        self.find("[data-player]")
        self.script(WATCH_FOR_FAULTS)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.quit()

    def running(self):
        try:
            return ") Z " not in Path(f"/proc/{self.pid}/stat").read_text()
        except OSError:
            return False

    def quit(self):
        """Ends it as a log-out would, so that it keeps its queue and its state."""
        if self.running():
            os.kill(self.pid, signal.SIGTERM)
            try:
                until(lambda: not self.running(), "Segue to quit")
            except AssertionError:
                os.kill(self.pid, signal.SIGKILL)
                raise
        self.server.terminate()

    def faults(self):
        """Uncaught errors, and whatever the content security policy refused."""
        with contextlib.suppress(WebDriverException):
            return self.script("return window.faults ?? []") if self.running() else []

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def invoke(self, command, **values):
        """Calls a Tauri command, to arrange a test. Its arguments are in camelCase."""
        result = self.driver.execute_async_script(INVOKE, command, values)
        assert "error" not in result, result["error"]
        return result.get("value")

    def wait(self, condition, what="a condition"):
        """The first true value of `condition()`."""
        deadline = time.monotonic() + PATIENCE_S
        while True:
            with contextlib.suppress(*PASSING):
                if found := condition():
                    return found
            assert time.monotonic() < deadline, f"waited for {what}, with:\n{self.text()[:2000]}"
            time.sleep(0.1)

    def text(self):
        return self.script("return document.body.innerText")

    def all(self, css, text=None):
        """What matches now, and holds `text` if that is given."""
        return self.script(MATCHING, css, text, False)

    def find(self, css, text=None):
        return self.wait(lambda: self.all(css, text), f"{css} {text or ''}")[0]

    def gone(self, css, text=None):
        self.wait(lambda: not self.all(css, text), f"{css} {text or ''} to go")

    def texts(self, css):
        source = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.script(source, css)

    def titles(self):
        """Those of the page's rows, as they stand now."""
        return self.texts("main [role=row] [data-title]")

    def wait_for_titles(self, titles):
        self.wait(lambda: self.titles() == titles, f"the rows {titles}")

    def click(self, label, within="body"):
        """Presses the button or menu item with this text or label: a dialog's, if one is open."""

        def press():
            css = f":is({within}) :is({CONTROLS}):not(:disabled)"
            found = self.script(MATCHING, css, label, True)
            if found:
                # Menus and dialogs come last in the page, and a row's buttons show on hover.
                over = self.script("return !!arguments[0].closest('#root')", found[-1])
                self.point_at(found[0] if over else found[-1]).click().perform()
            return found

        self.wait(press, f"a control called {label}")

    def point_at(self, element):
        self.script("arguments[0].scrollIntoView({ block: 'nearest' })", element)
        return ActionChains(self.driver, duration=0).move_to_element(element)

    def row(self, title):
        return self.find("main [role=row] [data-title]", title)

    def play_row(self, title):
        self.click(f"Play {title}", within="main")

    def choose(self, title, *labels, within="main"):
        """Opens a row's menu, and picks an item, through its submenus."""
        self.wait(lambda: self.script(RIGHT_CLICK, self.find(f"{within} [data-title]", title)))
        for label in labels:
            self.click(label, within="[role=menu]")

    def go(self, view):
        """Through the sidebar."""
        self.wait(lambda: self.find(f"nav [data-view={view}]").click() or True)

    def settings(self, section):
        self.go("settings")
        self.find(f"[data-tab={section}]").click()

    def type(self, css, text):
        """Replaces a field's text. End it with `Keys.ENTER` to send it."""
        field = self.find(css)
        self.script("arguments[0].focus(); arguments[0].select()", field)
        field.send_keys(text or Keys.BACKSPACE)

    def press(self, *keys):
        """Together: `press(Keys.CONTROL, "k")`."""
        chain = ActionChains(self.driver)
        for key in keys:
            chain.key_down(key)
        for key in reversed(keys):
            chain.key_up(key)
        chain.perform()

    def ask(self, request):
        self.type("[data-search]", request + Keys.ENTER)
        shown = "return document.querySelector('[data-answer][aria-busy=false]')?.dataset.request"
        self.wait(lambda: self.script(shown) == request, f"the answer to {request}")

    def resize(self, width, height):
        self.desktop.xdotool("windowmove", self.id, 0, 0, "windowsize", self.id, width, height)
        self.wait(lambda: self.script("return [innerWidth, innerHeight]") == [width, height])

    def set_theme(self, theme):
        self.script("document.documentElement.dataset.theme = arguments[0]", theme)
        self.wait(lambda: not self.script(IS_FADING), "the colours to settle")

    def set_language(self, language):
        self.invoke("set_setting", key="language", json=language)
        self.find(f"html[lang^={language}]")

    def screenshot(self, path):
        """Of the page, once its pictures have come."""
        loaded = "return [...document.images].every((image) => image.complete)"
        self.wait(lambda: self.script(loaded), "the pictures")
        # The driver's own screenshot hangs when compositing is off.
        self.desktop.run("import", "-window", self.id, path)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
