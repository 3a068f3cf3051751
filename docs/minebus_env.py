"""`minebus serve` with the reset, step and close of a Gymnasium environment.

Run it to measure how many turns a second are played; arguments go to serve.
"""
import json
import subprocess
import sys
import time


class MinebusEnv:
    """A game. The flags are those of serve: MinebusEnv("--board", "expert")."""

    def __init__(self, *flags, command="minebus"):
        self.server = subprocess.Popen([command, "serve", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.score = 0

    def reset(self, *, seed=None, options=None):
        """Return observation and info. Without a seed, the next one is played."""
        turn = self._ask({"reset": seed})
        self.score = turn["score"]
        return turn.pop("observation"), turn

    def step(self, action):
        """Make a move, such as ("left", 2, 3) or "up".

        Return observation, reward, terminated, truncated and info. The reward
        is what the score has gained.
        """
        turn = self._ask({"moves": [[action] if isinstance(action, str) else action]})
        reward, self.score = turn["score"] - self.score, turn["score"]
        truncated = "cut_off" in turn
        return turn.pop("observation"), float(reward), turn["over"] and not truncated, truncated, turn

    def close(self):
        if self.server.returncode is None:
            self.server.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _ask(self, request):
        self.server.stdin.write(_encode(request).encode() + b"\n")
        self.server.stdin.flush()
        line = self.server.stdout.readline()
        if not line:
            raise RuntimeError(f"minebus serve has ended with status {self.server.wait()}")
        answer = json.loads(line.decode())
        if "error" in answer:
            raise ValueError(answer["error"])
        return answer


# NumPy's numbers and arrays have tolist.
_encode = json.JSONEncoder(default=lambda value: value.tolist()).encode


def measure(flags, turns=50_000):
    """Click the first closed cell, over and over."""
    with MinebusEnv(*flags) as env:
        board, _ = env.reset(seed=1)
        began = time.perf_counter()
        for _ in range(turns):
            board, _, over, _, _ = env.step(("left", *divmod(board["cells"].index(0), board["cols"])))
            if over:
                board, _ = env.reset()
        print(f"{turns / (time.perf_counter() - began):.0f} steps a second")


if __name__ == "__main__":
    measure(sys.argv[1:])
