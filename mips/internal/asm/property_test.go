package asm

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"minebus/core/text"
	"minebus/mips/internal/isa"
)

func TestDisassemblyAssemblesToTheSameWord(t *testing.T) {
	const address = isa.TextBase + 1<<20
	random := rand.New(rand.NewPCG(1, 2))
	for op := isa.Invalid + 1; op < isa.OpCount; op++ {
		fields := op.Fields()
		if slices.Contains(fields, isa.Offset) {
			fields = append(fields, isa.Rs)
		}
		for range 50 {
			word := op.Bits()
			for _, field := range fields {
				word |= field.Place(random.Uint32())
			}
			statement, target := isa.Disassemble(word, address), "0"
			// MARS takes only a label as a target.
			if slices.Contains(fields, isa.Branch) || slices.Contains(fields, isa.Jump) {
				cut := strings.LastIndex(statement, "0x")
				statement, target = statement[:cut]+"target", statement[cut:]
			}
			program, _, err := assemble(fmt.Sprintf(".text %d\n%s\n.text %s\ntarget:", address, statement, target))
			if err != nil {
				t.Fatal(err)
			}
			if got := wordsFrom(program, address); !slices.Equal(got, []string{fmt.Sprintf("%08x", word)}) {
				t.Fatalf("%08x is %q, which assembles to %v", word, statement, got)
			}
		}
	}
}

func FuzzAssemble(f *testing.F) {
	for record := range strings.Lines(testdata(f, "syntax.jsonl")) {
		var c struct{ Source string }
		if err := json.Unmarshal([]byte(record), &c); err != nil {
			f.Fatal(err)
		}
		f.Add(c.Source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		program, warnings, err := assemble(source)
		if message := fmt.Sprint(warnings, err); text.Safe(message) != message {
			t.Fatalf("unsafe message %q", message)
		}
		if err != nil {
			return
		}
		for i := 1; i < len(program.Segments); i++ {
			if end(program.Segments[i-1]) > program.Segments[i].Address {
				t.Fatalf("segment %d overlaps the one before", i)
			}
		}
	})
}
