package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReplacesAndSetAsideKeeps(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	path := filepath.Join(folder, "store")
	want := map[string]string{}
	for _, content := range []string{"first", "second"} {
		for _, version := range []string{"a longer draft", content} {
			if err := Write(path, []byte(version)); err != nil {
				t.Fatal(err)
			}
		}
		aside, err := SetAside(path)
		if err != nil {
			t.Fatal(err)
		}
		want[aside] = content
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
	for path, content := range want {
		if got, _ := os.ReadFile(path); string(got) != content {
			t.Errorf("%s holds %q, want %q", path, got, content)
		}
	}
}
