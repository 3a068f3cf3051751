package wire

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
)

// splitCommand cuts a command into words by a shell's rules for blanks, quotes
// and backslashes. Nothing is expanded.
func splitCommand(command string) ([]string, error) {
	var words []string
	var word strings.Builder
	var quote rune
	inWord, escaped := false, false
	for _, c := range command {
		switch {
		case escaped:
			if quote == '"' && !strings.ContainsRune("\"\\$`", c) {
				word.WriteByte('\\')
			}
			word.WriteRune(c)
			escaped = false
		case c == '\\' && quote != '\'' && runtime.GOOS != "windows": // there it separates folders
			escaped, inWord = true, true
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(c)
		case c == '\'' || c == '"':
			quote, inWord = c, true
		case strings.ContainsRune("|&;<>", c):
			return nil, fmt.Errorf(`no shell runs the command, so %c means nothing: quote it, or use exec:sh -c "..."`, c)
		case !strings.ContainsRune(" \t\r\n", c):
			word.WriteRune(c)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if inWord {
		words = append(words, word.String())
	}
	switch {
	case quote != 0:
		return nil, fmt.Errorf("the quote %c is never closed", quote)
	case escaped:
		return nil, errors.New("the command ends in a backslash")
	case len(words) == 0:
		return nil, errors.New("give a command, as in 'exec:python3 bot.py'")
	}
	return words, nil
}
