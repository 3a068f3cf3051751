package settings

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"minebus/core/text"
)

const keysTable = "keys"

// A parser decodes one statement at a time, so that a mistake costs only its own line.
type parser struct {
	*Settings
	schema Schema
	file   string
	line   int
	table  string
	lines  map[string]int // where each name was set
}

func (s *Settings) parse(path string, content []byte, schema Schema) {
	s.written, s.Keys = map[string]string{}, Keymap{}
	p := parser{Settings: s, schema: schema, file: filepath.Base(path), line: 1, lines: map[string]int{}}
	decoded, _ := text.Decode(content)
	for lines := slices.Collect(strings.Lines(decoded)); len(lines) > 0; {
		statement, length, err := decodeStatement(lines)
		p.report(err)
		if header, found := strings.CutPrefix(strings.TrimSpace(lines[0]), "["); found {
			p.openTable(header)
		} else {
			p.setAll(p.table, statement)
		}
		lines, p.line = lines[length:], p.line+length
	}
}

// decodeStatement decodes the first line, with those that an array goes on over.
func decodeStatement(lines []string) (statement map[string]any, length int, err error) {
	const longest = 40
	mistake := toml.Unmarshal([]byte(lines[0]), &statement)
	if mistake == nil {
		return statement, 1, nil
	}
	for length := 2; length <= min(len(lines), longest) && strings.ContainsAny(lines[0], "[{"); length++ {
		statement = nil
		if err := toml.Unmarshal([]byte(strings.Join(lines[:length], "")), &statement); err == nil {
			return statement, length, nil
		}
	}
	if name, value, found := strings.Cut(lines[0], "="); found && !strings.ContainsAny(value, `"'[{`) {
		value, _, _ = strings.Cut(value, "#")
		return nil, 1, fmt.Errorf("the value needs quotes: %s = %q", strings.TrimSpace(name), strings.TrimSpace(value))
	}
	return nil, 1, errors.New(strings.TrimPrefix(mistake.Error(), "toml: "))
}

func (p *parser) report(err error) {
	if err != nil {
		p.Problems = append(p.Problems, text.Safe(fmt.Sprintf("%s:%d: %v", p.file, p.line, err)))
	}
}

// openTable makes the best of a faulty header, for the sake of the lines below it.
func (p *parser) openTable(header string) {
	header, _, _ = strings.Cut(header, "#")
	name := strings.ToLower(strings.Trim(header, "[]\"' \t"))
	p.table = text.Nearest(name, []string{keysTable})
	if name != keysTable {
		p.report(fmt.Errorf("there is no table [%s]%s", name, text.Hint(name, []string{keysTable})))
	}
}

func (p *parser) setAll(table string, statement map[string]any) {
	for name, value := range statement {
		name = strings.ReplaceAll(strings.ToLower(name), "-", "_")
		if inner, isTable := value.(map[string]any); isTable && table == "" && name == keysTable {
			p.setAll(keysTable, inner)
		} else {
			p.report(p.set(table, name, value))
		}
	}
}

func (p *parser) set(table, name string, value any) error {
	if line, found := p.lines[table+"."+name]; found {
		return fmt.Errorf("%s is already set on line %d", name, line)
	}
	set := p.setOption
	if table == keysTable {
		set = p.bind
	}
	err := set(name, value)
	if err == nil {
		p.lines[table+"."+name] = p.line
	}
	return err
}

func (p *parser) optionNames() (names []string) {
	for _, option := range p.schema.Options {
		names = append(names, option.Name)
	}
	return names
}

func (p *parser) setOption(name string, value any) error {
	i := slices.Index(p.optionNames(), name)
	word, isText := value.(string)
	switch {
	case i < 0 && slices.Contains(p.schema.Actions, name):
		return fmt.Errorf("%s is an action, so it belongs below [%s]", name, keysTable)
	case i < 0:
		return fmt.Errorf("%q is not a setting%s", name, text.Hint(name, p.optionNames()))
	case !isText:
		return fmt.Errorf("%s takes a word in quotes", name)
	}
	word = strings.ToLower(strings.TrimSpace(word))
	if err := p.schema.Options[i].Check(word); err != nil {
		return err
	}
	p.written[name] = word
	return nil
}

func (p *parser) bind(action string, value any) error {
	switch {
	case slices.Contains(p.optionNames(), action):
		return fmt.Errorf("%s is not an action, so it belongs above [%s]", action, keysTable)
	case !slices.Contains(p.schema.Actions, action):
		return fmt.Errorf("%q is not an action%s", action, text.Hint(action, p.schema.Actions))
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
		if other := p.Keys.owner(key); other != "" {
			return fmt.Errorf("%q is already bound to %s", written, other)
		}
		keys = append(keys, key)
	}
	p.Keys[action] = keys
	return nil
}
