import contextlib
import sys

import pytest

from window.desktop import Desktop
from window.driving import Window


@pytest.fixture
def desktop():
    if sys.platform != "linux":
        pytest.skip("WebKitWebDriver and Xvfb are Linux's")
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def open_window(desktop, segue):
    """Opens the window on the data folder of `segue`. A fault in the page fails the test."""
    faults = []
    with contextlib.ExitStack() as windows:

        def open_one(*arguments, env=None):
            window = windows.enter_context(Window(desktop, segue.data_dir, *arguments, env=env))
            windows.callback(lambda: faults.extend(window.faults() or []))
            return window

        yield open_one
    assert faults == []
