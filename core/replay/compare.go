package replay

import "minebus/core"

// Compare feeds the events of a recording that is played to another program,
// and returns the first place where what the two show differs, or nil.
func Compare(original *Timeline, edited *core.Machine) *Divergence {
	r, fed := &original.recording, Record(edited, Script, true)
	lineage := r.lineage(len(r.Entries))
	edited.SetJournal(newAnswers(r, lineage))
	last := &Divergence{Entry: "power-on"}
	for _, place := range append(lineage, 0) {
		e, position := &Entry{Kind: Stop, Moment: r.End().Moment}, r.End()
		if place > 0 {
			if e, position = r.entry(place), r.before(place); e.Kind != Delivery {
				continue
			}
		}
		original.Seek(position, core.Never)
		if place == 0 {
			original.GoLive()
			_ = original.Catch(e, core.Never) // it only has to finish what it was doing
		}
		err := fed.Catch(e, core.Never)
		device, difference := differ(original.machine, edited)
		switch {
		case err != nil && (place > 0 || original.machine.Halted() == nil || original.machine.Halted().Err == nil):
			last.Why = err.Error()
			return last
		case difference != "":
			last.Why, last.Parts = difference, []string{device}
			return last
		case place == 0:
			return nil
		}
		if last = (&Divergence{Place: place, Entry: e.String()}); edited.Apply(e.Event) != nil {
			last.Why = "the edited program cannot take it"
			return last
		}
	}
	return nil
}

// answers gives an edited program the recorded answers in turn, so that it
// touches no file either.
type answers struct{ left [][]byte }

func newAnswers(r *Recording, lineage []int) *answers {
	a := &answers{}
	for _, place := range lineage {
		if e := r.entry(place); e.Kind == Answer {
			a.left = append(a.left, e.Answer)
		}
	}
	return a
}

func (*answers) Delivered(core.Event, uint64, uint64) {}

func (a *answers) Outside(func() []byte) (answer []byte) {
	if len(a.left) > 0 {
		answer, a.left = a.left[0], a.left[1:]
	}
	return answer
}
