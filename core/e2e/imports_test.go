package e2e

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

// mayImport lists, for each area, the others that its code may use.
var mayImport = map[string][]string{
	"main.go":   {"core", "mips", "devices", "scripts", "tcellview", "docs"},
	"core":      {},
	"mips":      {"core"},
	"devices":   {"core"},
	"scripts":   {"core", "devices"},
	"tcellview": {"core"},
	"docs":      {"core", "mips", "devices", "scripts", "tcellview"},
}

func TestImportRules(t *testing.T) {
	for _, breach := range importBreaches(t, os.DirFS("../..")) {
		t.Error(breach)
	}
}

func TestImportRulesFindBreaches(t *testing.T) {
	importing := func(path string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte("package p\nimport " + strconv.Quote(path))}
	}
	got := importBreaches(t, fstest.MapFS{
		"core/cli/a.go":                 importing("minebus/mips/programs"),
		"core/a_test.go":                importing("minebus/mips"),
		"devices/lamp.go":               importing("github.com/gdamore/tcell/v2"),
		"scripts/a.go":                  importing("minebus/devices/console"),
		"tcellview/a.go":                importing("github.com/gdamore/tcell/v2"),
		"tcellview/internal/frame/a.go": importing("github.com/gdamore/tcell/v2"),
		"tools/a.go":                    importing("fmt"),
	})
	want := []string{
		"core/cli/a.go may not import minebus/mips/programs",
		"devices/lamp.go may not import github.com/gdamore/tcell/v2",
		"tcellview/internal/frame/a.go may not import github.com/gdamore/tcell/v2",
		"tools/a.go is outside the areas of the layout",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// importBreaches reads the files themselves, so that those for other systems
// count too, and so that a change to any of them reruns a cached test.
func importBreaches(t *testing.T, root fs.FS) []string {
	t.Helper()
	var breaches []string
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		area, _, _ := strings.Cut(path, "/")
		if _, known := mayImport[area]; !known {
			breaches = append(breaches, path+" is outside the areas of the layout")
		}
		for _, imported := range importsOf(t, root, path) {
			if !allowedImport(path, imported) {
				breaches = append(breaches, path+" may not import "+imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return breaches
}

func importsOf(t *testing.T, root fs.FS, path string) []string {
	t.Helper()
	source, err := fs.ReadFile(root, path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, "\"`"))
	}
	return paths
}

func allowedImport(path, imported string) bool {
	area, file, _ := strings.Cut(path, "/")
	if strings.HasPrefix(imported, "github.com/gdamore/tcell") {
		needsScreen := !strings.Contains(file, "/") || strings.HasPrefix(file, "internal/term/") || strings.HasPrefix(file, "internal/widget/")
		return area == "tcellview" && needsScreen
	}
	if imported == "minebus/core/cli" && area == "core" {
		return false // it is the top of its area
	}
	inside, ours := strings.CutPrefix(imported, "minebus/")
	other, _, _ := strings.Cut(inside, "/")
	return !ours || other == area || slices.Contains(mayImport[area], other)
}
