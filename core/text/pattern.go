package text

import (
	"regexp"
	"sync"
)

// Pattern is regexp.MustCompile put off until first use. Compiling every
// package's patterns at start-up would slow each command by a tenth.
func Pattern(source string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
}
