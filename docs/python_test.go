package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// sameGames has bot.py play through serve, and expects the wins of a tournament.
const sameGames = `import json, subprocess
from bot import choose

server = subprocess.Popen(["minebus", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

def ask(**request):
    print(json.dumps(request), file=server.stdin, flush=True)
    return json.loads(server.stdout.readline())

wins = 0
for seed in range(1, 41):
    turn = ask(reset=seed)
    while not turn["over"]:
        turn = ask(moves=choose(turn["observation"]))
    wins += turn["won"]
report = subprocess.check_output(["minebus", "bot", "exec:python3 bot.py", "--seed", "1", "--games", "40", "--json"])
print(wins > 5, wins == json.loads(report)["wins"])

ask(reset=42)
print("cut_off" in ask(moves=[["right", 0, 0]] * 6400), "cut_off" in ask(moves=[["right", 0, 0]] * 6400))
server.communicate()
`

func testPython(t *testing.T, env []string) {
	if exec.CommandContext(t.Context(), "python3", "-c", "").Run() != nil {
		t.Skip("there is no Python")
	}
	t.Parallel()
	folder := t.TempDir()
	source, err := os.ReadFile("bot.py")
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(folder, "bot.py"), string(source))
	for _, block := range fence.FindAllStringSubmatch(pages(t)["bots.md"], -1) {
		if block[2] != "" {
			write(t, filepath.Join(folder, block[2]), block[3])
		}
	}
	write(t, filepath.Join(folder, "same.py"), sameGames)
	converse(t, folder, env, "python3 same.py\nTrue True\nFalse True\n")
	converse(t, folder, env, "minebus bot 'exec:python3 ./first.py' --seed 1 --games 1 --json --record-lost lost && ls lost\n"+
		`..."errors":0,...`+"\nexec-python3-first-py-seed-1...\n")
}
