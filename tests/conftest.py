import pytest

from programs import Segue
from sink import Sink


@pytest.fixture
def segue(tmp_path):
    """The command line, on a data folder of this test's own."""
    return Segue(tmp_path / "data")


@pytest.fixture
def music(tmp_path):
    """An empty music folder."""
    folder = tmp_path / "music"
    folder.mkdir()
    return folder


@pytest.fixture
def sink(tmp_path):
    """A sound device that records what it is given."""
    with Sink(tmp_path) as device:
        yield device
