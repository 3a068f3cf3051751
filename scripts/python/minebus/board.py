"""Pictures of a Minesweeper board, whose display has cells and no pixels."""

import numpy as np
from numpy.typing import NDArray

# What a cell shows, by its value: closed, 1 to 8, blank, mine, wrong flag, flag and exploded.
_CHARACTERS = "#12345678.*xF@"
# The same in 3 by 5 pixels, with an octal digit for each row, and their colours.
_GLYPHS = "00000 26227 71747 71717 55711 74717 74757 71111 75757 00000 02720 05250 66447 02720".split()
_INKS = "000000 0000ff 007b00 ff0000 00007b 7b0000 007b7b 000000 555555 000000 000000 ff0000 ff0000 ff0000".split()
_CLOSED, _FLAG, _SIDE = 0, 12, 8


def _tile(value: int) -> NDArray[np.uint8]:
    tile = np.full((_SIDE, _SIDE, 3), 0x70, np.uint8)
    tile[:-1, :-1] = 0xA0 if value in (_CLOSED, _FLAG) else 0xE0
    glyph = np.array([[int(row) >> bit & 1 for bit in (2, 1, 0)] for row in _GLYPHS[value]], bool)
    tile[1:6, 2:5][glyph] = list(bytes.fromhex(_INKS[value]))
    return tile


_TILES = np.array([_tile(value) for value in range(len(_GLYPHS))])


def as_text(cells: NDArray[np.uint8]) -> str:
    """Return a line for each row."""
    return "".join(" ".join(_CHARACTERS[cell] for cell in row) + "\n" for row in cells)


def as_picture(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return 8 by 8 pixels for each cell."""
    rows, cols = cells.shape
    return _TILES[cells].swapaxes(1, 2).reshape(rows * _SIDE, cols * _SIDE, 3)
