package replay

import "minebus/core"

// journal is the timeline as the machine sees it.
type journal Timeline

func (j *journal) Delivered(event core.Event, count, clock uint64) {
	if t := (*Timeline)(j); !t.applying {
		t.add(Entry{Moment: Moment{count, clock}, Event: event})
	}
}

// Outside dates an answer to when the instruction that asks will have finished.
func (j *journal) Outside(ask func() []byte) []byte {
	t := (*Timeline)(j)
	done := Moment{t.machine.Count() + 1, t.machine.Clock() + 1}
	if len(t.route) > 0 {
		if e := t.recording.entry(t.route[0]); e.Kind == Answer && e.Moment == done {
			t.checkNumber(t.route[0])
			t.pass()
			return e.Answer
		}
	}
	if !t.live && t.at == len(t.recording.Entries) {
		return nil // the recording was cut short before this
	}
	if !t.live || t.seeking || len(t.route) > 0 {
		t.diverge(t.at+1, "the program uses a file, or needs another answer from outside, at a point where it did not")
		return nil
	}
	answer := ask()
	t.add(Entry{Kind: Answer, Moment: done, Answer: answer})
	return answer
}
