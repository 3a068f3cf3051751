"""Gymnasium environments for the games of minebus. Importing the package registers them."""

import gymnasium

from minebus.env import Env, VectorEnv
from minebus.server import MinebusError, Snapshot

__all__ = ["Env", "MinebusError", "Snapshot", "VectorEnv"]

gymnasium.register("minebus/Minesweeper-v0", "minebus:Env", vector_entry_point="minebus:VectorEnv")
gymnasium.register("minebus/Game-v0", "minebus:Env", vector_entry_point="minebus:VectorEnv")
