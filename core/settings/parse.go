package settings

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"minebus/core/text"
)

const keysTable = "keys"

// An entry is one value in the file. Its table is "" or keysTable.
type entry struct {
	table, name string
	value       any
	line        int
}

// parse reads a settings file. One that is not TOML is not used at all; a wrong
// name or value is reported, and the rest still apply.
func (s *Settings) parse(path string, content []byte, schema Schema) {
	s.written, s.Keys = map[string]string{}, Keymap{}
	report := func(line int, err error) {
		s.Problems = append(s.Problems, text.Safe(fmt.Sprintf("%s:%d: %v", filepath.Base(path), line, err)))
	}
	decoded, _ := text.Decode(content)
	entries, err := decodeEntries([]byte(text.Legible(decoded)))
	if err != nil {
		line := 1
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = syntax.Position()
		}
		report(line, fmt.Errorf(`no settings are used: %s (a setting looks like theme = "dark")`, strings.TrimPrefix(err.Error(), "toml: ")))
	}
	for _, e := range entries {
		set := s.setOption
		if e.table == keysTable {
			set = s.bind
		}
		if err := set(schema, e.name, e.value); err != nil {
			report(e.line, err)
		}
	}
}

// decodeEntries returns the values of a TOML document in the order of their lines.
func decodeEntries(document []byte) (entries []entry, err error) {
	var root map[string]any
	if err := toml.Unmarshal(document, &root); err != nil {
		return nil, err
	}
	lines := keyLines(document)
	for name, value := range root {
		bindings, isTable := value.(map[string]any)
		if !isTable || normalize(name) != keysTable {
			entries = append(entries, entry{"", normalize(name), value, lines[name]})
			continue
		}
		for action, keys := range bindings {
			entries = append(entries, entry{keysTable, normalize(action), keys, cmp.Or(lines[name+"."+action], lines[name])})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.line-b.line, cmp.Compare(a.name, b.name)) })
	return entries, nil
}

// keyLines returns the line of each dotted key in a valid document, which decoding does not tell.
func keyLines(document []byte) map[string]int {
	lines, table := map[string]int{}, ""
	var parser unstable.Parser
	for parser.Reset(document); parser.NextExpression(); {
		expression, path := parser.Expression(), table
		if expression.Kind != unstable.KeyValue {
			path = ""
		}
		for key := expression.Key(); key.Next(); path += "." {
			path += string(key.Node().Data)
			lines[path] = parser.Shape(key.Node().Raw).Start.Line
		}
		if expression.Kind != unstable.KeyValue {
			table = path
		}
	}
	return lines
}

func normalize(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }

func (schema Schema) optionNames() (names []string) {
	for _, option := range schema.Options {
		names = append(names, option.Name)
	}
	return names
}

func (s *Settings) setOption(schema Schema, name string, value any) error {
	i := slices.Index(schema.optionNames(), name)
	word, isText := value.(string)
	switch {
	case i < 0 && slices.Contains(schema.Actions, name):
		return fmt.Errorf("%s is an action, so it belongs below [%s]", name, keysTable)
	case i < 0:
		return fmt.Errorf("%q is not a setting%s", name, text.Hint(name, append(schema.optionNames(), keysTable)))
	case !isText:
		return fmt.Errorf("%s takes a word in quotes", name)
	}
	word = strings.ToLower(strings.TrimSpace(word))
	if err := schema.Options[i].Check(word); err != nil {
		return err
	}
	s.written[name] = word
	return nil
}

func (s *Settings) bind(schema Schema, action string, value any) error {
	switch {
	case slices.Contains(schema.optionNames(), action):
		return fmt.Errorf("%s is not an action, so it belongs above [%s]", action, keysTable)
	case !slices.Contains(schema.Actions, action):
		return fmt.Errorf("%q is not an action%s", action, text.Hint(action, schema.Actions))
	}
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	var keys []string
	for _, item := range list {
		written, isText := item.(string)
		if !isText {
			return fmt.Errorf(`%s takes a key in quotes, or a list such as ["x", "space"]`, action)
		}
		key, err := KeyName(written)
		if err != nil {
			return err
		}
		if other := s.Keys.owner(key); other != "" {
			return fmt.Errorf("%q is already bound to %s", written, other)
		}
		keys = append(keys, key)
	}
	s.Keys[action] = keys
	return nil
}
