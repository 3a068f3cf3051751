package scripts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

func TestLongExportsRunEveryMove(t *testing.T) {
	want := []string{"]]", "]=]", strings.Repeat("x", lua51.MaxSource)}
	for i := range 40_000 {
		want = append(want, fmt.Sprint("this is the move with the number ", i))
	}
	var moves, script strings.Builder
	for _, text := range want {
		fmt.Fprintf(&moves, "at(%s)\n", host.Quote(text))
	}
	script.WriteString("local at = print\n")
	writeMoves(&script, moves.String())
	chunk, err := lua51.CompileScript("export.lua", script.String())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	state := lua51.New(lua51.Options{Print: func(line string) { got = append(got, line) }})
	defer state.Close()
	if _, err := state.Run(chunk); err != nil || !slices.Equal(got, want) {
		t.Errorf("ran %d of %d moves, or not as written: %v", len(got), len(want), err)
	}
}

func TestAScriptHasALimitOnCode(t *testing.T) {
	_, err := lua51.CompileScript("long.lua", strings.Repeat("f''", lua51.MaxSource/2))
	if err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("got %v", err)
	}
}
