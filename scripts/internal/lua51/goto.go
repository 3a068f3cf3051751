package lua51

import (
	"bufio"
	"reflect"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// beforeStatement are the tokens that a statement can follow.
var beforeStatement = []int{';', ')', ']', '}', parse.TIdent, parse.TGoto, parse.TNumber, parse.TString, parse.TNil, parse.TTrue,
	parse.TFalse, parse.T3Comma, parse.T2Colon, parse.TDo, parse.TThen, parse.TElse, parse.TRepeat, parse.TEnd, parse.TBreak}

// parseWithGotoNames parses a source in which goto is a name, as in Lua 5.1,
// wherever it is not the library's goto statement. The parser sees an alias.
func parseWithGotoNames(name, source string) ([]ast.Stmt, error) {
	ends, texts := gotoNames(source)
	if len(ends) == 0 {
		return parse.Parse(strings.NewReader(source), name)
	}
	alias := "goto_"
	for texts[alias] {
		alias += "_"
	}
	var renamed strings.Builder
	start := 0
	for _, end := range ends {
		renamed.WriteString(source[start:end-len("goto")] + alias)
		start = end
	}
	block, err := parse.Parse(strings.NewReader(renamed.String()+source[start:]), name)
	restoreGoto(reflect.ValueOf(block), alias)
	restoreGoto(reflect.ValueOf(err), alias)
	return block, err
}

// gotoNames returns the offset after each goto that is a name, and the text of every token.
func gotoNames(source string) (ends []int, texts map[string]bool) {
	if !strings.Contains(source, "goto") {
		return nil, nil
	}
	unread := strings.NewReader(source)
	buffer := bufio.NewReader(unread) // The scanner adopts it, so its place can be told.
	scanner, lexer := parse.NewScanner(buffer, ""), &parse.Lexer{}
	texts = map[string]bool{}
	for before, last, end := 0, int(';'), 0; ; {
		token, err := scanner.Scan(lexer)
		isStatement := token.Type == parse.TIdent && slices.Contains(beforeStatement, before)
		if last == parse.TGoto && !isStatement {
			ends = append(ends, end)
		}
		if err != nil || token.Type < 0 {
			return ends, texts
		}
		texts[token.Str] = true
		before, last, end = last, token.Type, len(source)-unread.Len()-buffer.Buffered()
	}
}

func restoreGoto(node reflect.Value, alias string) {
	switch node.Kind() {
	case reflect.String:
		if node.CanSet() && node.String() == alias {
			node.SetString("goto")
		}
	case reflect.Pointer, reflect.Interface:
		restoreGoto(node.Elem(), alias)
	case reflect.Slice:
		for i := range node.Len() {
			restoreGoto(node.Index(i), alias)
		}
	case reflect.Struct:
		for i := range node.NumField() {
			restoreGoto(node.Field(i), alias)
		}
	}
}
