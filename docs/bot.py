"""A Minesweeper bot that reasons from one number at a time.

    minebus bot 'exec:python3 bot.py' simple
"""
import json
import sys

CLOSED, FLAG = 0, 12


def choose(board):
    """Return the moves that are certain, or else one guess."""
    rows, cols, cells = board["rows"], board["cols"], board["cells"]
    certain = {}
    for index, number in enumerate(cells):
        if not 1 <= number <= 8:
            continue
        row, col = divmod(index, cols)
        around = [r * cols + c
                  for r in range(max(row - 1, 0), min(row + 2, rows))
                  for c in range(max(col - 1, 0), min(col + 2, cols))]
        closed = [i for i in around if cells[i] == CLOSED]
        missing = number - sum(cells[i] == FLAG for i in around)
        if missing in (0, len(closed)):
            certain.update(dict.fromkeys(closed, "right" if missing else "left"))
    clicks = certain or {cells.index(CLOSED): "left"}
    return [[button, *divmod(index, cols)] for index, button in clicks.items()]


if __name__ == "__main__":
    for line in sys.stdin:
        turn = json.loads(line)
        if not turn["over"]:
            print(json.dumps({"moves": choose(turn["observation"])}), flush=True)
