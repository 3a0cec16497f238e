import pytest

from programs import Segue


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
