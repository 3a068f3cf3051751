//go:build unix

package wire

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// A race is won by two moves "go".
type race struct {
	game.Game
	steps int
	view  string
}

func (r *race) Observe() (any, error) { return r.view, nil }
func (r *race) Result() game.Result   { return game.Result{Over: r.steps == 2, Won: r.steps == 2} }

func (r *race) Move(name string, _ []any) error {
	if name != "go" {
		return errors.New("no such move")
	}
	r.steps++
	return nil
}

const (
	step     = `echo '{"moves":[["go"]]}'; `
	wholeRun = `read t || exit; ` + step + `read t; ` + step + `read t; `
)

func shellPlayer(t *testing.T, script string) *Player {
	p, err := NewPlayer("sh -c", []string{script})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func play(p *Player, r *race) error { return p.Play(r, host.Options{Print: func(string) {}}) }

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestAFailureLosesOneGame(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"crash":        {`echo oops >&2; exit 3`, "(exit status 3)\nits standard error ends:\n  oops"},
		"signal":       {`kill -9 $$`, "signal: killed"},
		"exit":         {`read t; ` + step, "exited before the game was over"},
		"long line":    {`cat /dev/zero`, "longer than 1 MiB"},
		"error flood":  {`yes >&2`, "1 MiB to standard error"},
		"not JSON":     {`echo hello; cat`, "`hello` is not JSON"},
		"no moves":     {`echo '{"moves":["go"]}'; cat`, "not a list of moves"},
		"reset":        {`echo '{"reset":1}'; cat`, "cannot reset"},
		"unknown move": {`echo '{"moves":[["go"],["fly"]]}'; cat`, "move 2 of 2, `[\"fly\"]`: no such move"},
		"empty moves":  {`while read t; do echo '{"moves":[]}'; done`, "100 turns in a row with no move"},
		"endless":      {`yes '{"moves":[["go"]]}'`, "out of turn"},
	} {
		t.Run(name, func(t *testing.T) {
			once := strconv.Quote(filepath.Join(t.TempDir(), "failed"))
			p := shellPlayer(t, "if [ -e "+once+" ]; then "+wholeRun+"else : >"+once+"; "+c.script+"\nfi")
			expectError(t, play(p, &race{}), c.want)
			if err := play(p, &race{}); err != nil {
				t.Errorf("the next game: %v", err)
			}
		})
	}
}

func TestHangsAreGivenUp(t *testing.T) {
	p := shellPlayer(t, "sleep 60")
	p.patience = 3 * round
	expectError(t, play(p, &race{}), "flush")
	expectError(t, play(p, &race{view: strings.Repeat("x", 1<<20)}), "did not read its input")
	expectError(t, play(p, &race{}), "no answer")
	expectError(t, play(p, &race{}), "not started again")
}

func TestOneProcessPlaysManyGames(t *testing.T) {
	p := shellPlayer(t, "while :; do "+wholeRun+"done")
	for games := 1; games <= 3; games++ {
		if err := play(p, &race{}); err != nil || p.process.answers != 2*games {
			t.Fatalf("game %d: %v", games, err)
		}
	}
}

func TestAProcessMayLeaveBetweenGames(t *testing.T) {
	p := shellPlayer(t, wholeRun)
	for range 3 {
		if err := play(p, &race{}); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNothingIsLeftRunning(t *testing.T) {
	starts := []string{"sleep 60"}
	if runtime.GOOS == "linux" {
		starts = append(starts, "setsid sleep 60")
	}
	for _, start := range starts {
		file := filepath.Join(t.TempDir(), "id")
		p := shellPlayer(t, start+" & echo $! >"+strconv.Quote(file)+"; "+wholeRun+"cat")
		if err := play(p, &race{}); err != nil {
			t.Fatal(err)
		}
		p.Close()
		written, _ := os.ReadFile(file)
		id, err := strconv.Atoi(strings.TrimSpace(string(written)))
		if err != nil {
			t.Fatal(err)
		}
		for began := time.Now(); syscall.Kill(id, 0) == nil; time.Sleep(round) {
			if time.Since(began) > 10*time.Second {
				t.Fatalf("%s is still running", start)
			}
		}
	}
}

func TestPartialLineIsPrintedWithItsGame(t *testing.T) {
	// More than a pipe holds, so that the start has been read before the first move.
	p := shellPlayer(t, `printf 'thinking%200000s' . >&2; `+wholeRun+`read t`)
	var printed string
	if err := p.Play(&race{}, host.Options{Print: func(line string) { printed += line }}); err != nil || !strings.HasPrefix(printed, "thinking") {
		t.Errorf("got %.20q, %v", printed, err)
	}
}
