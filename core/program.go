package core

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"minebus/core/text"
)

// A Program is an assembled image with the sources that it came from. It is
// never changed once built, so machines share it freely. Recordings store it
// as JSON, which makes the field tags part of their format.
type Program struct {
	Name string `json:"name"`
	// BuiltIn is set if the program came with minebus.
	BuiltIn  bool      `json:"built_in,omitempty"`
	Sources  []Source  `json:"sources"`
	Segments []Segment `json:"segments"` // sorted by address, none overlapping
	Entry    uint32    `json:"entry"`
	Symbols  []Symbol  `json:"symbols"` // in order of definition
	Origins  []Origin  `json:"origins"` // sorted by address
	// DelaySlots makes the instruction after a branch run before the branch is taken.
	DelaySlots bool `json:"delay_slots,omitempty"`
	// Dialect names the simulator that the program was written for; "" is the processor's own.
	Dialect string `json:"dialect,omitempty"`
	// Memory names the layout of memory; "" is the default.
	Memory string `json:"memory,omitempty"`
	// Heap, unless 0, is where a dialect has the heap begin.
	Heap uint32 `json:"heap,omitempty"`
	// SelfModifying lets the program read and write its code, and run its data.
	SelfModifying bool `json:"self_modifying,omitempty"`
	// AlwaysLinks makes a conditional call set the return address even when it is not taken.
	AlwaysLinks bool `json:"always_links,omitempty"`
	// StoredPages lists, in order, the pages that the source puts data in, even if
	// only zeros. It is for dumps of memory, and recordings leave it out.
	StoredPages []uint32 `json:"-"`
}

// A Source is one file of a program, as text.Decode returns it. It need not be valid UTF-8.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// storedSource is a Source in JSON, whose strings can hold only UTF-8.
type storedSource struct {
	Name  string `json:"name"`
	Text  string `json:"text"`
	Bytes []byte `json:"text_base64,omitempty"`
}

// MarshalJSON writes a text that is not UTF-8 in base64.
func (s Source) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(s.Text) {
		return marshalUnescaped(storedSource{Name: s.Name, Text: s.Text})
	}
	return marshalUnescaped(storedSource{Name: s.Name, Bytes: []byte(s.Text)})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Source) UnmarshalJSON(written []byte) error {
	var stored storedSource
	err := json.Unmarshal(written, &stored)
	*s = Source{Name: stored.Name, Text: cmp.Or(string(stored.Bytes), stored.Text)}
	return err
}

// A Segment is an unbroken run of the image. Memory between segments is zero.
type Segment struct {
	Address uint32 `json:"address"`
	Bytes   []byte `json:"bytes"`
	Code    bool   `json:"code,omitempty"`
}

// A Symbol is a label.
type Symbol struct {
	Name    string `json:"name"`
	Address uint32 `json:"address"`
}

// A Position is a line, counted from 1, of one of a program's Sources.
type Position struct {
	Source int `json:"source"`
	Line   int `json:"line"`
}

// An Origin says which source line produced Size bytes of instructions.
type Origin struct {
	Address uint32 `json:"address"`
	Size    uint32 `json:"size"`
	Position
	// Via lists the macro calls that led to the line, innermost first.
	Via []Position `json:"via,omitempty"`
}

// Check says what is wrong with a program that was read from a file.
func (p *Program) Check() error {
	for _, origin := range p.Origins {
		for _, at := range append([]Position{origin.Position}, origin.Via...) {
			if at.Source < 0 || at.Source >= len(p.Sources) {
				return fmt.Errorf("the program refers to source %d of %d", at.Source, len(p.Sources))
			}
		}
	}
	return nil
}

// Lookup returns the address of a label.
func (p *Program) Lookup(name string) (uint32, bool) {
	for _, symbol := range p.Symbols {
		if symbol.Name == name {
			return symbol.Address, true
		}
	}
	return 0, false
}

// AddressOf is Lookup with an error that suggests a label.
func (p *Program) AddressOf(label string) (uint32, error) {
	if address, found := p.Lookup(label); found {
		return address, nil
	}
	var names []string
	for _, symbol := range p.Symbols {
		names = append(names, symbol.Name)
	}
	return 0, fmt.Errorf("the program has no label %q%s", label, text.Hint(label, names))
}

// SymbolBefore returns the nearest label at or below an address in the same
// part of memory.
func (p *Program) SymbolBefore(address uint32) (Symbol, bool) {
	const reach = 1 << 22
	var nearest Symbol
	found := false
	for _, symbol := range p.Symbols {
		if symbol.Address <= address && address-symbol.Address < reach && (!found || symbol.Address > nearest.Address) {
			nearest, found = symbol, true
		}
	}
	return nearest, found
}

// Describe names an address by the label before it, if one is near.
func (p *Program) Describe(address uint32) string {
	const near = 1 << 16
	switch symbol, found := p.SymbolBefore(address); {
	case !found || address-symbol.Address >= near:
		return fmt.Sprintf("0x%08x", address)
	case symbol.Address == address:
		return symbol.Name
	default:
		return fmt.Sprintf("%s+%d", symbol.Name, address-symbol.Address)
	}
}

// OriginOf returns the source line of the instruction at an address.
func (p *Program) OriginOf(address uint32) (Origin, bool) {
	i, exact := slices.BinarySearchFunc(p.Origins, address, func(o Origin, address uint32) int {
		return cmp.Compare(o.Address, address)
	})
	if !exact {
		i--
	}
	if i < 0 || address-p.Origins[i].Address >= p.Origins[i].Size {
		return Origin{}, false
	}
	return p.Origins[i], true
}

// Where returns a position as "file:line".
func (p *Program) Where(at Position) string {
	return fmt.Sprintf("%s:%d", p.Sources[at.Source].Name, at.Line)
}

// LineText returns the text of a source line. It scans the file, so callers
// that want many lines should split the source themselves.
func (p *Program) LineText(at Position) string {
	number := 0
	for line := range strings.Lines(p.Sources[at.Source].Text) {
		if number++; number == at.Line {
			return strings.TrimSuffix(line, "\n")
		}
	}
	return ""
}
