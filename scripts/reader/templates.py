"""Plain messages, drawn from the templates of resources/reader/templates."""

import re
import tomllib
from pathlib import Path
from random import Random

from . import corpus
from .corpus import CHINESE, Message

RESOURCES = Path(__file__).parents[2] / "resources"
# How many messages are drawn from each template. Repeats are dropped.
DRAWS = 16
VOCABULARY = {
    "genre": "genres",
    "mood": "moods",
    "scene": "scenarios",
    "instrument": "instruments",
    "language": "languages",
}

DEFINITION = re.compile(r"\$([a-z]+) = (.*)")
VARIABLE = re.compile(r"\$([a-z]+)")
INNERMOST_CHOICE = re.compile(r"\{([^{}]*)\}")


def draw(path: Path, names: dict[str, list[str]], written: list[Message]) -> list[Message]:
    """`names` are real artists, songs and albums. `written` is the corpus, for its Chinese titles."""
    language = path.stem.partition("-")[0]
    values = _vocabulary(language) | _names(language, names, written)
    random = Random(path.name)
    lines = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if definition := DEFINITION.fullmatch(line):
            values[definition[1]] = [definition[2]]
        elif line and not line.startswith("#"):
            lines += [_filled(line, values, random) for _ in range(DRAWS)]
    return [corpus.message(line) for line in dict.fromkeys(lines)]


def situations() -> list[Message]:
    """The vocabulary's bank of situations, each as a request that is all one scene."""
    text = (RESOURCES / "vocabulary" / "situations.toml").read_text(encoding="utf-8")
    sentences = "\n".join(tomllib.loads(text)["concepts"].values()).splitlines()
    return [corpus.message(f"ask: [scene {sentence}]") for sentence in _usable(sentences)]


def known_artists() -> list[str]:
    """Every name of every artist in resources/knowledge."""
    known = []
    for path in sorted((RESOURCES / "knowledge" / "artists").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith("#") and "|" in line:
                name, others, *_ = line.split("|")
                known += [it.strip() for it in [name, *others.split(";")]]
    return known


def _filled(template: str, values: dict[str, list[str]], random: Random) -> str:
    line = template
    while VARIABLE.search(line):
        line = VARIABLE.sub(lambda found: f"{{{random.choice(values[found[1]])}}}", line)
    while INNERMOST_CHOICE.search(line):
        line = INNERMOST_CHOICE.sub(lambda found: random.choice(found[1].split("/")), line)
    return " ".join(line.split())


def _vocabulary(language: str) -> dict[str, list[str]]:
    """The first few names of each concept, which are its plainest."""
    values = {}
    for variable, file in VOCABULARY.items():
        text = (RESOURCES / "vocabulary" / f"{file}.toml").read_text(encoding="utf-8")
        concepts = tomllib.loads(text).values()
        names = [name.strip() for it in concepts for name in it[language].split(",")[:2]]
        broad = [it[language].split(",")[0] for it in concepts if "is" not in it]
        values[variable] = _usable(names + 4 * broad)
    return values


def _names(
    language: str, real: dict[str, list[str]], written: list[Message]
) -> dict[str, list[str]]:
    known = known_artists()
    english = _usable([name for name in known if name.isascii()])
    if language == "en":
        surnames = [name.split()[1] for name in english if len(name.split()) == 2]
        pieces = {part: _usable(real[part]) for part in ("song", "album")}
        return pieces | {"artist": english, "surname": surnames}
    pieces_written = (piece for it in written for clause in it.clauses for piece in clause.pieces)
    songs = [it.text for it in pieces_written if it.parts == ("song",) and CHINESE.search(it.text)]
    chinese = _usable([name for name in known if CHINESE.search(name)])
    return {"artist": chinese + english[::12], "song": _usable(songs)}


def _usable(names: list[str]) -> list[str]:
    """Those that hold none of the marks of a template or of the corpus."""
    return [name for name in names if name and not re.search(r"[][{}/$|]", name)]
