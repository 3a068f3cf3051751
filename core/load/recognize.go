package load

import (
	"regexp"
	"slices"

	"minebus/core"
)

// A Recognizer tells from trial runs which device a program was written for. It
// is asked before every run that names no device, so it must give up quickly.
type Recognizer func(Trial) Guess

// A Guess is what a Recognizer has found. The zero value is nothing.
type Guess struct {
	// Device is written as for --device.
	Device string
	// Sure lets play attach the device unasked.
	Sure bool
}

// A Trial runs a program where it has no effect: without files, and with only
// the devices that every machine has.
type Trial struct {
	catalogue *Catalogue
	config    core.Config
}

// Run lends a function a new machine. If there can be none, the real run will say why.
func (t Trial) Run(try func(*core.Machine)) {
	if m, err := t.catalogue.NewMachine(t.config); err == nil {
		if user, ok := m.Processor().(core.FileUser); ok {
			user.SetQuota(core.Quota{PrintedMiB: 1}) // or a program that prints without end would stall it
		}
		try(m)
		_ = m.Close() // it has no files
	}
}

// Mentions reports whether the program's source has a match, in a name or a comment.
func (t Trial) Mentions(pattern string) bool {
	words := regexp.MustCompile(pattern)
	return slices.ContainsFunc(t.config.Program.Sources, func(source core.Source) bool { return words.MatchString(source.Text) })
}

// Recognize guesses which device a program lacks, unless any has been asked for.
func (c *Catalogue) Recognize(config core.Config) (best Guess) {
	standard := c.StandardDevices()
	unasked := func(a, b core.DeviceSpec) bool { return a.Name == b.Name && a.Yields == b.Yields && a.Options == nil }
	if !slices.EqualFunc(config.Devices, standard, unasked) {
		return best
	}
	bare := slices.DeleteFunc(standard, func(spec core.DeviceSpec) bool { return spec.Yields })
	// One seed for all trials gives a program the same answer every time.
	trial := Trial{c, core.Config{Program: config.Program, Args: config.Args, Devices: bare}.WithSeed(1)}
	for _, recognize := range c.Recognizers {
		if guess := recognize(trial); guess.Sure {
			return guess
		} else if best.Device == "" {
			best = guess
		}
	}
	return best
}

// Hint returns a line that names the flag to try, or "" for no guess.
func (g Guess) Hint() string {
	if g.Device == "" {
		return ""
	}
	return "this program seems to need a device: try --device " + g.Device
}

// recognize attaches the device that a program is sure to need, if it is for a
// person. Otherwise it only says which to try.
func (l *Loaded) recognize() {
	guess := l.catalogue.Recognize(l.Config)
	if guess.Device == "" {
		return
	}
	if !l.Options.ForPerson {
		l.Warnings += "minebus: " + guess.Hint() + "\n"
		return
	}
	note := guess.Hint()
	if spec, err := l.catalogue.ParseDevice(guess.Device); guess.Sure && err == nil {
		note = "Recognised " + guess.Device + "; --device NAME overrides that"
		l.Config.Devices = append(l.Config.Devices, spec)
	}
	l.DeviceNotes = append(l.DeviceNotes, note)
}
