"""What a listener's library would match in a message, which the tagger takes as evidence."""

from dataclasses import dataclass, field
from random import Random

import torch

from .corpus import CHINESE, Message

# How often the library has a name that was meant, and one that the words only happen to spell.
HAS_MEANT = 0.65
HAS_CHANCE = 0.7
LONGEST_NAME = 6


@dataclass
class ImaginedLibrary:
    """Holds a different share of many real names for each message."""

    artists: set[str]
    pieces: set[str]
    random: Random = field(default_factory=lambda: Random(1))

    @classmethod
    def of(cls, artists: list[str], pieces: list[str]) -> "ImaginedLibrary":
        return cls(set(map(_key, artists)), set(map(_key, pieces)))

    def flags(self, message: Message, starts: list[int]) -> torch.Tensor:
        """For each word, the flags of `NameMatch` in tagger/features.rs. `starts` are in bytes."""
        text = message.text.encode()
        ends = [*starts[1:], len(text)]
        words = [_key(text[start:end].decode()) for start, end in zip(starts, ends, strict=True)]
        kinds = [(self.artists, {"artist"}), (self.pieces, {"song", "album"})]
        columns = []
        for names, parts in kinds:
            pieces = (piece for clause in message.clauses for piece in clause.pieces)
            meant = {_key(piece.text) for piece in pieces if set(piece.parts) <= parts}
            columns += self._matches(words, names, meant)
        return torch.tensor(columns).T

    def _matches(self, words: list[str], names: set[str], meant: set[str]) -> list[list[bool]]:
        """Which words are in a name, and which in a long one."""
        in_any = [False] * len(words)
        in_long = [False] * len(words)
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_NAME, len(words)) + 1):
                key = "".join(words[start:end])
                chance = HAS_MEANT if key in meant else HAS_CHANCE * (key in names)
                if self.random.random() < chance:
                    in_any[start:end] = [True] * (end - start)
                    if end - start > 1 + bool(CHINESE.search(words[start])):
                        in_long[start:end] = [True] * (end - start)
        return [in_any, in_long]


def _key(words: str) -> str:
    return "".join(filter(str.isalnum, words.lower()))
