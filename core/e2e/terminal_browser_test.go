//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestTerminalBrowserOpensSessionsAndComesBack(t *testing.T) {
	t.Parallel()
	device := filepath.Join(t.TempDir(), "idle.lua")
	if err := os.WriteFile(device, []byte(`return { name = "idle", base = 0xffff4000, size = 4 }`), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, flags := range map[string][]string{"plain": nil, "with a Lua device": {"--device", device}} {
		t.Run(name, func(t *testing.T) {
			state, folder := t.TempDir(), t.TempDir()
			s := startWithState(t, state, append(flags, cornerMines...)...)
			s.waitFor("4x4, 3 mines")
			s.send("jjj ")
			s.waitFor("Open Cells: 9")
			s.send("B")
			s.waitFor("Game 1 of")
			s.send("\r")
			s.waitFor("take over")
			s.send("q")
			s.waitFor("Filter:")
			s.send("q")
			s.waitFor("Paused")
			s.waitFor("q quit")
			s.send("B")
			s.waitFor("Game 1 of")
			s.send("\r")
			s.waitFor("take over")
			s.send("\x03")
			if status := s.exitStatus(); status != 0 {
				t.Errorf("Ctrl+C ends with status %d", status)
			}
			files, _ := filepath.Glob(filepath.Join(state, "minebus", "recordings", "*.jsonl"))
			if recording, _ := os.ReadFile(files[0]); !strings.Contains(string(recording), `"stop"`) {
				t.Errorf("the recording was not closed:\n%s", recording)
			}

			command := exec.Command(binary(t), "replay", "--browse")
			command.Env, command.Dir = []string{"XDG_STATE_HOME=" + state}, folder
			s = startInTerminal(t, command)
			s.waitFor("Game 1 of")
			for _, end := range []string{"game1.gif", "game1-2.gif"} {
				s.send("\x05")
				s.waitFor("Export as")
				s.send("\r")
				s.waitFor("Exported to")
				if made, _ := filepath.Glob(filepath.Join(folder, "*"+end)); len(made) != 1 {
					t.Errorf("no export ends in %s", end)
				}
			}
			s.send("\x12")
			s.waitFor("Open Cells: 9")
			s.send("q")
			s.waitFor("Filter:")
			s.send("q")
			s.exitStatus()
		})
	}
}
