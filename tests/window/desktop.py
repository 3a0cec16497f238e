"""A desktop of a test's own: an X display and a session bus that nothing else is on."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from sink import until

# It names no service folder, so the bus starts nothing: no portal, no keyring.
BUS = """<busconfig>
  <type>session</type>
  <listen>unix:path={socket}</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>"""


class Desktop:
    """Give `env` to a program, and it opens there."""

    def __enter__(self):
        # A socket's path must be short, which a test's own folder may not be.
        self.home = Path(tempfile.mkdtemp(prefix="desktop"))
        self.processes = []
        self.env = {
            **{name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"},
            **{f"XDG_{name}": str(self.home) for name in ("CONFIG_HOME", "DATA_HOME")},
            "XDG_RUNTIME_DIR": str(self.home),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.home}/bus",
            "LANGUAGE": "en",
            "NO_AT_BRIDGE": "1",
            # With no graphics card, compositing is done in software and takes a core.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        display = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        number = self.start(*display, "-screen", "0", "1920x1080x24").stdout.readline()
        self.env["DISPLAY"] = f":{int(number)}"
        (self.home / "bus.conf").write_text(BUS.format(socket=self.home / "bus"))
        self.start("dbus-daemon", f"--config-file={self.home}/bus.conf")
        until((self.home / "bus").exists, "the session bus")
        return self

    def __exit__(self, *_):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()
        shutil.rmtree(self.home, ignore_errors=True)

    def start(self, *command, env=None, output=subprocess.PIPE):
        """Starts a program that is ended with the desktop."""
        process = subprocess.Popen(
            list(map(str, command)),
            env={**self.env, **(env or {})},
            stdout=output,
            stderr=subprocess.DEVNULL if output == subprocess.PIPE else output,
        )
        self.processes.append(process)
        return process

    def run(self, *command, env=None, check=True, **options):
        return subprocess.run(
            list(map(str, command)),
            env={**self.env, **(env or {})},
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=120,
            check=check,
            **options,
        ).stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def windows(self, title):
        """The ids of those in sight."""
        search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}$"]
        return self.run(*search, check=False).split()

    def wait_for_window(self, title):
        """Gives it the keyboard, as a window manager would, and returns its id."""
        window = until(lambda: self.windows(title), f"a window called {title}")[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def screenshot(self, path, width=1920, height=1080):
        self.run("import", "-window", "root", "-crop", f"{width}x{height}+0+0", "+repage", path)
