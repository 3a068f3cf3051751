"""Gymnasium environments for the games of minebus. Importing the package registers them.

    env = gymnasium.make("minebus/Minesweeper-v0", board="expert")
    env = gymnasium.make("minebus/Game-v0", program="bricks", obs_type="rgb")
    envs = gymnasium.make_vec("minebus/Game-v0", num_envs=64, program="2048")

A vector environment plays up to 4,096 games in one process, on every core.

Arguments:
    program, referee, board, mode, max_moves: As the flags of `minebus bot`. A program needs a referee,
        unless it is Minesweeper or written in Lua.
    obs_type: "state" (the default) for what a bot sees, or "rgb" for the display's pixels, which
        Minesweeper lacks.
    observation_space: Fixed shapes for a referee's observations; see below.
    render_mode: "rgb_array" for a picture, or "ansi" for the board as text or the observation as JSON.
    record: A folder for a recording of each game, which is saved at the next reset or at `close`.
    flags: More arguments for `minebus serve`.
    command: The path of the minebus binary.

Steps:
    Action i is the move `env.unwrapped.actions[i]`. In Minesweeper it opens cell i, counted row by row.
    A Lua game without `actions` has `wait`, then `press` with each button that its `control` comments
    name, or with all seven. An action that is masked or refused does nothing. The reward is the gain in
    score, so Minesweeper gives 1 for a win. A game that a limit cuts off is truncated. A failure of the
    referee or the program raises `MinebusError`.

    `info` has `action_mask` (1 for each allowed action), `seed` (for `reset` or `minebus bot --seed`),
    `score`, `won`, and `view` (a referee's whole observation).

Observations:
    Minesweeper gives a Box of uint8, rows by columns: 0 is closed, 1 to 8 a number and 9 blank.
    Pixels are a Box of uint8, height by width by 3, without the text of a Lua game's screen.

    A referee's space is that of its first observation with seed 0. A number or boolean is a Box of one
    float64, a list or string is a Sequence, and a table with names is a Dict. A field that is absent or
    empty there is only in `info["view"]`, and one that goes missing later is 0 or empty.

    Most learners want fixed shapes, so pass an `observation_space` made of Dict and Box. Fields that it
    leaves out are dropped, shorter lists are padded with 0, and a longer list is an error.

        space = spaces.Dict(paddle=spaces.Box(0, 128, ()), wall=spaces.Box(0, 255, (35,), np.uint8))
        env = gymnasium.make("minebus/Game-v0", program="bricks", observation_space=space)

Snapshots:
    `env.unwrapped.snapshot()` saves the machine, the referee and the series of seeds, but not the state of
    Gymnasium's wrappers. `restore(snapshot)` returns to it any number of times, even after a reset, in the
    environment that made it. An environment that records has no snapshots.
"""

import gymnasium

from minebus.env import Env, VectorEnv
from minebus.server import MinebusError, Snapshot

__all__ = ["Env", "MinebusError", "Snapshot", "VectorEnv"]

gymnasium.register("minebus/Minesweeper-v0", "minebus:Env", vector_entry_point="minebus:VectorEnv")
gymnasium.register("minebus/Game-v0", "minebus:Env", vector_entry_point="minebus:VectorEnv")
