"""Measure steps for each second of CPU time, of Python and minebus together. It needs a Unix."""

import os
from typing import Any

import numpy as np

import minebus


def measure(batches: int, **options: Any) -> None:
    """Take random actions that the mask allows, in 64 games."""
    began = sum(os.times()[:4])
    envs, random = minebus.VectorEnv(64, **options), np.random.default_rng(1)
    _, info = envs.reset(seed=1)
    ended = 0
    for _ in range(batches):
        mask = info["action_mask"]
        _, _, terminated, truncated, info = envs.step((random.random(mask.shape, np.float32) + mask).argmax(1))
        ended += np.count_nonzero(terminated | truncated)
    envs.close()
    steps, took = batches * envs.num_envs, sum(os.times()[:4]) - began
    print(f"{options}: {steps / took:,.0f} steps a CPU second, of which {ended / steps:.1%} are resets")


if __name__ == "__main__":
    measure(3000, board="beginner")
    measure(300, program="bricks", obs_type="rgb")
