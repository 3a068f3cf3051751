package cli

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestAProgramInPlaceOfACommandSuggestsPlay(t *testing.T) {
	c := NewCatalogue()
	c.Shelves = append(c.Shelves, Shelf{Kind: ProgramKind, Extension: ".asm", Files: fstest.MapFS{"snake.asm": {}}})
	for word, want := range map[string]string{"snake": "minebus play snake", "mine.asm": "minebus play mine.asm", "repaly": `"replay"?`} {
		if err := c.refuseUnknownCommand(c.rootCommand(), []string{word}); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%s: %v", word, err)
		}
	}
}
