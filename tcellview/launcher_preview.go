package tcellview

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
)

// A program runs for previewTime by its own clock, or for previewWork
// instructions. Its process gets previewPatience.
const (
	previewTime     = 600 * time.Millisecond
	previewWork     = 20_000_000
	previewPatience = 10 * time.Second
)

// A previewRequest says what to draw, and for which screen.
type previewRequest struct {
	Program string
	// Recording and Game, if the first is set, ask for the last screen of a stored game instead.
	Recording string
	Game      int
	Size      image.Point
	Look      core.Look
}

// A preview is a program's screen soon after power-on.
type preview struct {
	Name      string // of the program, as the statistics have it
	Cartridge string // its whole path, if it is one
	Rows      [][]core.Cell
	Problem   string // why there are no rows
}

// fetchPreview has another process make a preview, since a cartridge may do anything.
func fetchPreview(ctx context.Context, request previewRequest) (p preview) {
	ctx, cancel := context.WithTimeout(ctx, previewPatience)
	defer cancel()
	question, _ := json.Marshal(request) // it is plain data
	answer, err := guard.Output(ctx, "preview", string(question))
	if ctx.Err() != nil {
		err = errors.New("there is no preview, since it takes too long")
	} else if err == nil {
		err = json.Unmarshal(answer, &p)
	}
	if err != nil {
		p.Problem = err.Error()
	}
	return p
}

// previewCommand is the other end of fetchPreview.
func previewCommand(c *load.Catalogue) *cobra.Command {
	command := &cobra.Command{Use: "preview REQUEST", Hidden: true, Args: cobra.ExactArgs(1)}
	command.RunE = func(_ *cobra.Command, args []string) error {
		var request previewRequest
		if err := json.Unmarshal([]byte(args[0]), &request); err != nil {
			return fmt.Errorf("this command is for minebus menu: %w", err)
		}
		take := previewProgram
		if request.Recording != "" {
			take = previewGame
		}
		made, err := take(c, request)
		if err != nil {
			return err
		}
		return json.NewEncoder(command.OutOrStdout()).Encode(made)
	}
	return command
}

// previewProgram runs a program for a moment.
func previewProgram(c *load.Catalogue, request previewRequest) (preview, error) {
	loaded, err := c.Load(load.Options{Programs: []string{request.Program}, ForPerson: true})
	if err != nil {
		return preview{}, err
	}
	config := loaded.Config
	if err := cli.GuardScripts(config); err != nil {
		return preview{}, err
	}
	// Nobody has chosen to run this program yet, so it gets none of their files.
	config.Files, config.Saves = "", ""
	machine, err := c.NewMachine(config.WithSeed(1))
	if err != nil {
		return preview{}, err
	}
	defer func() { _ = machine.Close() }()
	guard.Watch(true)
	return takePreview(machine, request), nil
}

func takePreview(m *core.Machine, request previewRequest) preview {
	timeline := replay.Record(m, replay.Person, true)
	limit := core.ToClock(m.Ticks(previewTime))
	limit.Work = previewWork
	timeline.Run(limit)
	limit = core.UntilInput(previewWork / 10) // to the end of the frame
	limit.Frame = true
	timeline.Run(limit)
	return previewOf(timeline, request)
}

// previewOf draws a timeline where it stands.
func previewOf(timeline *replay.Timeline, request previewRequest) preview {
	m := timeline.Machine()
	composer := frame.New(session.New(timeline, session.Options{}), request.Look)
	composer.Bare = true
	composer.Arrange(request.Size.X, request.Size.Y+1, nil) // the last row is the status line
	canvas, _ := composer.Draw(frame.Controls{})
	p := preview{Name: m.Program().Name, Cartridge: m.Config().Cartridge, Rows: make([][]core.Cell, max(request.Size.Y, 0))}
	for y := range p.Rows {
		for x := range request.Size.X {
			p.Rows[y] = append(p.Rows[y], canvas.At(x, y))
		}
	}
	return p
}
