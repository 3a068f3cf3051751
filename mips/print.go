package mips

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/mips/internal/java"
)

// notations are the ways in which run --print writes a word.
var notations = map[string]func(uint32) string{
	"hex":   func(word uint32) string { return fmt.Sprintf("0x%08x", word) },
	"dec":   func(word uint32) string { return strconv.Itoa(int(int32(word))) },
	"float": func(word uint32) string { return java.FormatFloat(float64(math.Float32frombits(word)), 32) },
	"ascii": func(word uint32) string { return fmt.Sprintf("%+q", binary.LittleEndian.AppendUint32(nil, word)) },
}

// A printout is the registers and the memory to print after a run.
type printout struct {
	machine  *core.Machine
	notation func(uint32) string
	items    []printItem
}

// A printItem is a register or, if it has a count, that many words of memory.
type printItem struct {
	name           string
	address, count uint32
}

// newPrintout checks the requests, so that a slip does not cost a whole run.
func newPrintout(machine *core.Machine, requests []string, notation string) (p *printout, err error) {
	p = &printout{machine: machine}
	if p.notation, err = choose("notation", notation, notations); err != nil {
		return nil, fmt.Errorf("--print-as: %w", err)
	}
	for _, request := range requests {
		item, err := p.parse(strings.TrimSpace(request))
		if err != nil {
			return nil, fmt.Errorf("--print %s: %w", request, err)
		}
		p.items = append(p.items, item)
	}
	return p, nil
}

func (p *printout) parse(request string) (printItem, error) {
	const mostWords = 1 << 20
	if request == "" {
		return printItem{}, errors.New("give a register, a label or an address; the shell needs quotes around '$t0'")
	}
	if p.namesRegister(request) {
		_, err := core.ReadRegister(p.machine.Processor(), request)
		return printItem{name: request}, err
	}
	place, count, counted := strings.Cut(request, ":")
	place, lastPlace, ranged := strings.Cut(place, "-")
	first, err := p.address(place)
	if err != nil {
		return printItem{}, err
	}
	words := int64(1)
	switch {
	case counted && ranged:
		return printItem{}, errors.New("give a range or a count, not both")
	case counted:
		words, _ = strconv.ParseInt(count, 10, 64) // a bad count is out of range
	case ranged:
		last, err := p.address(lastPlace)
		if err != nil {
			return printItem{}, err
		}
		words = (int64(last)-int64(first))>>2 + 1
	}
	if words < 1 || words > mostWords || int64(first)+4*words > 1<<32 {
		return printItem{}, fmt.Errorf("ask for 1 to %d words of memory, as PLACE:COUNT or FIRST-LAST", mostWords)
	}
	return printItem{place, first, uint32(words)}, nil
}

// namesRegister lets a label win over a register without its "$", and a number too.
func (p *printout) namesRegister(request string) bool {
	if _, isLabel := p.machine.Program().Lookup(request); isLabel {
		return false
	}
	_, isRegister := p.machine.Processor().Register(request)
	return request[0] == '$' || isRegister && request[0] > '9'
}

// address reads a number or a label, and what is added to it.
func (p *printout) address(place string) (sum uint32, err error) {
	for term := range strings.SplitSeq(place, "+") {
		number, notNumber := strconv.ParseUint(term, 0, 32)
		value := uint32(number)
		if notNumber != nil {
			if value, err = p.machine.Program().AddressOf(term); err != nil {
				return 0, err
			}
		}
		sum += value
	}
	return sum, nil
}

// write gives each item a line, below whatever the program has printed.
func (p *printout) write(w io.Writer) error {
	if len(p.items) == 0 {
		return nil
	}
	out := bufio.NewWriter(w)
	if printed, _ := p.machine.Console().Output(); len(printed) > 0 && !bytes.HasSuffix(printed, []byte("\n")) {
		fmt.Fprintln(out)
	}
	for _, item := range p.items {
		fmt.Fprint(out, item.name, " =")
		for _, word := range p.read(item) {
			fmt.Fprint(out, " ", p.notation(word))
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

func (p *printout) read(item printItem) []uint32 {
	if item.count == 0 {
		value, _ := p.machine.Processor().Register(item.name) // parse has found it
		return []uint32{value}
	}
	words := make([]uint32, item.count)
	for i := range 4 * item.count { // by bytes, since a label need not be aligned
		words[i/4] |= p.peek(item.address+i) << (8 * (i % 4))
	}
	return words
}

// peek asks the processor for a byte of the text, which is not on the bus.
func (p *printout) peek(address uint32) uint32 {
	if processor, ok := p.machine.Processor().(core.Debuggable); ok && p.inCode(address) {
		word, _, _ := processor.Disassemble(address &^ 3)
		return word >> (8 * (address % 4)) & 0xff
	}
	return p.machine.Bus().Peek(address, 1)
}

func (p *printout) inCode(address uint32) bool {
	return slices.ContainsFunc(p.machine.Program().Segments, func(s core.Segment) bool {
		return s.Code && address-s.Address < uint32(len(s.Bytes))
	})
}
