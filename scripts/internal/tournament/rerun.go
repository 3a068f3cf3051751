package tournament

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core/cli"
	"minebus/core/filewatch"
	"minebus/core/text"
	"minebus/scripts/internal/host"
)

// A saveWatcher follows the files of a tournament for --watch. A nil one follows nothing.
type saveWatcher struct {
	files *filewatch.Watcher
	saved <-chan struct{}
	any   bool
}

func (s *saveWatcher) follow(paths []string) {
	if s != nil {
		s.any = s.files.Add(paths...) || s.any
	}
}

var errNothingToWatch = errors.New("--watch needs a bot, a referee or a program in a file")

// followSources follows what a tournament has read, which may have failed to load.
func (t *tournament) followSources() {
	if t.saves == nil {
		return
	}
	t.saves.follow(append(host.Sources(), t.filesRead()...))
	for _, name := range t.names {
		command, isCommand := strings.CutPrefix(name, execPrefix)
		for word := range strings.FieldsSeq(command) {
			if info, err := os.Stat(word); isCommand && err == nil && info.Mode().IsRegular() {
				t.saves.follow([]string{word})
			}
		}
	}
}

// again loads everything afresh, for the same games.
func (t *tournament) again() (*tournament, error) {
	next := &tournament{options: t.options, catalogue: t.catalogue, names: t.names, args: t.args, saves: t.saves}
	err := next.load()
	next.followSources()
	if t.config.Rate != 0 { // it has got as far as to draw a seed
		next.config.Seed, next.config.Start = t.config.Seed, t.config.Start
	}
	return next, err
}

// rerun plays the tournament after each save, until it is interrupted. The problem,
// unless nil, is why it cannot be played at present.
func (t *tournament) rerun(ctx context.Context, command *cobra.Command, problem error) error {
	for ; ctx.Err() == nil; t, problem = t.again() {
		round, cancel := context.WithCancel(ctx)
		go func(saved <-chan struct{}) {
			defer cancel()
			select {
			case <-saved:
			case <-ctx.Done():
			}
		}(t.saves.saved)
		if problem == nil {
			problem = t.run(round, command)
		}
		if exit, is := errors.AsType[*cli.ExitError](problem); is && exit.Err == nil {
			problem = nil // the report has said it
		}
		if problem != nil {
			fmt.Fprintln(command.ErrOrStderr(), text.Safe(problem.Error()))
		}
		if round.Err() == nil {
			fmt.Fprint(command.ErrOrStderr(), "\nWaiting for the next save; Ctrl+C ends.\n\n")
		}
		<-round.Done()
		if ctx.Err() != nil {
			break
		}
	}
	return &cli.ExitError{Status: cli.StatusInterrupted}
}
