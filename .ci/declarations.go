// This command prints what the module in the working folder exports, as Go
// declarations with a "-- PATH --" line before each package. .ci/api keeps
// them, because apidiff's own files are large and tied to a version of Go.
package main

import (
	"fmt"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const module = "minebus/"

// A stub is the declarations of one package.
type stub struct {
	imports      map[string]bool
	declarations map[string]string // by name
}

var (
	compiled = map[string]string{} // export data files, by import path
	packages = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })
	stubs    = map[string]stub{}
	// reference matches a name as typeString writes it.
	reference = regexp.MustCompile(`@([\w./-]+)@\.(\w+)`)
	// resultName matches what the compiler calls an unnamed result in some functions.
	resultName = regexp.MustCompile(`#rv\d+ `)
)

func main() {
	list := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		log.Fatal(err)
	}
	for line := range strings.Lines(string(out)) {
		// A folder of tests alone has no file.
		if path, file, found := strings.Cut(strings.TrimSpace(line), " "); found {
			compiled[path] = file
		}
	}
	for path := range compiled {
		if strings.HasPrefix(path, module) && !strings.Contains(path+"/", "/internal/") {
			for _, name := range slices.DeleteFunc(load(path).Scope().Names(), func(name string) bool { return !token.IsExported(name) }) {
				add(path, name)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(stubs)) {
		fmt.Printf("-- %s --\npackage %s\n", strings.TrimPrefix(path, module), load(path).Name())
		for _, imported := range slices.Sorted(maps.Keys(stubs[path].imports)) {
			fmt.Printf("import %q\n", imported)
		}
		for _, name := range slices.Sorted(maps.Keys(stubs[path].declarations)) {
			fmt.Println(stubs[path].declarations[name])
		}
	}
}

func load(path string) *types.Package {
	loaded, err := packages.Import(path)
	if err != nil {
		log.Fatal(err)
	}
	return loaded
}

// add declares a name, and each type of the module that it mentions, exported or not.
func add(path, name string) {
	if _, begun := stubs[path]; !begun {
		stubs[path] = stub{map[string]bool{}, map[string]string{}}
	}
	s := stubs[path]
	if _, added := s.declarations[name]; added {
		return
	}
	s.declarations[name] = "" // a type may mention itself
	s.declarations[name] = reference.ReplaceAllStringFunc(declare(load(path).Scope().Lookup(name)), func(mention string) string {
		parts := reference.FindStringSubmatch(mention)
		owner, mentioned := parts[1], parts[2]
		if strings.HasPrefix(owner, module) {
			add(owner, mentioned)
		}
		if owner == path {
			return mentioned
		}
		s.imports[owner] = true
		return load(owner).Name() + "." + mentioned
	})
}

func typeString(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string { return "@" + p.Path() + "@" })
}

func declare(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return declareConstant(object)
	case *types.Func:
		return declareFunction(object)
	case *types.TypeName:
		return declareType(object.Type())
	}
	return "var " + object.Name() + " " + typeString(object.Type())
}

func declareConstant(c *types.Const) string {
	value := c.Val().ExactString()
	switch {
	case c.Type() == types.Typ[types.UntypedRune]:
		code, _ := constant.Int64Val(c.Val())
		value = strconv.QuoteRune(rune(code))
	case c.Val().Kind() == constant.Float:
		value = fmt.Sprintf("%s.0 / %s", constant.Num(c.Val()), constant.Denom(c.Val()))
	}
	if name := typeString(c.Type()); !strings.HasPrefix(name, "untyped ") {
		return fmt.Sprintf("const %s %s = %s", c.Name(), name, value)
	}
	return fmt.Sprintf("const %s = %s", c.Name(), value)
}

func declareFunction(f *types.Func) string {
	name := f.Name()
	if receiver := f.Signature().Recv(); receiver != nil {
		name = "(" + typeString(receiver.Type()) + ") " + name
	}
	signature := resultName.ReplaceAllString(strings.TrimPrefix(typeString(f.Type()), "func"), "")
	return "func " + name + signature + " { panic(0) }"
}

func declareType(t types.Type) string {
	if alias, ok := t.(*types.Alias); ok {
		return "type " + typeString(alias) + " = " + typeString(alias.Rhs())
	}
	text := "type " + typeString(t) + " " + typeString(withoutPrivateFields(t.Underlying()))
	for method := range t.(*types.Named).Methods() {
		if method.Exported() {
			text += "\n" + declareFunction(method)
		}
	}
	return text
}

// withoutPrivateFields keeps of a struct what other packages can observe, which
// includes whether it can be compared.
func withoutPrivateFields(t types.Type) types.Type {
	whole, ok := t.(*types.Struct)
	if !ok {
		return t
	}
	fields := slices.DeleteFunc(slices.Collect(whole.Fields()), func(f *types.Var) bool { return !f.Exported() && !f.Embedded() })
	if types.Comparable(types.NewStruct(fields, nil)) && !types.Comparable(whole) {
		fields = append(fields, types.NewField(token.NoPos, nil, "_", types.NewSlice(types.Typ[types.Bool]), false))
	}
	return types.NewStruct(fields, nil)
}
