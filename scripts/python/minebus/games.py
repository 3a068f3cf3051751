"""A batch of games in one server, which both kinds of environment are built on."""

import json
import operator
import os
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from gymnasium import Space, spaces

from minebus import board
from minebus.observations import convert, infer_space
from minebus.server import Server, Snapshot

RENDER_MODES = ["ansi", "rgb_array"]
Path = str | os.PathLike[str]

_HIGHEST_CELL = 13
_STATUS = np.dtype(
    [("seed", "<i8"), ("reward", "<f8"), ("score", "<f8"), ("terminated", "?"), ("truncated", "?"), ("won", "?")],
    align=True,
)


class Games:
    """Games that are played in step. `status`, `masks` and `observations` have a row for each."""

    def __init__(
        self,
        count: int,
        render_mode: str | None,
        *,
        program: Path | None = None,
        referee: Path | None = None,
        board: str | None = None,
        mode: str | None = None,
        max_moves: int | None = None,
        obs_type: Literal["state", "rgb"] = "state",
        observation_space: Space[Any] | None = None,
        record: Path | None = None,
        flags: Sequence[str] = (),
        command: Path = "minebus",
    ) -> None:
        if obs_type not in ("state", "rgb"):
            raise ValueError(f'obs_type is "state" or "rgb", not {obs_type!r}')
        options = {"program": program, "referee": referee, "board": board, "mode": mode, "max-moves": max_moves}
        options |= {"envs": count, "record-games": record, "pixels": "true" if obs_type == "rgb" else None}
        given = [f"--{name}={value}" for name, value in options.items() if value is not None]
        self.server = Server([os.fspath(command), "serve", *given, *flags])
        self.count, self.render_mode = count, render_mode
        description = self.server.description
        self.actions: list[tuple[Any, ...]] = [tuple(action) for action in description["actions"]]
        self._shape: tuple[int, ...] = tuple(description.get("shape", ()))
        self._is_board = len(self._shape) == 2
        self.render_modes = RENDER_MODES if self._is_board or description["has_display"] else ["ansi"]
        if render_mode not in (None, *self.render_modes):
            raise ValueError(f"this game's render modes are {self.render_modes}, not {render_mode!r}")
        self.space = self._choose_space(observation_space)
        self.views: list[Any] | None = None  # what the referee shows, as JSON has it
        self.observations: Any = None

    def _choose_space(self, given: Space[Any] | None) -> Space[Any]:
        if self._shape and given is not None:
            raise ValueError("observation_space is for a referee's observations; cells and pixels have their own")
        if self._shape:
            return spaces.Box(0, _HIGHEST_CELL if self._is_board else 255, self._shape, np.uint8)
        space = infer_space(self.server.description["example"]) if given is None else given
        if space is None:
            raise ValueError('this game shows nothing at its start: give obs_type="rgb" or an observation_space')
        return space

    def ask(self, **request: Any) -> None:
        """Make a request that changes the games. Its arrays are new, so earlier ones stay as they were."""
        header, data = self.server.ask(**request)
        masks_at = self.count * _STATUS.itemsize
        observations_at = masks_at + self.count * len(self.actions)
        self.status = data[:masks_at].view(_STATUS)
        self.masks = data[masks_at:observations_at].view(np.int8).reshape(self.count, -1)
        self.views = header.get("observations")
        if self.views is None:
            self.observations = data[observations_at:].reshape(self.count, *self._shape)
        else:
            self.observations = [convert(view, self.space) for view in self.views]

    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot of these games."""
        if snapshot.server is not self.server:
            raise ValueError("the snapshot is of another environment")
        self.ask(restore=snapshot.number)

    def render(self, index: int) -> Any:
        """Return one game in the render mode."""
        if self.render_mode is None:
            return None
        if self._is_board:
            return (board.as_text if self.render_mode == "ansi" else board.as_picture)(self.observations[index])
        if self.render_mode == "ansi":
            view = {"score": self.status["score"][index]} if self.views is None else self.views[index]
            return json.dumps(view) + "\n"
        header, data = self.server.ask(render=index)
        return data.reshape(header["shape"])


def whole(seed: Any) -> int | None:
    """Return a seed, which may be one of NumPy's integers, as Python's."""
    return None if seed is None else operator.index(seed)
