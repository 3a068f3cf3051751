package cpu

import (
	"strings"

	"minebus/core"
	"minebus/mips/internal/java"
)

// The dialogs of MARS are prompts on the console, and the end of the input is
// their Cancel button. These are the statuses that they leave in $a1.
const (
	answered   = 0
	unreadable = -1
	cancelled  = -2
	unanswered = -3
	cutShort   = -4
)

// ask prints the message in $a0 and reads a line. Printing is a stage of its
// own, so that it is not repeated when the read blocks.
func (c *cpu) ask(suffix string) (answer string, outcome int32, problem *exception) {
	if !c.prompted {
		message, problem := c.loadString(c.r[a0])
		if problem != nil {
			return "", 0, problem
		}
		c.prompted = true
		if problem := c.print(strings.TrimRight(string(message), " ") + suffix + " "); problem != nil {
			return "", 0, problem
		}
		return "", 0, stalled
	}
	line, problem := c.read(core.ReadLine, 0)
	c.prompted = problem == blocked
	switch answer = withoutLineEnd(line); {
	case line == "":
		outcome = cancelled
	case answer == "":
		outcome = unanswered
	}
	return answer, outcome, problem
}

func (c *cpu) askToConfirm() *exception {
	const yes, no, cancel = 0, 1, 2
	answer, outcome, problem := c.ask(" [yes/no/cancel]")
	if problem != nil {
		return problem
	}
	switch strings.ToLower(strings.TrimSpace(answer)) {
	case "y", "yes", "0":
		c.r[c.result()] = yes
	case "n", "no", "1":
		c.r[c.result()] = no
	case "c", "cancel", "2":
		c.r[c.result()] = cancel
	default:
		if outcome != cancelled {
			return stalled // asks again
		}
		c.r[c.result()] = cancel
	}
	return nil
}

func (c *cpu) askForInt() *exception {
	answer, outcome, problem := c.ask("")
	if problem != nil {
		return problem
	}
	value, ok := java.ParseInt(answer)
	c.r[c.result()] = uint32(value) * bit(ok)
	c.setOutcome(outcome, ok, unreadable)
	return nil
}

func (c *cpu) askForFloat(double bool) *exception {
	answer, outcome, problem := c.ask("")
	if problem != nil {
		return problem
	}
	value, ok := java.ParseFloat(answer, floatBits(double))
	c.setNumber(f0, double, value)
	c.setOutcome(outcome, ok, unreadable)
	return nil
}

func (c *cpu) askForString() *exception {
	answer, outcome, problem := c.ask("")
	room := int32(c.r[a2])
	if problem == nil && outcome == answered {
		problem = c.storeString(c.r[a1], room, answer+"\n")
	}
	if problem == nil {
		c.setOutcome(outcome, len(answer) < int(room), cutShort)
	}
	return problem
}

func (c *cpu) setOutcome(outcome int32, good bool, otherwise int32) {
	if outcome == answered && !good {
		outcome = otherwise
	}
	c.r[c.result()+1] = uint32(outcome)
}

// tell prints the message in $a0 and a value, as a line.
func (c *cpu) tell(value string) *exception {
	message, problem := c.loadString(c.r[a0])
	if problem != nil {
		return problem
	}
	return c.print(strings.TrimSuffix(string(message)+value, "\n") + "\n")
}

func (c *cpu) tellString() *exception {
	value, problem := c.loadString(c.r[a1])
	if problem != nil {
		return problem
	}
	return c.tell(string(value))
}
