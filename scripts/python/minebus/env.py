"""The environments. Their keyword arguments are those of `Games`."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array
from numpy.typing import NDArray

from minebus.games import RENDER_MODES, Games, whole
from minebus.server import Snapshot

Info = dict[str, Any]
_SEEDS = 2**64  # Gymnasium takes no negative seed, and minebus reads both forms as the same 64 bits.


class Env(gymnasium.Env[Any, Any]):
    """One game. Action i is the move `actions[i]`, and the reward is the gain in score."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 30}

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._games = Games(1, render_mode, **options)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_modes": self._games.render_modes}
        self.actions = self._games.actions
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = self._games.space
        self._playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start the game that `minebus bot --seed` plays, or without a seed the next of the series."""
        seed = whole(seed)
        self._games.ask(reset=[seed])
        super().reset(seed=None if seed is None else seed % _SEEDS)
        return self._look()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        """Take an action. One that the mask rules out does nothing."""
        if not self._playing:
            raise gymnasium.error.ResetNeeded("no game is in play: call reset")
        self._games.ask(step=[operator.index(action)])
        observation, info = self._look()
        _, reward, _, terminated, truncated, _ = self._games.status.item(0)
        return observation, float(reward), bool(terminated), bool(truncated), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are allowed, under the name that maskable learners look for."""
        return np.array(self._games.masks[0], bool)

    def snapshot(self) -> Snapshot:
        """Remember this moment, with the game's random numbers and the series of seeds."""
        return self._games.server.snapshot()

    def restore(self, snapshot: Snapshot) -> tuple[Any, Info]:
        """Return to a snapshot, even of an earlier game, and return what `reset` does."""
        self._games.restore(snapshot)
        return self._look()

    def render(self) -> Any:
        """Return text or a picture, as `render_mode` says."""
        return self._games.render(0)

    def close(self) -> None:
        """End the server."""
        self._games.server.close()

    def _look(self) -> tuple[Any, Info]:
        games = self._games
        seed, _, score, terminated, truncated, won = games.status.item(0)
        self._playing = not (terminated or truncated)
        info = {"action_mask": games.masks[0], "seed": seed, "score": score, "won": won}
        if games.views is not None:
            info["view"] = games.views[0]
        return games.observations[0], info


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many games in one process. The step after a game's end starts the next, and ignores its action."""

    metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **options: Any) -> None:
        self._games = Games(num_envs, render_mode, **options)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.metadata = {**self.metadata, "render_modes": self._games.render_modes}
        self.actions = self._games.actions
        self.single_action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.single_observation_space = self._games.space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Start game i with seed + i, or seed[i]. `options["reset_mask"]` chooses the games to reset."""
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed) % _SEEDS)
            seeds = [(int(seed) + i) % _SEEDS for i in range(self.num_envs)]
        elif seed is not None:
            seeds = [whole(one) for one in seed]
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        self._games.ask(reset=[one if wanted else False for one, wanted in zip(seeds, chosen, strict=True)])
        return self._look()

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """Take an action in each game."""
        self._games.ask(step=np.asarray(actions).tolist())
        observations, info = self._look()
        status = self._games.status
        return observations, status["reward"].copy(), status["terminated"].copy(), status["truncated"].copy(), info

    def snapshot(self) -> Snapshot:
        """Remember this moment of every game."""
        return self._games.server.snapshot()

    def restore(self, snapshot: Snapshot) -> tuple[Any, Info]:
        """Return every game to a snapshot, and return what `reset` does."""
        self._games.restore(snapshot)
        return self._look()

    def render(self) -> tuple[Any, ...]:
        """Return text or a picture for each game."""
        return tuple(self._games.render(i) for i in range(self.num_envs))

    def close_extras(self, **_: Any) -> None:
        """End the server."""
        self._games.server.close()

    def _look(self) -> tuple[Any, Info]:
        games, space = self._games, self.single_observation_space
        observations = games.observations
        info: Info = {"action_mask": games.masks, **{key: games.status[key].copy() for key in ("seed", "score", "won")}}
        if games.views is not None:
            observations = concatenate(space, observations, create_empty_array(space, self.num_envs))
            info["view"] = np.fromiter(games.views, object, self.num_envs)
        # Gymnasium's "_key" says which games have a key, and all of them do.
        return observations, info | dict.fromkeys([f"_{key}" for key in info], np.ones(self.num_envs, bool))
