"""More messages from each written one: other names, careless typing, and two joined."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from random import Random

from .corpus import CHINESE, Clause, Message, Piece

# How often a span of each part is swapped for another.
SWAPPED = {"artist": 0.8, "song": 0.8, "album": 0.8, "d": 0.6, "film": 0.5, "item": 0.3, "who": 0.5}
JOINED = 0.35
PUNCTUATION = re.compile(r"(?<!\d)[.:](?!\d)|[,!?;\"“”，。！？；、《》]|(?<=\w)['’](?=\w)")

# A part, whether its words are Chinese, and a stance where that limits which words fit.
Slot = tuple[str, bool, str | None]


class Varier:
    def __init__(self, messages: list[Message], names: dict[str, list[str]], seed: str) -> None:
        self._messages = messages
        self._names = names
        self._random = Random(seed)
        self._chat = [message for message in messages if _acts(message) == {"chat"}]
        self._pools: dict[Slot, list[str]] = defaultdict(list)
        for message in messages:
            for piece in (piece for clause in message.clauses for piece in clause.pieces):
                self._pools[_slot(piece)].append(piece.text)

    def all(self) -> list[Message]:
        varied = list(self._messages)
        for message in self._messages:
            varied.append(self._careless(_changed(message, self._swapped)))
            if self._random.random() < JOINED:
                varied.append(self._careless(self._joined(message)))
        return list({message.text: message for message in varied}.values())

    def roughened(self) -> list[Message]:
        """Each message once: as it is, typed carelessly, or joined to another."""
        varied = []
        for message in self._messages:
            chance = self._random.random()
            joined = self._joined(message) if chance < 0.15 else message
            varied.append(self._careless(joined) if chance < 0.6 else joined)
        return varied

    def _swapped(self, piece: Piece) -> str:
        part, is_chinese, _ = slot = _slot(piece)
        if self._random.random() >= SWAPPED.get(part, 0):
            return piece.text
        is_real = part in self._names and not is_chinese and self._random.random() < 0.6
        return self._random.choice(self._names[part] if is_real else self._pools[slot])

    def _joined(self, message: Message) -> Message:
        is_chat = self._chat and self._random.random() < 0.6
        other = self._random.choice(self._chat if is_chat else self._messages)
        if "unclear" in _acts(message) | _acts(other):
            return message
        first, second = (other, message) if self._random.random() < 0.7 else (message, other)
        *opening, last = first.clauses
        stops = "，。！" if CHINESE.search(last.text) else ",.!"
        if last.text[-1].isalnum() and self._random.random() < 0.7:
            last = replace(last, pieces=(*last.pieces, Piece(self._random.choice(stops))))
        return Message((*opening, last, *second.clauses))

    def _careless(self, message: Message) -> Message:
        chance = self._random.random
        case = chance()
        if case < 0.45:
            message = _changed(message, lambda piece: piece.text.lower())
        elif case < 0.5:
            message = _changed(message, lambda piece: piece.text.title())
        elif case < 0.51:
            message = _changed(message, lambda piece: piece.text.upper())
        elif case < 0.8:
            message = Message(tuple(map(_capitalised, message.clauses)))
        if chance() < 0.3:
            message = _changed(message, lambda piece: PUNCTUATION.sub("", piece.text))
        elif chance() < 0.3 and message.text[-1].isalnum():
            *opening, last = message.clauses
            stop = self._random.choice("。！？" if CHINESE.search(last.text) else ".!?")
            message = Message((*opening, replace(last, pieces=(*last.pieces, Piece(stop)))))
        if chance() < 0.2:
            message = _changed(message, lambda piece: re.sub("[a-z]{4,}", self._slip, piece.text))
        return message

    def _slip(self, found: re.Match[str]) -> str:
        word = found[0]
        at = self._random.randrange(1, len(word) - 1)
        dropped = word[:at] + word[at + 1 :]
        doubled = word[:at] + word[at] + word[at:]
        crossed = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
        return self._random.choices([word, dropped, doubled, crossed], [5, 1, 1, 1])[0]


def _slot(piece: Piece) -> Slot:
    part = piece.parts[0]
    stance = piece.stance if part == "d" and piece.stance in ("less", "more") else None
    return part, bool(CHINESE.search(piece.text)), stance


def _acts(message: Message) -> set[str]:
    return {act for clause in message.clauses for act in clause.acts}


def _changed(message: Message, change: Callable[[Piece], str]) -> Message:
    clauses = []
    for clause in message.clauses:
        pieces = tuple(replace(piece, text=change(piece)) for piece in clause.pieces)
        changed = replace(clause, pieces=pieces)
        clauses.append(changed if changed.text else clause)
    return Message(tuple(clauses))


def _capitalised(clause: Clause) -> Clause:
    first, *rest = clause.pieces
    return replace(
        clause, pieces=(replace(first, text=first.text[:1].upper() + first.text[1:]), *rest)
    )
