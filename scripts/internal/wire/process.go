package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"minebus/core/guard"
)

// round is how often a wait lets other things run. Rounds are counted and not
// the time of day, so that a pause or a suspension costs a bot nothing.
const round = 20 * time.Millisecond

var (
	errTimeUp    = errors.New("which is the limit")
	errExited    = errors.New("the process exited")
	errOutOfTurn = errors.New("the process wrote a line out of turn")
)

// A process is a running bot. Goroutines move its streams, so that whatever it
// does with them, the game only ever waits in await.
type process struct {
	outsider *guard.Outsider
	patience time.Duration
	turns    chan []byte
	sent     chan struct{} // a turn has gone into the pipe
	lines    chan received // closed at the end of its output
	stderr   errorOutput
	drained  chan struct{} // closed at the end of its standard error
	answers  int
}

type received struct {
	line []byte
	err  error
}

func startProcess(path string, args []string, patience time.Duration) (*process, error) {
	outsider, err := guard.StartOutsider(path, args)
	if err != nil {
		return nil, err
	}
	p := &process{outsider: outsider, patience: patience,
		turns: make(chan []byte, 1), sent: make(chan struct{}, 1), lines: make(chan received, 1), drained: make(chan struct{})}
	go func() {
		for turn := range p.turns {
			_, _ = outsider.Stdin.Write(turn) // one that has gone is noticed by its output
			p.sent <- struct{}{}
		}
	}()
	go func() {
		defer close(p.lines)
		for reader := newLineReader(outsider.Stdout); ; {
			line, err := reader.next()
			if err != nil && !errors.Is(err, errLongLine) {
				return
			}
			p.lines <- received{bytes.Clone(line), err}
		}
	}()
	go func() {
		defer close(p.drained)
		_, _ = io.Copy(&p.stderr, outsider.Stderr) // an error is its end
	}()
	return p, nil
}

// await waits for a channel, and calls whileWaiting each round.
func await[T any](p *process, from <-chan T, patience time.Duration, whileWaiting func()) (value T, open bool, err error) {
	ticker := time.NewTicker(round)
	defer ticker.Stop()
	for waited := time.Duration(0); waited < patience; waited += round {
		if p.stderr.isFlooded() {
			return value, false, errors.New("the process wrote more than 1 MiB to standard error in one turn, which is the limit")
		}
		select {
		case value, open = <-from:
			return value, open, nil
		case <-ticker.C:
			guard.Beat()
			whileWaiting()
		}
	}
	return value, false, errTimeUp
}

// send writes a turn. Output that is already there cannot be an answer to it.
func (p *process) send(turn []byte, whileWaiting func()) error {
	if p.answers > 0 && len(p.lines) > 0 {
		return outOfTurn(<-p.lines)
	}
	p.turns <- turn
	_, _, err := await(p, p.sent, p.patience, whileWaiting)
	if errors.Is(err, errTimeUp) {
		return fmt.Errorf("the process did not read its input for %v, %w", p.patience, err)
	}
	return err
}

// receive reads an answer.
func (p *process) receive(whileWaiting func()) ([]byte, error) {
	answer, open, err := await(p, p.lines, p.patience, whileWaiting)
	switch {
	case errors.Is(err, errTimeUp) && p.answers == 0:
		return nil, fmt.Errorf("the process gave no answer in %v, %w: does it end each line and flush its output, as with print(..., flush=True)?", p.patience, err)
	case errors.Is(err, errTimeUp):
		return nil, fmt.Errorf("the process gave no answer in %v, %w", p.patience, err)
	case err != nil:
		return nil, err
	case !open:
		return nil, p.whyOutputEnded(whileWaiting)
	}
	p.answers++
	return answer.line, answer.err
}

// expectSilence listens for a moment to a process that has nothing to answer.
func (p *process) expectSilence(whileWaiting func()) error {
	if stray, open, _ := await(p, p.lines, 2*round, whileWaiting); open {
		return outOfTurn(stray)
	}
	return nil
}

func outOfTurn(stray received) error {
	if stray.err != nil {
		return stray.err
	}
	return fmt.Errorf("%w: %s; answer each turn with one line, but not a turn that is over, and print to standard error", errOutOfTurn, excerpt(stray.line))
}

// whyOutputEnded explains the end of the output.
func (p *process) whyOutputEnded(whileWaiting func()) error {
	if _, _, err := await(p, p.outsider.Ended, p.patience, whileWaiting); err != nil {
		return fmt.Errorf("the process closed its standard output and ran on for %v, %w", p.patience, errTimeUp)
	}
	if err := p.outsider.Kill(); err != nil {
		return fmt.Errorf("the process failed (%w)", err)
	}
	return fmt.Errorf("%w before the game was over", errExited)
}

// kill ends the process, and reads what is left of its standard error.
func (p *process) kill() {
	_ = p.outsider.Kill() // the caller has its own reason
	select {
	case <-p.drained:
	case <-time.After(time.Second): // something that escaped holds the pipe
	}
	close(p.turns)
	p.outsider.Stdout.Close()
	p.outsider.Stderr.Close()
	for open := true; open; {
		_, open = <-p.lines // lets the reader end
	}
}
