package asm

import (
	"strings"

	"minebus/core"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/mips/internal/dialect"
)

// Language is MIPS assembly, as package source needs to know it.
var Language = source.Language{Extensions: []string{".asm", ".s", ".mips"}, Outline: outline}

// outline reads one source on its own, with no includes and no macros expanded.
func outline(file string) (o source.Outline) {
	a := &assembler{rules: &dialect.Assembly{}, sources: []core.Source{{}}}
	var tokens []token
	for content := range strings.SplitSeq(file, "\n") {
		if !strings.Contains(content, ".") && !strings.Contains(content, "main") {
			continue
		}
		a.line.text, a.report = content, report{muted: true}
		tokens = a.lex(tokens[:0])
		statement := tokens
		if directiveOf(statement) == ".text" {
			statement = statement[1:] // a label may follow on its line
		}
		labels, rest := splitLabels(statement)
		for _, label := range labels {
			o.HasMain = o.HasMain || label.text == "main"
		}
		if len(rest) == 0 {
			continue
		}
		switch strings.ToLower(rest[0].text) {
		case ".include":
			if len(rest) > 1 && rest[1].kind == quoted {
				o.Includes = append(o.Includes, text.Legible(rest[1].text[1:len(rest[1].text)-1]))
			}
		case ".globl", ".global":
			for _, name := range rest[1:] {
				o.Exports = append(o.Exports, name.text)
			}
		case ".ktext":
			o.HasKernel = true
		}
	}
	return o
}
