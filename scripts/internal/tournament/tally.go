package tournament

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"time"

	"minebus/core/guard"
	"minebus/core/progress"
	"minebus/core/text"
)

// A tally counts the games that every bot has finished, in flat memory.
type tally struct {
	program, board string
	referee        string // "" for Minesweeper
	daily          string // the date, if every game is on the same board
	limit          int64  // of moves, if a game was cut off
	lookAhead      bool
	seed, games    int64
	took           time.Duration
	scores         []score
	open           map[int64][]result // by game, until every bot has played it
}

type score struct {
	name         string
	wins, errors int64
	// ahead and behind count the games that only it, or only the first bot, won.
	ahead, behind int64
	// higher and lower count the games in which its score differs from the first bot's.
	higher, lower int64
	points, gains sample // its scores, and those less the first bot's
	cutOff        int64
	took          time.Duration
	firstErrors   []failure // with the lowest seeds, one for each message
	stats         map[string]*stat
	unread        []string // the options that it has read in no game
}

type failure struct {
	Seed    int64  `json:"seed"`
	Message string `json:"message"`
}

func (t *tournament) playAll(ctx context.Context, terminal io.Writer) (*tally, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	counts := &tally{program: t.program, referee: t.refereeName(), daily: t.daily(), lookAhead: t.lookAhead, seed: t.config.Seed, open: map[int64][]result{}}
	for _, bot := range t.bots {
		counts.scores = append(counts.scores, score{name: bot.name, stats: map[string]*stat{}, unread: bot.unreadOptions()})
	}
	began, bar := time.Now(), progress.New(terminal, t.games, "games")
	defer bar.Clear()

	reached := map[int64]int64{} // the next turn of each running job, by the job's end
	note := func(j job, r result) {
		if reached[j.To] = r.Turn + 1; r.Turn+1 == j.To {
			delete(reached, j.To)
		}
		t.receive(&r)
		if len(r.Printed) > 0 {
			bar.Above(func() { _, _ = text.SafeWriter(terminal).Write(r.Printed) })
		}
		bar.Warn(r.Warnings)
		if r.Fatal != "" {
			cancel(errors.New(r.Fatal))
		} else if counts.add(r) {
			bar.Add(1)
		}
	}
	pool := guard.Pool[job, result]{Size: t.jobs, Limits: t.limits.Guard(), Answer: note, Died: func(j job, cause error) (job, bool) {
		turn, running := reached[j.To]
		if running {
			note(j, result{Turn: turn, Error: cause.Error()})
		}
		if err := t.saveStores(); err != nil { // for the next worker to read
			cancel(err)
		}
		return job{j.Seed, turn + 1, j.To}, running && turn+1 < j.To
	}}
	err := pool.Run(ctx, func(yield func(job) bool) {
		for j := range t.splitIntoJobs {
			if reached[j.To] = j.From; !yield(j) {
				return
			}
		}
	})
	counts.took = time.Since(began)
	return counts, err
}

// splitIntoJobs cuts the games into jobs, which get smaller so that the workers end together.
func (t *tournament) splitIntoJobs(yield func(job) bool) {
	const largest = 64
	bots, workers := int64(len(t.bots)), int64(cmp.Or(t.jobs, runtime.GOMAXPROCS(0)))
	for from := int64(0); from < t.games; {
		to := from + min(max((t.games-from)/(4*workers), 1), largest)
		if !yield(job{t.config.Seed, from * bots, to * bots}) {
			return
		}
		from = to
	}
}

// add takes a result, and reports whether that completes its game.
func (t *tally) add(r result) bool {
	number := r.Turn / int64(len(t.scores))
	if t.open[number] = append(t.open[number], r); len(t.open[number]) < len(t.scores) {
		return false
	}
	for i, r := range t.open[number] {
		t.scores[i].add(r, t.open[number][0], t.seed+number)
		t.board, t.limit = max(t.board, r.Board), max(t.limit, r.CutOff)
	}
	delete(t.open, number)
	t.games++
	return true
}

func (s *score) add(r, first result, seed int64) {
	const errorsKept = 3
	s.took += r.Took
	s.addStats(r)
	s.unread = slices.DeleteFunc(s.unread, func(name string) bool { return slices.Contains(r.Read, name) })
	switch {
	case r.Won && !first.Won:
		s.ahead++
	case !r.Won && first.Won:
		s.behind++
	}
	switch {
	case r.Score > first.Score:
		s.higher++
	case r.Score < first.Score:
		s.lower++
	}
	s.points.add(r.Score)
	s.gains.add(r.Score - first.Score)
	if r.CutOff > 0 {
		s.cutOff++
	}
	if r.Won {
		s.wins++
	}
	if r.Error == "" {
		return
	}
	s.errors++
	if i := slices.IndexFunc(s.firstErrors, func(f failure) bool { return f.Message == r.Error }); i >= 0 {
		s.firstErrors[i].Seed = min(s.firstErrors[i].Seed, seed)
	} else {
		s.firstErrors = append(s.firstErrors, failure{seed, r.Error})
	}
	slices.SortFunc(s.firstErrors, func(a, b failure) int { return cmp.Compare(a.Seed, b.Seed) })
	s.firstErrors = s.firstErrors[:min(len(s.firstErrors), errorsKept)]
}

// unreadOptions returns none for a bot that has finished no game, and so may not have got to them.
func (t *tally) unreadOptions(s *score) []string {
	if s.errors == t.games {
		return nil
	}
	return s.unread
}

func (t *tally) someBotNeverWorked() bool {
	return slices.ContainsFunc(t.scores, func(s score) bool { return s.errors == t.games })
}
