package replay

import (
	"maps"

	"minebus/core"
	"minebus/core/text"
)

// Compare feeds the events of a recording that is played to another program,
// and returns the first place where what the two show differs, or nil. The
// edited program reads its own files, and changes none on disk.
func Compare(original *Timeline, edited *core.Machine) *Divergence {
	r, fed := &original.recording, Record(edited, Script, true)
	lineage := r.lineage(len(r.Entries))
	edited.SetJournal(newAnswers(r, lineage))
	keepWritesInMemory(original, edited)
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
		if _, failure := edited.DeviceFailure(); err == nil {
			err = failure // in drawing
		}
		halt := original.machine.Halted()
		switch {
		case err != nil && (place > 0 || halt == nil || halt.Err == nil):
			last.Why = text.FirstLine(err)
			return last
		case difference != "":
			last.Why, last.Parts = difference, []string{device}
			return last
		case place == 0 && halt == nil && edited.Halted() != nil:
			last.Why = "the program has exited"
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

// FileLog returns the files that the program has used since the first call.
func (t *Timeline) FileLog() core.FileLog {
	if user, ok := t.machine.Processor().(core.FileUser); ok {
		return user.LogFiles()
	}
	return nil
}

// keepWritesInMemory also gives the edited program the files that the recorded
// run wrote, as that run found them. On disk, the run itself has changed them.
func keepWritesInMemory(original *Timeline, edited *core.Machine) {
	if user, ok := original.machine.Processor().(core.FileUser); ok {
		user.KeepWritesInMemory(nil) // it goes live after its last entry
	}
	if user, ok := edited.Processor().(core.FileUser); ok {
		saves := maps.Clone(original.FileLog())
		maps.DeleteFunc(saves, func(_ string, file *core.LoggedFile) bool { return !file.Written })
		user.KeepWritesInMemory(saves)
	}
}

// answers gives an edited program the recorded answers in turn, such as the boards
// that were dealt. Only those about files come from the host.
type answers struct{ left [][]byte }

func newAnswers(r *Recording, lineage []int) *answers {
	a := &answers{}
	for _, place := range lineage {
		if e := r.entry(place); e.Kind == Answer && !e.isAboutFile() {
			a.left = append(a.left, e.Answer)
		}
	}
	return a
}

func (*answers) Delivered(core.Event, uint64, uint64) {}

func (a *answers) Outside(ask func() []byte) []byte {
	e := Entry{Answer: ask()}
	if !e.isAboutFile() && len(a.left) > 0 {
		e.Answer, a.left = a.left[0], a.left[1:]
	}
	return e.Answer
}
