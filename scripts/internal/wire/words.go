package wire

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// splitCommand cuts a command into words by a shell's rules for blanks, quotes
// and backslashes. Nothing is expanded.
func splitCommand(command string) ([]string, error) {
	words, err := splitWords(command, runtime.GOOS)
	if err != nil {
		return nil, fmt.Errorf("the command cannot be split into words: %w", err)
	}
	if len(words) == 0 {
		return nil, errors.New("give a command, as in 'exec:python3 bot.py'")
	}
	for _, operator := range []string{"|", "&", ";", "<", ">"} {
		// Where the operator is quoted, a blank in its place is quoted too, and stays in its word.
		withBlanks, _ := splitWords(strings.ReplaceAll(command, operator, " "), runtime.GOOS)
		if !slices.Equal(withBlanks, replaceInAll(words, operator, " ")) {
			return nil, fmt.Errorf(`no shell runs the command, so %s means nothing: quote it, or use exec:sh -c "..."`, operator)
		}
	}
	return words, nil
}

func splitWords(command, system string) ([]string, error) {
	if system != "windows" {
		return shellquote.Split(command)
	}
	// A backslash separates folders. NUL, which no command contains, hides it from the splitter.
	words, err := shellquote.Split(strings.ReplaceAll(command, `\`, "\x00"))
	return replaceInAll(words, "\x00", `\`), err
}

func replaceInAll(words []string, from, to string) (replaced []string) {
	for _, word := range words {
		replaced = append(replaced, strings.ReplaceAll(word, from, to))
	}
	return replaced
}
