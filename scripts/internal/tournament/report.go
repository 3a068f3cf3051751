package tournament

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"minebus/core/text"
)

// z is how many standard errors cover 95%.
const z = 1.959964

// interval returns Wilson's 95% interval for a share, which holds near 0 and 1 too.
func interval(wins, games int64) (low, high float64) {
	if games == 0 {
		return 0, 1
	}
	n, p := float64(games), float64(wins)/float64(games)
	centre, margin := p+z*z/(2*n), z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))
	return max((centre-margin)/(1+z*z/n), 0), min((centre+margin)/(1+z*z/n), 1)
}

// lead returns by how much a bot wins more often than the first, with a 95%
// margin. Only the games on which they differ add to it, which is why playing
// the same boards needs far fewer games. A lead beyond the margin passes
// McNemar's test, with the correction that few differences need.
func (s *score) lead(games int64) (lead, margin float64) {
	n := float64(max(games, 1))
	lead = float64(s.ahead-s.behind) / n
	return lead, (z*math.Sqrt(float64(s.ahead+s.behind)) + 1) / n
}

// seconds returns a bot's share of the time that the tournament took.
func (t *tally) seconds(s *score) float64 {
	var all time.Duration
	for _, other := range t.scores {
		all += other.took + 1
	}
	return t.took.Seconds() * float64(s.took+1) / float64(all)
}

// hasIntervals reports whether the games are a sample that says something about others.
func (t *tally) hasIntervals() bool { return t.daily == "" && (t.referee == "" || t.games > 1) }

func (t *tally) title() string {
	title := t.program
	if t.board != "" || t.referee == "" {
		title += " on " + t.board
	}
	if t.referee != "" {
		title += " with --referee " + t.referee
	}
	if t.lookAhead {
		title += " with --look-ahead"
	}
	return fmt.Sprintf("%s, %s from seed %d", title, text.Count(int(t.games), "game"), t.seed)
}

// row returns a bot's line of the table.
func (t *tally) row(s *score) string {
	between, speed := "-", float64(t.games)/t.seconds(s)
	if t.referee != "" {
		mean := s.points.mean()
		if t.hasIntervals() {
			between = fmt.Sprintf("%.2f to %.2f", mean-s.points.margin(), mean+s.points.margin())
		}
		return fmt.Sprintf("%s\t%.2f\t%s\t%d\t%d\t%d\t%.1f", s.name, mean, between, s.wins, s.cutOff, s.errors, speed)
	}
	if low, high := interval(s.wins, t.games); t.hasIntervals() {
		between = fmt.Sprintf("%.2f%% to %.2f%%", 100*low, 100*high)
	}
	return fmt.Sprintf("%s\t%d\t%.2f%%\t%s\t%d\t%.0f", s.name, s.wins, 100*float64(s.wins)/float64(max(t.games, 1)), between, s.errors, speed)
}

func (t *tally) writeTable(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n\n", t.title())
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	if t.referee != "" {
		fmt.Fprintln(table, "bot\tscore\t95% interval\twins\tcut off\terrors\tgames/s")
	} else {
		fmt.Fprintln(table, "bot\twins\twon\t95% interval\terrors\tgames/s")
	}
	for i := range t.scores {
		fmt.Fprintln(table, t.row(&t.scores[i]))
	}
	_ = table.Flush() // a Builder cannot fail
	for i := 1; i < len(t.scores); i++ {
		if i == 1 {
			fmt.Fprintln(&out)
		}
		fmt.Fprintf(&out, "%s against %s: %s\n", t.scores[i].name, t.scores[0].name, t.comparison(&t.scores[i]))
	}
	t.writeStats(&out)
	if t.limit > 0 {
		fmt.Fprintf(&out, "\nA game is cut off after %s, and keeps its score; --max-moves changes that.\n", text.Count(int(t.limit), "move"))
	}
	if t.daily != "" {
		fmt.Fprintf(&out, "\nEvery game was on the daily board of %s, so there is no interval; --mode noguess deals a new board for each.\n", t.daily)
	}
	for _, s := range t.scores {
		for _, option := range t.unreadOptions(&s) {
			fmt.Fprintf(&out, "\n%s\n", neverRead(s.name, option))
		}
		for _, f := range s.firstErrors {
			fmt.Fprintf(&out, "\n%s, with --seed %d --games 1:\n  %s\n", s.name, f.Seed, strings.ReplaceAll(f.Message, "\n", "\n  "))
		}
	}
	_, err := io.WriteString(w, text.Safe(out.String()))
	return err
}

// comparison words how a bot has fared against the first.
func (t *tally) comparison(s *score) string {
	// Fewer differences can all fall one way by chance, however alike they are.
	const fewestDifferences = 6
	lead, margin := s.lead(t.games)
	lead, margin = 100*lead, 100*margin
	unit, games, enough := "points", fmt.Sprintf("it alone won %d, and lost %d", s.ahead, s.behind), true
	if t.referee != "" {
		lead, unit, games = s.gains.mean(), "a game", fmt.Sprintf("it scored more in %d, and less in %d", s.higher, s.lower)
		enough = s.higher+s.lower >= fewestDifferences
	}
	if !t.hasIntervals() {
		return fmt.Sprintf("%+.2f %s (%s)", lead, unit, games)
	}
	if t.referee != "" {
		margin = s.gains.margin()
	}
	verdict := "which could be chance"
	if enough && math.Abs(lead) > margin {
		verdict = "a real difference"
	}
	return fmt.Sprintf("%+.2f +/- %.2f %s, %s (%s)", lead, margin, unit, verdict, games)
}

func (t *tally) writeJSON(w io.Writer) error {
	for i := range t.scores {
		s := &t.scores[i]
		low, high := interval(s.wins, t.games)
		fields := map[string]any{
			"bot": s.name, "program": t.program, "board": t.board, "seed": t.seed, "games": t.games, "wins": s.wins, "errors": s.errors,
			"seconds": t.seconds(s), "score": s.points.mean(), "interval": []float64{low, high},
			"first_errors": append([]failure{}, s.firstErrors...),
		}
		if t.lookAhead {
			fields["look_ahead"] = true
		}
		if len(s.stats) > 0 {
			fields["stats"] = s.statsJSON()
		}
		if unread := t.unreadOptions(s); len(unread) > 0 {
			fields["unread_options"] = unread
		}
		if t.daily != "" {
			fields["daily"] = t.daily
		}
		if t.referee != "" {
			fields["referee"], fields["cut_off"] = t.referee, s.cutOff
		}
		if t.referee != "" && t.hasIntervals() {
			fields["score_interval"] = []float64{s.points.mean() - s.points.margin(), s.points.mean() + s.points.margin()}
		}
		if i > 0 {
			fields["paired"] = t.paired(s)
		}
		if err := text.NewJSONEncoder(w).Encode(fields); err != nil {
			return err
		}
	}
	return nil
}

// paired compares a bot with the first: by scores if there is a referee, and otherwise by wins.
func (t *tally) paired(s *score) map[string]any {
	lead, margin := s.lead(t.games)
	fields := map[string]any{"with": t.scores[0].name, "ahead": s.ahead, "behind": s.behind, "lead": lead, "margin": margin}
	if t.referee != "" {
		fields["ahead"], fields["behind"], fields["lead"] = s.higher, s.lower, s.gains.mean()
		fields["margin"] = nil // one score has no spread
		if t.games > 1 {
			fields["margin"] = s.gains.margin()
		}
	}
	return fields
}
