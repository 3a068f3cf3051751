package tournament

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
)

// A stat sums up one of the numbers that a bot's play returns, over the games that have it.
type stat struct{ all, lost sample }

func (s *score) addStats(r result) {
	for name, value := range r.Stats {
		if s.stats[name] == nil {
			s.stats[name] = &stat{}
		}
		if s.stats[name].all.add(value); !r.Won {
			s.stats[name].lost.add(value)
		}
	}
}

// writeStats writes a table of the means, if any bot has returned numbers.
func (t *tally) writeStats(out io.Writer) {
	if !slices.ContainsFunc(t.scores, func(s score) bool { return len(s.stats) > 0 }) {
		return
	}
	mean := func(s *sample) string {
		if s.count == 0 {
			return "-"
		}
		return strconv.FormatFloat(s.mean(), 'g', 6, 64)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nbot\treturned\tgames\tmean\tmean when lost")
	for _, s := range t.scores {
		for _, name := range slices.Sorted(maps.Keys(s.stats)) {
			stat, oneLine := s.stats[name], strings.Join(strings.Fields(name), " ")
			fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", s.name, oneLine, stat.all.count, mean(&stat.all), mean(&stat.lost))
		}
	}
	_ = table.Flush() // the report is written to memory
}

// statsJSON is the field stats of --json.
func (s *score) statsJSON() map[string]any {
	stats := map[string]any{}
	for name, stat := range s.stats {
		fields := map[string]any{"games": stat.all.count, "mean": stat.all.mean(), "lost_games": stat.lost.count, "lost_mean": nil}
		if stat.lost.count > 0 {
			fields["lost_mean"] = stat.lost.mean()
		}
		stats[name] = fields
	}
	return stats
}
