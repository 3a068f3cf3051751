package asm

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"minebus/core"
	"minebus/mips/internal/isa"
)

type files map[string]string

func (f files) assemble(options Options, paths ...string) (*core.Program, Diagnostics, error) {
	folder := fstest.MapFS{}
	for name, content := range f {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	options.Open = func(path string) (io.ReadCloser, error) { return folder.Open(path) }
	return Assemble(paths, options)
}

func assemble(source string) (*core.Program, Diagnostics, error) {
	return files{"a.asm": source}.assemble(Options{}, "a.asm")
}

// wordsFrom returns in hexadecimal the run of words that begins at an address.
func wordsFrom(program *core.Program, address uint32) []string {
	var words []string
	for _, segment := range program.Segments {
		if segment.Address <= address && address < end(segment) {
			for word := range slices.Chunk(segment.Bytes[address-segment.Address:], 4) {
				words = append(words, fmt.Sprintf("%08x", binary.LittleEndian.Uint32(word)))
			}
		}
	}
	return words
}

func testdata(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func wantErrorAt(t *testing.T, err error, line int) {
	t.Helper()
	if list, _ := errors.AsType[Diagnostics](err); len(list) == 0 || list[0].Line != line {
		t.Errorf("want an error at line %d, got %v", line, err)
	}
}

func TestEveryOperandFormEncodesAsInMARS(t *testing.T) {
	source := testdata(t, "encodings.asm")
	program, _, err := assemble(source)
	if err != nil {
		t.Fatal(err)
	}
	if len(program.Origins) != 2234 || len(mnemonics()) != 187 {
		t.Errorf("%d statements of %d mnemonics, want 2234 of 187", len(program.Origins), len(mnemonics()))
	}
	lines, words := strings.Split(source, "\n"), wordsFrom(program, isa.TextBase)
	for _, origin := range program.Origins {
		statement, want, _ := strings.Cut(lines[origin.Line-1], "# ")
		if got := strings.Join(words[(origin.Address-isa.TextBase)/4:][:origin.Size/4], " "); got != want {
			t.Errorf("%s: got %s, want %s", strings.TrimSpace(statement), got, want)
		}
	}
}

func TestRefusesWhatMARSRefuses(t *testing.T) {
	for statement := range strings.Lines(testdata(t, "refused.txt")) {
		t.Run(statement, func(t *testing.T) {
			_, _, err := assemble(".data\nnear: .space 0x8000\nfar: .word 0\n.text\ntop:\n" + statement)
			wantErrorAt(t, err, 6)
		})
	}
}

func TestSyntax(t *testing.T) {
	for record := range strings.Lines(testdata(t, "syntax.jsonl")) {
		var c struct {
			Name, Source string
			Text, Data   []string
			Warns        bool
			RefusedAt    int `json:"refused_at"`
		}
		if err := json.Unmarshal([]byte(record), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, func(t *testing.T) {
			program, warnings, err := assemble(c.Source)
			if c.RefusedAt > 0 {
				wantErrorAt(t, err, c.RefusedAt)
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			text, data := wordsFrom(program, isa.TextBase), wordsFrom(program, isa.DataBase)
			if !slices.Equal(text, c.Text) || !slices.Equal(data, c.Data) {
				t.Errorf("got text %v and data %v, want %v and %v", text, data, c.Text, c.Data)
			}
			// The warning about main is ours alone.
			if want := c.Warns || c.Name == "main-not-first"; want != (len(warnings) > 0) {
				t.Errorf("want a warning: %t; got %v", want, warnings)
			}
		})
	}
}
