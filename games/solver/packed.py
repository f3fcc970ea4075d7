"""Codes packed into machine words, and scored many at a time.

Here a colour is a symbol from 0, its place in the palette. A code is two words:

- `lanes` has five bits a hole. Where two codes differ their XOR is not 0, and adding 15 carries
  into the lane's top bit, so a count of those bits is the count of holes that are not black.
- `counts` has five bits a symbol, as many of them set as the code has pegs of it. The AND of two
  has min(n, m) bits for each symbol, so its bit count is all the pins. A sixth peg of one symbol
  has no bit, since eleven symbols would need 66; but two codes with six are the same code, and
  max(pins, black) puts that right.
"""

import math
import mmap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

BITS = 5
BLOCK = 1 << 15  # scorings at a time: their scratch arrays then stay in the processor's cache
CODES_KEPT = 2_500_000  # 30 MB; the largest board has 1,771,561

_tables: dict[tuple[int, int, bool], "Codes"] = {}

_LOW_BITS = np.uint32(0b01111_01111_01111_01111_01111_01111)
_TOP_BITS = np.uint32(0b10000_10000_10000_10000_10000_10000)
_SECOND_PEGS = np.uint64(sum(0b10 << BITS * symbol for symbol in range(11)))


def answer_of(black: int, white: int) -> int:
    """Numbers the answers from 0 with no gaps. All black is the last."""
    pins = black + white
    return pins * (pins + 1) // 2 + black


@dataclass(frozen=True, slots=True)
class Codes:
    pegs: int
    lanes: Array
    counts: Array

    @classmethod
    def of(cls, symbols: Array | Sequence[Sequence[int]]) -> Self:
        holes = np.asarray(symbols, dtype=np.uint8).T
        lanes, counts = np.zeros(holes.shape[1], np.uint32), np.zeros(holes.shape[1], np.uint64)
        for hole in holes:
            lanes, counts = _append(lanes, counts, hole)
        return cls(len(holes), lanes, counts)

    def __len__(self) -> int:
        return len(self.lanes)

    def __getitem__(self, which: Array | slice) -> "Codes":
        return Codes(self.pegs, self.lanes[which], self.counts[which])

    def __add__(self, other: "Codes") -> "Codes":
        lanes = np.concatenate([self.lanes, other.lanes])
        return Codes(self.pegs, lanes, np.concatenate([self.counts, other.counts]))

    @property
    def all_black(self) -> int:
        return answer_of(self.pegs, 0)

    def symbols(self) -> Array:
        """A row for each code, a column for each hole."""
        return np.stack([self.hole(hole) for hole in range(self.pegs)], axis=1)

    def hole(self, hole: int) -> Array:
        return ((self.lanes >> BITS * (self.pegs - 1 - hole)) & 15).astype(np.uint8)

    def first(self) -> tuple[int, ...]:
        return tuple(self[:1].symbols()[0].tolist())

    def blocks(self, size: int) -> Iterator["Codes"]:
        return (self[start : start + size] for start in range(0, len(self), size))

    def sample(self, size: int) -> "Codes":
        """Evenly spread, in no step with the order of the codes, and the same every time."""
        if len(self) <= size:
            return self
        golden = np.arange(1, size + 1, dtype=np.uint32) * np.uint32(2654435769)
        return self[(golden.astype(np.int64) * len(self)) >> 32]


def every_code(pegs: int, symbols: int, repeats: bool) -> Codes:
    """The tables that were used last are kept, up to a total size."""
    board = (pegs, symbols, repeats)
    codes = _tables.pop(board, None)
    if codes is None:
        size = symbols**pegs if repeats else math.perm(symbols, pegs)
        while size + sum(map(len, list(_tables.values()))) > CODES_KEPT:
            _tables.pop(next(iter(_tables)), None)
        codes = _table(*board)
    _tables[board] = codes
    return codes


def _table(pegs: int, symbols: int, repeats: bool) -> Codes:
    lanes, counts = np.zeros(1, np.uint32), np.zeros(1, np.uint64)
    for _hole in range(pegs):
        longer = (
            _returnable(np.uint32, len(lanes), symbols),
            _returnable(np.uint64, len(lanes), symbols),
        )
        for symbol in range(symbols):
            longer[0][:, symbol], longer[1][:, symbol] = _append(lanes, counts, np.uint8(symbol))
        lanes, counts = longer[0].ravel(), longer[1].ravel()
        if not repeats:
            distinct = (counts & _SECOND_PEGS) == 0
            lanes, counts = lanes[distinct], counts[distinct]
    return Codes(pegs, lanes, counts)


def _returnable(kind: type[np.generic], rows: int, columns: int) -> Array:
    """An array whose memory goes back to the system when it is dropped. malloc would keep it."""
    memory = mmap.mmap(-1, rows * columns * np.dtype(kind).itemsize)
    return np.frombuffer(memory, kind).reshape(rows, columns)


def answers(guesses: Codes, secrets: Codes) -> Array:
    """The answer that each guess (a row) gets from each secret (a column)."""
    differ: Array = guesses.lanes[:, None] ^ secrets.lanes
    differ += _LOW_BITS
    differ &= _TOP_BITS
    black = np.uint8(guesses.pegs) - np.bitwise_count(differ)
    pins = np.maximum(np.bitwise_count(guesses.counts[:, None] & secrets.counts), black)
    numbered: Array = (pins * (pins + 1) >> 1) + black
    return numbered


def parts(guesses: Codes, secrets: Codes) -> Array:
    """For each guess (a row), how many secrets give each answer (a column)."""
    width = guesses.all_black + 1
    sizes = np.zeros((len(guesses), width), np.intp)
    for some_secrets in secrets.blocks(BLOCK):
        step = BLOCK // len(some_secrets)
        offsets = np.arange(step)[:, None] * width
        for start in range(0, len(guesses), step):
            got = answers(guesses[start : start + step], some_secrets)
            cells = (got + offsets[: len(got)]).ravel()
            tally = np.bincount(cells, minlength=len(got) * width)
            sizes[start : start + step] += tally.reshape(-1, width)
    return sizes


def fitting(codes: Codes, guess: Codes, answer: int) -> Codes:
    """Those of the codes that would give this guess this answer."""
    places = [
        np.flatnonzero(answers(guess, block)[0] == answer).astype(np.uint16)
        for block in codes.blocks(BLOCK)
    ]
    size, start = sum(map(len, places)), 0
    kept = Codes(codes.pegs, np.empty(size, np.uint32), np.empty(size, np.uint64))
    for block, found in zip(codes.blocks(BLOCK), places, strict=True):
        end = start + len(found)
        kept.lanes[start:end], kept.counts[start:end] = (
            block.lanes.take(found),
            block.counts.take(found),
        )
        start = end
    return kept


def _append(lanes: Array, counts: Array, symbol: Any) -> tuple[Array, Array]:
    """The codes, each with one more peg."""
    lowest = np.uint64(1) << (symbol * np.uint64(BITS))
    field = lowest * np.uint64(2**BITS - 1)
    return (lanes << BITS) | symbol, counts | ((((counts & field) << 1) | lowest) & field)
