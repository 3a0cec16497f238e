"""Usage: python -m convert RECIPE SOURCES OUTPUT, where both of the last are folders."""

import sys
from pathlib import Path

from . import minilm, musicnn, whisper

RECIPES = {"musicnn": musicnn.convert, "minilm": minilm.convert, "whisper": whisper.convert}

if __name__ == "__main__":
    recipe, sources, output = sys.argv[1:]
    RECIPES[recipe](Path(sources), Path(output))
