"""Reads a TensorFlow checkpoint: an uncompressed LevelDB table that points into a data file."""

from collections.abc import Iterator

import numpy as np

from .graph import Floats

FOOTER_BYTES = 48
# Fields of the protobuf messages BundleEntryProto, TensorShapeProto and its Dim.
DTYPE, SHAPE, OFFSET, SIZE = 1, 2, 4, 5
DIM, DIM_SIZE = 2, 1
FLOAT32 = 1


def read_checkpoint(index: bytes, data: bytes) -> dict[str, Floats]:
    """The float tensors by name, without the optimiser's state."""
    tensors = {}
    for key, value in _table(index):
        if not key or b"Adam" in key:
            continue
        numbers, messages = _message(value)
        if numbers.get(DTYPE) != FLOAT32:
            continue
        dims = _message(messages[SHAPE][0])[1].get(DIM, [])
        shape = [_message(dim)[0][DIM_SIZE] for dim in dims]
        flat = np.frombuffer(data, "<f4", numbers[SIZE] // 4, numbers.get(OFFSET, 0))
        tensors[key.decode()] = flat.reshape(shape)
    return tensors


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def more(self) -> bool:
        return self.at < len(self.data)

    def take(self, count: int) -> bytes:
        self.at += count
        return self.data[self.at - count : self.at]

    def varint(self) -> int:
        value = shift = 0
        while True:
            byte = self.take(1)[0]
            value |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80:
                return value


def _table(table: bytes) -> Iterator[tuple[bytes, bytes]]:
    footer = _Reader(table[-FOOTER_BYTES:])
    _block(table, footer)  # The first handle is of the meta-index, which is empty.
    for _, handle in _entries(_block(table, footer)):
        yield from _entries(_block(table, _Reader(handle)))


def _block(table: bytes, handle: _Reader) -> bytes:
    offset, size = handle.varint(), handle.varint()
    return table[offset : offset + size]


def _entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    restarts = int.from_bytes(block[-4:], "little")
    reader = _Reader(block[: -4 * (restarts + 1)])
    key = b""
    while reader.more():
        shared, fresh, size = reader.varint(), reader.varint(), reader.varint()
        key = key[:shared] + reader.take(fresh)
        yield key, reader.take(size)


def _message(encoded: bytes) -> tuple[dict[int, int], dict[int, list[bytes]]]:
    """A protobuf message's integer fields and nested messages, by field number."""
    numbers: dict[int, int] = {}
    messages: dict[int, list[bytes]] = {}
    reader = _Reader(encoded)
    while reader.more():
        field, wire_type = divmod(reader.varint(), 8)
        if wire_type == 0:
            numbers[field] = reader.varint()
        elif wire_type == 2:
            messages.setdefault(field, []).append(reader.take(reader.varint()))
        else:
            reader.take(4)  # The only other field is a 32-bit checksum.
    return numbers, messages
