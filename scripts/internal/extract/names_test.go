package extract

import (
	"os"
	"path/filepath"
	"testing"

	"minebus/core"
)

func TestNamesStayInsideTheFolder(t *testing.T) {
	names := [][2]string{
		{"/home/a/main.asm", "main.asm"},
		{"/home/a/lib/x.inc", "lib/x.inc"},
		{"/home/a/../../up.inc", "up.inc"},
		{`C:\work\MAIN.asm`, "2/MAIN.asm"},
		{"/home/a/.git/config", "_git/config"},
		{"replay.lua", "2/replay.lua"},
		{"lib", "2/lib"},
		{"..", "__"},
		{"a\x1bb", "a_b"},
	}
	program := &core.Program{}
	for _, name := range names {
		program.Sources = append(program.Sources, core.Source{Name: name[0], Text: `.include "/up.inc"`})
	}
	renamed := Rename(core.Config{Program: program}, "replay.lua").Program.Sources
	for i, name := range names {
		if renamed[i].Name != name[1] {
			t.Errorf("%q became %q, want %q", name[0], renamed[i].Name, name[1])
		}
	}
	if got := renamed[1].Text; got != `.include "../up.inc"` {
		t.Errorf("the include became %s", got)
	}
}

func TestWriteFollowsNoLinkOut(t *testing.T) {
	folder, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(folder, "lib")); err != nil {
		t.Skip(err)
	}
	err := Write(folder, []core.Source{{Name: "lib/x.inc"}})
	if written, _ := os.ReadDir(outside); err == nil || len(written) > 0 {
		t.Errorf("wrote %v outside, with the error %v", written, err)
	}
}
