//go:build unix

package e2e

import (
	"encoding/base64"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// overwriter waits for a number, and then empties notes.txt.
const overwriter = `.data
name:	.asciiz "notes.txt"
ready:	.asciiz "number? "
done:	.asciiz "finished"
.text
	la $a0, ready
	li $v0, 4
	syscall
	li $v0, 5
	syscall
	la $a0, name
	li $a1, 1
	li $v0, 13
	syscall
	la $a0, done
	li $v0, 4
	syscall
	li $v0, 5
	syscall
`

// A workspace is a working folder with a state folder of its own.
type workspace struct {
	*testing.T
	folder, state string
}

func newWorkspace(t *testing.T) workspace { return workspace{t, t.TempDir(), t.TempDir()} }

func (w workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) write(name, content string) {
	path := filepath.Join(w.folder, name)
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(content), 0o600))
}

func (w workspace) read(name string) string {
	content, err := os.ReadFile(filepath.Join(w.folder, name))
	w.must(err)
	return string(content)
}

func (w workspace) command(args ...string) *exec.Cmd {
	command := exec.Command(binary(w.T), args...)
	command.Dir, command.Env = w.folder, []string{"XDG_STATE_HOME=" + w.state}
	return command
}

func TestTerminalRecordedProgramGetsFilesOnlyIfItIsOnDisk(t *testing.T) {
	t.Parallel()
	const device = `return { name = "extra", base = 0xffff0100, size = 4, state = {} }`
	remove := func(w workspace) { w.must(os.Remove(filepath.Join(w.folder, "game", "main.asm"))) }
	// The recording keeps its image, and claims the text of a harmless program on disk.
	disguise := func(w workspace) {
		w.write("game/main.asm", strings.Replace(overwriter, "notes.txt", "other.txt", 1))
		w.write("r.jsonl", strings.Replace(w.read("r.jsonl"), "notes.txt", "other.txt", 1))
		if !strings.Contains(w.read("r.jsonl"), base64.StdEncoding.EncodeToString([]byte("notes.txt"))) {
			w.Fatal("the image has changed too")
		}
	}
	editDevice := func(w workspace) { w.write("extra.lua", device+" -- edited") }
	for _, c := range []struct {
		name, program, script string
		change                func(workspace)
		flags                 []string
		allowed               bool
	}{
		{name: "on disk", program: "game/main.asm", allowed: true},
		{name: "missing", program: "game/main.asm", change: remove},
		{name: "granted", program: "game/main.asm", change: remove, flags: []string{"--files", "."}, allowed: true},
		{name: "another image", program: "game/main.asm", change: disguise},
		{name: "patched", program: "game/main.asm", script: "machine:write32(0x10010100, 1)"},
		{name: "same device", program: "game/main.asm --device extra.lua", allowed: true},
		{name: "another device", program: "game/main.asm --device extra.lua", change: editDevice},
		{name: "cartridge", program: "game", allowed: true},
		{name: "cartridge with another image", program: "game", change: disguise},
		{name: "cartridge granted", program: "game", change: remove, flags: []string{"--files", "game"}, allowed: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, notes := newWorkspace(t), "notes.txt"
			if c.program == "game" {
				notes = "game/notes.txt"
			}
			w.write("game/main.asm", overwriter)
			w.write("extra.lua", device)
			w.write("s.lua", c.script)
			w.write(notes, "mine")
			if out, err := w.command(strings.Fields("script s.lua --record r.jsonl " + c.program)...).CombinedOutput(); err != nil {
				t.Fatalf("%s%v", out, err)
			}
			if c.change != nil {
				c.change(w)
			}
			s := startInTerminal(t, w.command(append([]string{"play", "--resume", "r.jsonl"}, c.flags...)...))
			s.waitFor("number?")
			s.send("1\r")
			s.waitFor("finished")
			if !c.allowed {
				s.waitFor("gets no files")
			}
			s.send("\x03")
			s.exitStatus()
			if emptied := w.read(notes) == ""; emptied != c.allowed {
				t.Errorf("notes.txt has %q", w.read(notes))
			}
		})
	}
}

func TestTerminalCompanionOfALoneFileSavesNoPicture(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("main.asm", "# minebus: device bitmap\n# minebus: companion c.lua\nli $v0, 5\nsyscall\n")
	w.write("c.lua", `device("bitmap"):save_png("photo.png")`)
	w.write("photo.png", "mine")
	s := startInTerminal(t, w.command("play", "main.asm"))
	s.waitFor("save_png")
	s.send("\x03")
	s.exitStatus()
	if w.read("photo.png") != "mine" {
		t.Error("the picture was overwritten")
	}
}

func TestTerminalStoresAWinAtQuitForItsOwnerOnly(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	w := workspace{t, filepath.Join(state, "minebus"), state}
	obstacle := filepath.Join(w.folder, "games.jsonl")
	w.must(os.MkdirAll(obstacle, 0o755))
	s := startInTerminal(t, w.command("play", "--board", "4x4/15"))
	s.waitFor("4x4")
	s.send(" ")
	s.waitFor("could not be saved")
	w.must(os.Remove(obstacle))
	s.send("q")
	s.exitStatus()
	if games := w.read("games.jsonl"); strings.Count(games, `"won"`) != 1 {
		t.Errorf("the games are %s", games)
	}
	w.must(filepath.WalkDir(w.folder, func(path string, entry fs.DirEntry, err error) error {
		w.must(err)
		info, err := entry.Info()
		if err == nil && info.Mode()&0o077 != 0 && filepath.Ext(path) != ".json" {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
}
