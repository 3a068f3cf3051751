package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// sameGames has bot.py play through the wrapper, and expects the wins of a tournament.
const sameGames = `import json, subprocess
from bot import choose
from minebus_env import MinebusEnv

wins = 0
with MinebusEnv() as env:
    for game in range(40):
        board, info = env.reset(seed=None if game else 1)
        while not info["over"]:
            for move in choose(board):
                board, reward, terminated, truncated, info = env.step(move)
                wins += reward
                if terminated:
                    break
report = subprocess.check_output(["minebus", "bot", "exec:python3 bot.py", "--seed", "1", "--games", "40", "--json"])
print(wins > 5, wins == json.loads(report)["wins"])

with MinebusEnv("--board", "4x4/2") as env:
    env.reset(seed=42)
    steps = [env.step(("right", 0, 0))[2:4] for _ in range(1601)]
print(steps[-2:])
`

func testPython(t *testing.T, env []string) {
	if exec.CommandContext(t.Context(), "python3", "-c", "").Run() != nil {
		t.Skip("there is no Python")
	}
	t.Parallel()
	folder := t.TempDir()
	for _, name := range []string{"bot.py", "minebus_env.py"} {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		write(t, filepath.Join(folder, name), string(source))
	}
	for _, block := range fence.FindAllStringSubmatch(pages(t)["languages.md"], -1) {
		if block[2] != "" {
			write(t, filepath.Join(folder, block[2]), block[3])
		}
	}
	write(t, filepath.Join(folder, "same.py"), sameGames)
	converse(t, folder, env, "python3 episode.py\n")
	converse(t, folder, env, "python3 same.py\nTrue True\n[(False, False), (False, True)]\n")
	converse(t, folder, env, "minebus bot 'exec:python3 ./first.py' --seed 1 --games 1 --json --record-lost lost && ls lost\n"+
		`..."errors":0,...`+"\nexec-python3-first-py-seed-1...\n")
}
