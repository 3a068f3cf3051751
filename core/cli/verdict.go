package cli

import (
	"errors"
	"fmt"
	"io"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
	"minebus/core/text"
)

// A verdict is what came of playing a recording headless.
type verdict struct {
	file       string
	program    string // set if the events were fed to another
	game       int    // set if only one was asked for
	player     string
	events     int
	divergence *replay.Divergence
	summary    core.Summary
	isGame     bool

	tornBytes               int64
	sourcesDiffer, unclosed bool
}

// print writes the verdict, and returns how the command ends.
func (v verdict) print(out io.Writer, asJSON bool) error {
	if asJSON {
		if err := text.NewJSONEncoder(out).Encode(v.fields()); err != nil {
			return err
		}
	} else if v.divergence == nil {
		fmt.Fprintln(out, text.Safe(v.String()))
	}
	if v.divergence != nil {
		return &ExitError{StatusFailed, errors.New(v.String())}
	}
	return nil
}

func (v verdict) String() string {
	line := fmt.Sprintf("%s: %s verified", v.file, text.Count(v.events, "event"))
	switch d := v.divergence; {
	case d != nil && v.program == "":
		return fmt.Sprintf("%s: %v", v.file, d)
	case d != nil && d.Place == 0:
		return fmt.Sprintf("%s differs from %s before the first event: %s", v.program, v.file, d.Why)
	case d != nil:
		return fmt.Sprintf("%s differs from %s after event %d, %s: %s", v.program, v.file, d.Place, d.Entry, d.Why)
	case v.program != "":
		line = fmt.Sprintf("%s shows the same as %s for %s", v.program, v.file, text.Count(v.events, "event"))
	}
	if v.game > 0 {
		line += fmt.Sprintf(" to the end of game %d", v.game)
	}
	if v.isGame {
		what := v.summary.Board
		if v.summary.Score != nil {
			what = "score " + games.Points(*v.summary.Score)
		}
		line += fmt.Sprintf("; %s, %s, %.3f s", what, games.Outcome(v.summary), v.summary.Seconds)
	}
	if v.summary.Remark != "" {
		line += ", " + v.summary.Remark
	}
	if v.player != "" {
		line += "; played by " + v.player
	}
	if v.unclosed {
		line += "; the recording was never closed, so its end may be missing"
	}
	return line
}

func (v verdict) fields() map[string]any {
	fields := map[string]any{"file": v.file, "events": v.events, "verified": v.divergence == nil}
	if v.game > 0 {
		fields["game"] = v.game
	}
	if v.player != "" {
		fields["player_name"] = v.player
	}
	if v.tornBytes > 0 {
		fields["torn_bytes"] = v.tornBytes
	}
	if v.unclosed {
		fields["unclosed"] = true
	}
	if v.sourcesDiffer {
		fields["sources_differ"] = true
	}
	if d := v.divergence; d != nil {
		fields["divergence"] = map[string]any{"event": d.Place, "devices": append([]string{}, d.Parts...), "message": v.String()}
	} else if v.isGame {
		fields["board"], fields["result"], fields["seconds"] = v.summary.Board, v.summary.Result, v.summary.Seconds
		if v.summary.Score != nil {
			fields["score"] = *v.summary.Score
		}
		for name, value := range v.summary.Measures {
			fields[name] = value
		}
	}
	return fields
}
