"""Tests against the binary `minebus` on PATH."""

import json
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence

import minebus
from minebus.observations import convert, infer_space

MINES, GAME = "minebus/Minesweeper-v0", "minebus/Game-v0"
PROJECT = Path(__file__).parents[3]
GAMES = [
    {"board": "expert"},
    {"program": "bricks", "obs_type": "rgb"},
    {"program": "2048", "obs_type": "rgb"},
    *({"program": name} for name in ("bricks", "snake", "simon", "2048", "blocks", "caves")),
]


def play(env, steps):
    """Return what some seeded random steps give, through the ends of games."""
    random, seen = np.random.default_rng(1), []
    for _ in range(steps):
        seen.append(env.step(random.integers(env.action_space.n)))
        assert seen[-1][0] in env.observation_space
        if any(seen[-1][2:4]):
            seen.append(env.reset())
    return tuple(seen)


@pytest.mark.parametrize("options", GAMES, ids=str)
def test_check_env_and_snapshots(options):
    with gymnasium.make(GAME, **options).unwrapped as env:
        check_env(env)
        env.reset(seed=5)
        before = env.step(0)
        snapshot = env.snapshot()
        first = play(env, 150)
        env.reset(seed=9)
        assert data_equivalence(env.restore(snapshot), (before[0], before[4]), exact=True)
        assert data_equivalence(play(env, 150), first, exact=True)


@pytest.mark.parametrize("options", GAMES, ids=str)
def test_vector_is_the_same_as_separate_games(options):
    ours = gymnasium.make_vec(GAME, 3, **options)
    theirs = gymnasium.make_vec(GAME, 3, vectorization_mode="sync", **options)
    assert isinstance(ours, minebus.VectorEnv)
    assert data_equivalence(ours.reset(seed=7)[0], theirs.reset(seed=7)[0], exact=True)
    ours.action_space.seed(1)
    for _ in range(60):
        actions = ours.action_space.sample()
        got, wanted = ours.step(actions), theirs.step(actions)
        assert data_equivalence(got[:4], wanted[:4], exact=True)
        assert all(np.array_equal(got[4][key], wanted[4][key]) for key in ("action_mask", "seed", "score"))
    ours.close()
    theirs.close()


def test_neighbouring_seeds_share_no_game():
    envs = gymnasium.make_vec(MINES, 8)
    seeds = [*envs.reset(seed=1)[1]["seed"]]
    for _ in range(99):
        seeds.extend(envs.reset()[1]["seed"])
    assert len(set(seeds)) == 800
    chosen = np.arange(8) == 2
    assert np.array_equal(envs.reset(options={"reset_mask": chosen})[1]["seed"] != seeds[-8:], chosen)
    envs.close()


@pytest.mark.parametrize("seed", [42, -1, 2**63, 2**64 - 1])
def test_a_seed_is_the_game_of_json_lines(seed):
    lines = f'{{"reset":{seed}}}\n{{"moves":[["left",0,0]]}}\n{{"reset":null}}\n'
    output = subprocess.check_output(["minebus", "serve"], input=lines, text=True)
    start, clicked, following = map(json.loads, output.splitlines())
    with minebus.Env() as env:
        assert env.reset(seed=seed)[1]["seed"] == start["seed"]
        assert env.step(0)[0].ravel().tolist() == clicked["observation"]["cells"]
        assert env.reset()[1]["seed"] == following["seed"]


def test_masked_and_bad_actions_change_nothing():
    with minebus.Env(render_mode="ansi") as env:
        env.reset(seed=42)
        cells, _, over, _, info = env.step(0)
        assert not over and not info["action_mask"][0]
        assert np.array_equal(info["action_mask"], cells.ravel() == 0)
        with pytest.raises(minebus.MinebusError, match="there is no action -1"):
            env.step(-1)
        assert np.array_equal(env.step(0)[0], cells)
        assert env.render().count("#") == env.action_masks().sum()


def test_a_limit_truncates():
    with minebus.Env(program="bricks", max_moves=2) as env:
        env.reset()
        assert [env.step(0)[2:4] for _ in range(2)] == [(False, False), (False, True)]
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)


def test_a_referee_may_refuse_but_not_fail(tmp_path):
    referee = tmp_path / "referee.lua"
    referee.write_text("""return {
      moves = { a = function() refuse("no") end, b = function() error("broken") end },
      observe = function() return 1 end, result = function() return {} end }""")
    with minebus.Env(referee=referee) as env:
        env.reset()
        assert env.step(0)[:4] == (1, 0, False, False)
        with pytest.raises(minebus.MinebusError, match="the referee has failed.*broken"):
            env.step(1)


@pytest.mark.parametrize("options", [{}, {"program": "2048"}], ids=str)
def test_recordings_replay(tmp_path, options):
    with minebus.Env(record=tmp_path, **options) as env:
        env.reset(seed=3)
        games = 1 + sum(len(step) == 2 for step in play(env, 20))
    assert len(list(tmp_path.iterdir())) == games
    for recording in tmp_path.iterdir():
        subprocess.run(["minebus", "replay", "--verify", recording], check=True)


def test_failures_to_start(capfd):
    with pytest.raises(minebus.MinebusError, match="cannot start no-such-minebus"):
        minebus.Env(command="no-such-minebus")
    with pytest.raises(minebus.MinebusError, match="status"):
        minebus.Env(obs_type="rgb")
    assert "no display with pixels" in capfd.readouterr().err


def test_observations():
    view = {"on": True, "name": "é", "raw": {"base64": "gA=="}, "rows": [[1], [2, 3]], "none": []}
    space = infer_space(view)
    seen = convert(view, space)
    assert seen in space and set(seen) == set(view) - {"none"}
    assert (seen["name"].tolist(), seen["raw"].tolist(), seen["rows"][1].tolist()) == ([195, 169], [128], [2, 3])
    assert convert([], space) in space
    assert convert(view["rows"], spaces.Box(0, 9, (3, 2))).tolist() == [[1, 0], [2, 3], [0, 0]]
    with pytest.raises(ValueError, match="does not fit"):
        convert([1, 2, 3], spaces.Box(0, 9, (2,)))


def test_the_manuals_example_learns():
    example = re.search(r"```python file=learn.py\n(.*?)```", (PROJECT / "docs/bots.md").read_text(), re.DOTALL)
    output = subprocess.check_output([sys.executable, "-c", example[1]], cwd=PROJECT / "scripts/python", text=True)
    random, learned = map(float, re.findall(r"([\d.]+)%", output))
    assert learned > random + 20
