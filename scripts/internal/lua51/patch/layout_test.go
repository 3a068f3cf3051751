package patch

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestLayout(t *testing.T) {
	var compare func(ours, theirs reflect.Type)
	compare = func(ours, theirs reflect.Type) {
		for field := range ours.Fields() {
			original, found := theirs.FieldByName(field.Name)
			switch {
			case field.Name == "_":
			case !found || original.Offset != field.Offset:
				t.Errorf("%v.%s has moved", theirs, field.Name)
			case field.Name == "reg" || field.Name == "currentFrame" || field.Name == "frame":
				compare(field.Type.Elem(), original.Type.Elem())
			case original.Type != field.Type:
				t.Errorf("%v.%s is now a %v", theirs, field.Name, original.Type)
			}
		}
	}
	compare(reflect.TypeFor[table](), reflect.TypeFor[lua.LTable]())
	compare(reflect.TypeFor[runningThread](), reflect.TypeFor[lua.LState]())
	compare(reflect.TypeFor[debugRecord](), reflect.TypeFor[lua.Debug]())
}

// Without unsafe, no other package can mirror a private field or link to a private name.
func TestNoOtherPackageImportsUnsafe(t *testing.T) {
	module := os.DirFS("../../../..")
	var users []string
	err := fs.WalkDir(module, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, imported := range file.Imports {
			if imported.Path.Value == `"unsafe"` {
				users = append(users, name)
			}
		}
		return nil
	})
	if err != nil || len(users) == 0 {
		t.Fatalf("found %v: %v", users, err)
	}
	for _, name := range users {
		callsWindows := strings.HasSuffix(name, "_windows.go") // Its system calls take raw pointers.
		if path.Dir(name) != "scripts/internal/lua51/patch" && !callsWindows {
			t.Errorf("%s imports unsafe", name)
		}
	}
}
