package wire

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

const (
	answerTime = 10 * time.Second
	// mostEmptyAnswers bounds those in a row, which no game counts as moves.
	mostEmptyAnswers = 100
	// After so many games in a row a player is given up, or it would waste hours.
	mostHangs, mostSilentStarts = 3, 20
)

// A Player is a program that plays game after game. After a failure it is started afresh.
type Player struct {
	path     string
	words    []string
	patience time.Duration
	process  *process // nil until it is needed

	hangs, silentStarts int // games in a row that were lost to the clock, or before any answer
	givenUp             error
}

// NewPlayer finds the program of a command, and starts nothing yet. The
// arguments go after the command's own.
func NewPlayer(command string, args []string) (*Player, error) {
	words, err := splitCommand(command)
	if err != nil {
		return nil, err
	}
	path, err := exec.LookPath(words[0])
	if cause, ok := errors.AsType[*exec.Error](err); ok {
		return nil, fmt.Errorf("cannot start %s: %w", words[0], cause.Err)
	}
	return &Player{path: path, words: append(words, args...), patience: answerTime}, err
}

// Play plays a game to its end.
func (p *Player) Play(g game.Game, options host.Options) error {
	if p.givenUp != nil {
		return p.givenUp
	}
	answered, err := p.attempt(g, options)
	p.hangs = streak(p.hangs, errors.Is(err, errTimeUp))
	p.silentStarts = streak(p.silentStarts, err != nil && !answered)
	switch {
	case p.hangs == mostHangs:
		p.givenUp = fmt.Errorf("not started again, after hanging in %d games in a row", mostHangs)
	case p.silentStarts == mostSilentStarts:
		p.givenUp = fmt.Errorf("not started again, after failing before its first answer in %d games in a row", mostSilentStarts)
	case p.hangs == 1 && options.Stage == nil:
		// The report is far off, and the next games may hang too.
		options.Print(fmt.Sprintf("%s: %v", strings.Join(p.words, " "), err))
	}
	return err
}

func streak(length int, goesOn bool) int {
	if goesOn {
		return length + 1
	}
	return 0
}

// attempt plays with the running process or a new one, which it ends if it fails.
func (p *Player) attempt(g game.Game, options host.Options) (answered bool, err error) {
	if p.process == nil {
		if p.process, err = startProcess(p.path, p.words, p.patience); err != nil {
			return false, err
		}
	}
	bot := p.process
	before := bot.answers
	err = converse(bot, g, options)
	answered = bot.answers > before
	if err == nil {
		return answered, nil
	}
	bot.kill()
	p.process = nil
	if errors.Is(err, errExited) && before > 0 && !answered {
		return p.attempt(g, options) // it left between games, as it may
	}
	return answered, fmt.Errorf("%w%s", err, bot.stderr.lastLines())
}

// converse sends turns and makes the moves that come back.
func converse(bot *process, g game.Game, options host.Options) error {
	whileWaiting := func() {}
	if options.Stage != nil {
		whileWaiting = options.Stage.Breathe
	}
	firstGame := bot.answers == 0
	for empty := 0; empty < mostEmptyAnswers; {
		over, err := sendTurn(bot, g, whileWaiting)
		if err == nil && over && firstGame {
			// One that answers a game that is over would be a turn behind from now on.
			err = bot.expectSilence(whileWaiting)
		}
		if err != nil {
			return err
		}
		if over {
			bot.stderr.endLine()
			bot.stderr.printLines(options.Print)
			return nil
		}
		moves, err := receiveMoves(bot, whileWaiting)
		if err != nil {
			return err
		}
		bot.stderr.printLines(options.Print)
		if err := makeMoves(g, moves); err != nil {
			return err
		}
		empty = streak(empty, len(moves) == 0)
	}
	return fmt.Errorf("the process answered %d turns in a row with no move, which is the limit", mostEmptyAnswers)
}

func sendTurn(bot *process, g game.Game, whileWaiting func()) (over bool, err error) {
	t, err := turnOf(g)
	if err != nil {
		return false, err
	}
	line, err := encodeLine(t)
	if err != nil {
		return false, err
	}
	return t.Over, bot.send(line, whileWaiting)
}

func receiveMoves(bot *process, whileWaiting func()) ([][]any, error) {
	line, err := bot.receive(whileWaiting)
	if err != nil {
		return nil, err
	}
	answer, err := parseRequest(line)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%w; standard output is for moves alone", err)
	case answer.Reset != nil:
		return nil, errors.New("a bot cannot reset its game; that is for minebus serve")
	}
	return answer.Moves, nil
}

// Close ends the program's input, and then the program.
func (p *Player) Close() {
	if p.process != nil {
		p.process.outsider.Dismiss()
		p.process.kill()
		p.process = nil
	}
}
