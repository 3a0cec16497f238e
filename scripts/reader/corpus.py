"""Labelled messages, and the marks of resources/reader/corpus that they are written in."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

ACTS = """ask surprise refine instead another more back judge journey web download taste past other
chat unclear pause resume next previous restart forward rewind seek louder quieter volume mute
unmute repeat-one repeat-all repeat-off shuffle shuffle-off sleep sleep-off rate dislike bookmark
save count count-artists count-albums total-length genres artists albums top-artists top-genres me
playing info why help""".split()  # noqa: SIM905
PARTS = """talk d scene artist song album film about item its-artist its-album similar who thing
liked added played plays folder collection format key most-played least-played last-played longest
shortest fastest slowest newest oldest""".split()  # noqa: SIM905
STANCES = {"": "want", "-": "avoid", "<": "less", ">": "more", "~": "like", "=": "allow"}

BRACKET = re.compile(r"\[([-<>~=]?)([a-z-]+) ([^\[\]]+)\]")
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


@dataclass(frozen=True)
class Piece:
    """A run of text with one part. Data that tells less than the corpus allows several."""

    text: str
    parts: tuple[str, ...] = ("talk",)
    stance: str | None = None


@dataclass(frozen=True)
class Clause:
    acts: tuple[str, ...]
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


@dataclass(frozen=True)
class Message:
    clauses: tuple[Clause, ...]
    # Its clauses are really where they are marked.
    is_divided: bool = True

    def separators(self) -> list[str]:
        """What stands before each clause. Chinese has no spaces."""
        texts = [clause.text for clause in self.clauses]
        joints = [before[-1:] + after[:1] for before, after in pairwise(texts)]
        return [""] + ["" if CHINESE.search(joint) else " " for joint in joints]

    @property
    def text(self) -> str:
        pairs = zip(self.separators(), self.clauses, strict=True)
        return "".join(separator + clause.text for separator, clause in pairs)


def read(path: Path) -> list[Message]:
    messages = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                messages.append(message(line))
            except ValueError as error:
                raise SystemExit(f"{path}:{number}: {error}") from error
    return messages


def message(line: str) -> Message:
    return Message(tuple(map(_clause, line.strip().split(" | "))))


def _clause(written: str) -> Clause:
    act, _, marked = written.partition(": ")
    if act not in ACTS:
        raise ValueError(f"{act!r} is not an act")
    pieces = []
    end = 0
    for bracket in BRACKET.finditer(marked):
        sign, part, words = bracket.groups()
        if part not in PARTS:
            raise ValueError(f"{part!r} is not a part")
        pieces += [Piece(marked[end : bracket.start()]), Piece(words, (part,), STANCES[sign])]
        end = bracket.end()
    pieces.append(Piece(marked[end:]))
    if any("[" in piece.text or "]" in piece.text for piece in pieces):
        raise ValueError("a bracket is not closed, or is inside another")
    return Clause((act,), tuple(piece for piece in pieces if piece.text))
