package lua51

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/lua51/patch"
)

const (
	// MaxSource is the size of the largest Lua source, in bytes.
	MaxSource = 1 << 20
	// MaxScript is the size of the largest script, which may pass MaxSource by
	// what its strings and comments hold. Those cost little to compile.
	MaxScript = 128 << 20
)

// A Chunk is compiled Lua. Many states may run it at once.
type Chunk struct {
	proto   *lua.FunctionProto
	charged func() (*lua.FunctionProto, bool) // This is proto with its charges, made when first needed.
}

// Compile compiles source in the current edition.
func Compile(name, source string) (*Chunk, error) { return Current.Compile(name, source) }

// Compile compiles source. Its errors start with "name:line: ", and are
// a core.LimitError if the source is too long or too deeply nested.
func (edition Edition) Compile(name, source string) (*Chunk, error) {
	if len(source) > MaxSource {
		return nil, core.LimitError(name + ":1: the file is larger than the limit of 1 MiB")
	}
	return edition.compile(name, withoutPreamble(source))
}

// CompileScript is Compile for a source of up to MaxScript bytes.
func CompileScript(name, source string) (*Chunk, error) {
	source = withoutPreamble(source)
	if len(source) > MaxSource && hasTooMuchCode(source) {
		return nil, core.LimitError(name + ":1: the file is larger than the limit of 1 MiB, not counting its strings and comments")
	}
	return Current.compile(name, source)
}

// withoutPreamble drops a byte order mark, and makes a comment of a "#!" line.
func withoutPreamble(source string) string {
	source = strings.TrimPrefix(source, "\ufeff")
	if strings.HasPrefix(source, "#") {
		return "-- " + source
	}
	return source
}

// hasTooMuchCode reports whether a source's tokens pass MaxSource, with each string
// taken as empty. It stops at a bad token, as the parser will.
func hasTooMuchCode(source string) bool {
	scanner, lexer := parse.NewScanner(strings.NewReader(source), ""), &parse.Lexer{}
	for size := 0; size <= MaxSource; {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return false
		}
		if token.Type == parse.TString {
			token.Str = `""`
		}
		size += max(len(token.Str), 1)
	}
	return true
}

func (edition Edition) compile(name, source string) (chunk *Chunk, err error) {
	quirks := edition.quirks()
	block, err := quirks.parse(name, source)
	if err != nil {
		return nil, syntaxError(name, source, err)
	}
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case tooDeep:
			err = core.LimitError(fmt.Sprintf("%s:%d: the code is nested past the limit of %d levels", name, thrown, maxNesting))
		case tooLong:
			err = core.LimitError(fmt.Sprintf("%s:%d: the expression is longer than the limit of %d operators", name, thrown, maxChain))
		default:
			err = fmt.Errorf("%s:1: cannot compile: %v", name, thrown)
		}
	}()
	proto, err := lua.Compile((&rewriter{quirks: quirks}).block(block), name)
	if err != nil {
		if problem := (*lua.CompileError)(nil); errors.As(err, &problem) {
			return nil, fmt.Errorf("%s:%d: %s", name, max(problem.Line, 1), problem.Message)
		}
		return nil, err
	}
	quirks.mendCode(proto)
	link(proto)
	return &Chunk{proto, sync.OnceValues(func() (*lua.FunctionProto, bool) { return patch.AddCharges(proto) })}, nil
}

func (q quirks) parse(name, source string) ([]ast.Stmt, error) {
	if q.reservesGoto {
		return parse.Parse(strings.NewReader(source), name)
	}
	return parseWithGotoNames(name, source)
}

// load makes a chunk into a function that pays this state for its steps.
func (s *State) load(chunk *Chunk) *lua.LFunction {
	if s.meter.CountsEachStep {
		return s.L.NewFunctionFromProto(chunk.proto)
	}
	proto, fits := chunk.charged()
	if !fits {
		return s.L.NewFunction(func(l *lua.LState) int {
			s.Raise(l, core.LimitError(chunk.Name()+" has a loop or branch that is too long; split it into functions"))
			return 0
		})
	}
	return s.L.NewFunctionFromProto(proto)
}

// mendCode makes the corrections that no rewriting of the tree can.
func (q quirks) mendCode(proto *lua.FunctionProto) {
	if !q.dropsBatches {
		mendBatches(proto.Code)
	}
	removeFoldBarriers(proto)
	for _, inner := range proto.FunctionPrototypes {
		q.mendCode(inner)
	}
}

func syntaxError(name, source string, err error) error {
	var problem *parse.Error
	if !errors.As(err, &problem) {
		return fmt.Errorf("%s:1: %w", name, err)
	}
	if stray, found := strayCharacter(source, problem); found {
		return fmt.Errorf("%s:%d: Lua has no use for the character %#U; was the text pasted from a document? Type quotes and spaces again", name, problem.Pos.Line, stray)
	}
	if problem.Pos.Line != parse.EOF {
		hint := map[string]string{"!": `; "not equal" is written ~=`}[problem.Token]
		return fmt.Errorf("%s:%d: %s near '%.40s'%s", name, problem.Pos.Line, problem.Message, problem.Token, hint)
	}
	last := strings.Count(strings.TrimRight(source, "\n"), "\n") + 1
	message := problem.Message
	if open := unclosed(source); open.closer != "" && message == "syntax error" {
		message = fmt.Sprintf("'%s' expected (to close '%s' at line %d)", open.closer, open.word, open.line)
	}
	return fmt.Errorf("%s:%d: %s near the end of the file", name, last, message)
}

// strayCharacter returns the character that the scanner has refused the first
// byte of, if it is one that cannot be told from its looks.
func strayCharacter(source string, problem *parse.Error) (rune, bool) {
	lines := strings.Split(source, "\n")
	line, column := problem.Pos.Line-1, problem.Pos.Column-1
	if problem.Message != "Invalid token" || line < 0 || line >= len(lines) || column < 0 || column >= len(lines[line]) {
		return 0, false
	}
	stray, _ := utf8.DecodeRuneInString(text.Legible(lines[line][column:]))
	return stray, stray < ' ' || stray > '~'
}

type opener struct {
	word, closer string
	line         int
}

// unclosed finds the innermost block or bracket that is open at the end.
func unclosed(source string) opener {
	closers := map[int]opener{
		parse.TFunction: {word: "function", closer: "end"}, parse.TIf: {word: "if", closer: "end"},
		parse.TDo: {word: "do", closer: "end"}, parse.TRepeat: {word: "repeat", closer: "until"},
		'(': {word: "(", closer: ")"}, '{': {word: "{", closer: "}"}, '[': {word: "[", closer: "]"},
	}
	open := []opener{{}}
	scanner, lexer := parse.NewScanner(strings.NewReader(source), ""), &parse.Lexer{}
	for {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type < 0 {
			return open[len(open)-1]
		}
		switch token.Type {
		case parse.TEnd, parse.TUntil, ')', '}', ']':
			open = open[:max(len(open)-1, 1)]
		default:
			if found, ok := closers[token.Type]; ok {
				found.line = token.Pos.Line
				open = append(open, found)
			}
		}
	}
}

// link swaps the rewriter's placeholders for the operators that they stand
// for. As constants these are out of reach of scripts and of setfenv.
func link(proto *lua.FunctionProto) {
	for i, constant := range proto.Constants {
		if name, ok := constant.(lua.LString); ok && operators[string(name)] != nil {
			proto.Constants[i] = &lua.LFunction{IsG: true, GFunction: operators[string(name)]}
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		link(inner)
	}
}
