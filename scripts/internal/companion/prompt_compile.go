package companion

import (
	"strings"

	"minebus/core/text"
	"minebus/scripts/internal/lua51"
)

const promptName = "prompt"

var (
	leadingLocal   = text.Pattern(`^\s*local\s+`)
	looksLikeBlock = text.Pattern(`^\s*(if|for|while|repeat|do|local|return|function\s+\w+)\b|^[\w\s.,\[\]"']+=([^=]|$)`)
)

// compileTyped compiles source as expressions, or else as statements. With
// neither a chunk nor an error, it needs more lines.
func compileTyped(source string) (*lua51.Chunk, error) {
	// The line's end makes an open quote an error, and not a wish for more.
	source = strings.TrimPrefix(source, "=") + "\n"
	chunk, asExpression := lua51.Compile(promptName, "return "+source)
	if asExpression == nil {
		return chunk, nil
	}
	chunk, asStatements := lua51.Compile(promptName, source)
	switch {
	case asStatements == nil:
		return withoutLocal(source, chunk), nil
	case isUnfinished(asStatements) || isUnfinished(asExpression):
		return nil, nil
	case looksLikeBlock().MatchString(source):
		return nil, asStatements
	}
	return nil, asExpression
}

// withoutLocal makes a global of a leading local, which would be gone by the next input.
func withoutLocal(source string, asTyped *lua51.Chunk) *lua51.Chunk {
	if chunk, err := lua51.Compile(promptName, leadingLocal().ReplaceAllString(source, "")); err == nil {
		return chunk
	}
	return asTyped
}

func isUnfinished(err error) bool {
	return strings.HasSuffix(err.Error(), "near the end of the file") && !strings.Contains(err.Error(), "unterminated string")
}
