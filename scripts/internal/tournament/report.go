package tournament

import (
	"encoding/json"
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

func (t *tally) writeTable(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s on %s, %s from seed %d\n\n", t.program, t.board, text.Count(int(t.games), "game"), t.seed)
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "bot\twins\twon\t95% interval\terrors\tgames/s")
	for i := range t.scores {
		s := &t.scores[i]
		low, high := interval(s.wins, t.games)
		fmt.Fprintf(table, "%s\t%d\t%.2f%%\t%.2f%% to %.2f%%\t%d\t%.0f\n",
			s.name, s.wins, 100*float64(s.wins)/float64(max(t.games, 1)), 100*low, 100*high, s.errors, float64(t.games)/t.seconds(s))
	}
	_ = table.Flush() // a Builder cannot fail
	for i := 1; i < len(t.scores); i++ {
		if i == 1 {
			fmt.Fprintln(&out)
		}
		t.writeComparison(&out, &t.scores[i])
	}
	for _, s := range t.scores {
		for _, f := range s.firstErrors {
			fmt.Fprintf(&out, "\n%s, with --seed %d --games 1:\n  %s\n", s.name, f.Seed, strings.ReplaceAll(f.Message, "\n", "\n  "))
		}
	}
	_, err := io.WriteString(w, text.Safe(out.String()))
	return err
}

func (t *tally) writeComparison(out io.Writer, s *score) {
	lead, margin := s.lead(t.games)
	verdict := "which could be chance"
	if math.Abs(lead) > margin {
		verdict = "a real difference"
	}
	fmt.Fprintf(out, "%s against %s: %+.2f +/- %.2f points, %s (it alone won %d, and lost %d)\n",
		s.name, t.scores[0].name, 100*lead, 100*margin, verdict, s.ahead, s.behind)
}

func (t *tally) writeJSON(w io.Writer) error {
	for i := range t.scores {
		s := &t.scores[i]
		low, high := interval(s.wins, t.games)
		fields := map[string]any{
			"bot": s.name, "program": t.program, "board": t.board, "seed": t.seed, "games": t.games, "wins": s.wins, "errors": s.errors,
			"seconds": t.seconds(s), "interval": []float64{low, high}, "first_errors": append([]failure{}, s.firstErrors...),
		}
		if lead, margin := s.lead(t.games); i > 0 {
			fields["paired"] = map[string]any{"with": t.scores[0].name, "ahead": s.ahead, "behind": s.behind, "lead": lead, "margin": margin}
		}
		if err := json.NewEncoder(w).Encode(fields); err != nil {
			return err
		}
	}
	return nil
}
