package debug

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

// An expression gives a signed word from the present state, and changes nothing.
type expression func() int32

var conditionToken = text.Pattern(`'(?:\\.|[^'])+'|[$\pL\pN_.]+|&&|\|\||[=!<>]=|<<|>>|\S`)

// operators are listed from the loosest to the tightest.
var operators = []map[string]func(a, b int32) int32{
	{"||": func(a, b int32) int32 { return truth(a != 0 || b != 0) }},
	{"&&": func(a, b int32) int32 { return truth(a != 0 && b != 0) }},
	{
		"==": func(a, b int32) int32 { return truth(a == b) }, "!=": func(a, b int32) int32 { return truth(a != b) },
		"<": func(a, b int32) int32 { return truth(a < b) }, "<=": func(a, b int32) int32 { return truth(a <= b) },
		">": func(a, b int32) int32 { return truth(a > b) }, ">=": func(a, b int32) int32 { return truth(a >= b) },
	},
	{
		"+": func(a, b int32) int32 { return a + b }, "-": func(a, b int32) int32 { return a - b },
		"|": func(a, b int32) int32 { return a | b }, "^": func(a, b int32) int32 { return a ^ b },
	},
	{
		"/": func(a, b int32) int32 { return a / cmp.Or(b, 1) }, "%": func(a, b int32) int32 { return a % cmp.Or(b, 1) },
		"*": func(a, b int32) int32 { return a * b }, "&": func(a, b int32) int32 { return a & b },
		"<<": func(a, b int32) int32 { return a << uint32(b) }, ">>": func(a, b int32) int32 { return int32(uint32(a) >> uint32(b)) },
	},
}

var memorySizes = map[string]uint32{"byte": 1, "half": 2, "word": 4}

func truth(holds bool) int32 {
	if holds {
		return 1
	}
	return 0
}

// A conditionParser keeps its first error, and parses nothing after that.
type conditionParser struct {
	debugger *Debugger
	tokens   []string
	err      error
	label    string // the last that it names
	varies   bool   // it reads a register or memory
}

// parseCondition reads the condition of a breakpoint.
func (d *Debugger) parseCondition(written string) (holds func() bool, err error) {
	p := &conditionParser{debugger: d, tokens: conditionToken().FindAllString(written, -1)}
	value := p.binary(0)
	switch {
	case p.peek() == "=":
		p.fail(errors.New(`a condition compares with "==", not "="`))
	case p.peek() != "":
		p.fail(fmt.Errorf("the condition has %q where an operator such as == or && should be", p.peek()))
	case p.label != "" && !p.varies:
		p.fail(fmt.Errorf("the condition never changes, since %s is an address: the word there is [%[1]s]", p.label))
	}
	return func() bool { return value() != 0 }, p.err
}

func (p *conditionParser) fail(err error) {
	if p.err == nil && err != nil {
		p.err, p.tokens = err, nil
	}
}

func (p *conditionParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *conditionParser) take() string {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *conditionParser) binary(level int) expression {
	if level == len(operators) {
		return p.operand()
	}
	value := p.binary(level + 1)
	for operators[level][p.peek()] != nil {
		apply := operators[level][p.take()]
		left, right := value, p.binary(level+1)
		value = func() int32 { return apply(left(), right()) }
	}
	return value
}

func (p *conditionParser) operand() expression {
	processor := p.debugger.machine.Processor()
	switch token := p.take(); {
	case token == "":
		p.fail(errors.New("the condition ends where a value should be, such as $t0, 5 or [label]; in a shell, put it in single quotes"))
		return nil
	case token == "-":
		value := p.operand()
		return func() int32 { return -value() }
	case token == "!":
		value := p.operand()
		return func() int32 { return truth(value() == 0) }
	case token == "(":
		return p.closedBy(")")
	case token == "[":
		return p.memory(memorySizes["word"])
	case memorySizes[token] != 0 && p.peek() == "[":
		p.take()
		return p.memory(memorySizes[token])
	case p.namesRegister(token):
		p.varies = true
		_, err := core.ReadRegister(processor, token)
		p.fail(err)
		return func() int32 { value, _ := processor.Register(token); return int32(value) }
	case strings.ContainsAny(token[:1], "=<>&|^*/%+)]"):
		p.fail(fmt.Errorf("the condition has %q where a value should be; in a shell, put it in single quotes", token))
		return nil
	default:
		value, err := p.debugger.Value(token)
		p.fail(err)
		if p.namesLabel(token) {
			p.label = token
		}
		return func() int32 { return int32(value) }
	}
}

func (p *conditionParser) namesLabel(token string) bool {
	_, found := p.debugger.machine.Program().Lookup(token)
	return found
}

// namesRegister lets a label or a number win over a register without its "$".
func (p *conditionParser) namesRegister(token string) bool {
	_, found := p.debugger.machine.Processor().Register(token)
	return !p.namesLabel(token) && (token[0] == '$' || found && token[0] > '9')
}

func (p *conditionParser) closedBy(bracket string) expression {
	value := p.binary(0)
	if closing := p.take(); closing != bracket {
		p.fail(fmt.Errorf("the condition lacks a %q", bracket))
	}
	return value
}

func (p *conditionParser) memory(size uint32) expression {
	p.varies = true
	address, bus := p.closedBy("]"), p.debugger.machine.Bus()
	return func() int32 {
		base := uint32(address())
		if base%size == 0 {
			return int32(bus.Peek(base, int(size)))
		}
		var value uint32
		for i := range size {
			value |= bus.Peek(base+i, 1) << (8 * i)
		}
		return int32(value)
	}
}
