package core

// A Device is a piece of hardware on a Machine.
type Device interface {
	// Name is how events, scripts and messages refer to the device.
	Name() string
	// Snapshot returns all that the device remembers. Nothing may change the
	// result afterwards, since it can be restored any number of times.
	Snapshot() any
	// Restore goes back to a result of Snapshot.
	Restore(snapshot any)
	// AppendState appends the bytes that stand for the device in the machine's
	// digest. Recordings hold digests, so the layout can never change.
	AppendState(b []byte) []byte
}

// A Sizer has snapshots that are large enough to count towards the memory that
// checkpoints may take.
type Sizer interface {
	// SnapshotSize estimates the bytes of the snapshot that has just been taken.
	SnapshotSize() int
}

// A Factory makes a device for a machine. Devices listed before it, the
// processor among them, are already there.
type Factory func(m *Machine, spec DeviceSpec) (Device, error)

// A Range is Size bytes of the address space from Base.
type Range struct{ Base, Size uint32 }

// Contains reports whether an address lies in the range.
func (r Range) Contains(address uint32) bool { return address-r.Base < r.Size }

// Overlaps reports whether two ranges share an address.
func (r Range) Overlaps(other Range) bool {
	return r.Size > 0 && other.Size > 0 && (r.Contains(other.Base) || other.Contains(r.Base))
}

// A Claim is what a device takes for itself.
type Claim struct {
	Range
	// Registers are the processor registers that it talks through.
	Registers []string
}

// A Claimer occupies addresses. They stay plain RAM, at full speed, unless the
// device is also a Responder.
type Claimer interface {
	Claim() Claim
}

// A Responder answers loads and stores of 1, 2 or 4 bytes at the addresses that
// it claims. Offsets count from the start of the claim.
type Responder interface {
	Claimer
	Read(offset uint32, size int) uint32
	Write(offset uint32, size int, value uint32)
	// Peek returns what Read would, and changes nothing. It is steady if Read
	// would change nothing either and would keep giving this value until the
	// next event, timer or write. Only then can a loop that polls it be idle.
	Peek(offset uint32, size int) (value uint32, steady bool)
}

// A PartResponder answers only at the start of its claim. The rest is plain RAM.
type PartResponder interface {
	Responder
	// Answered returns for how many bytes it answers, which never changes.
	Answered() uint32
}

// A Receiver takes events.
type Receiver interface {
	// Verbs lists the events that it takes. The machine checks each against it.
	Verbs() []Verb
	// Ready reports whether the program would see an event now. It must change
	// nothing, for playback never asks.
	Ready() bool
	// Deliver acts on an event, or refuses it and changes nothing.
	Deliver(Event) error
}

// A Screener can refuse an event before it is delivered. It is asked when the
// event is sent, and again if the program starts a console read meanwhile.
type Screener interface {
	Screen(Event) error
}

// A Resolver lets Send take requests: each stands for an event that is dropped
// unless it is still wanted when its turn comes. Only the event is recorded.
type Resolver interface {
	// Resolve changes nothing. It returns what is no request as it is, and wanted.
	Resolve(request Event) (event Event, wanted bool)
}

// A Waiter can tell that the program has turned to it for input, which is when
// a script gets its turn.
type Waiter interface {
	WantsInput() bool
}

// A Worker can keep the program waiting for one of its timers. While it is
// busy, a script waits on instead of taking the program for idle.
type Worker interface {
	Busy() bool
}

// A Starter has work to do at power-on and at each reboot.
type Starter interface {
	PowerOn()
}

// A Sleeper is woken by the timers that it sets with Machine.SetTimer.
type Sleeper interface {
	Wake(timer string)
}

// A Drawer has something to show.
type Drawer interface {
	// InUse reports whether the program has used the device. It gets no room on
	// the screen before that.
	InUse() bool
	// Draw paints the device. It must change nothing in the machine.
	Draw(*Canvas)
}

// A ReadMode says how much a console read takes.
type ReadMode int

// The ways to read a console.
const (
	ReadLine      ReadMode = iota // up to and including a newline
	ReadCharacter                 // a line if there is a whole one, else a character
	ReadBytes                     // whatever there is
	ReadLinePart                  // as ReadLine, but what is past the limit stays
)

// The verbs that every Console takes.
const (
	ConsoleSend  = "send"  // adds its one argument to the input
	ConsoleClose = "close" // ends the input
)

// A Console is the text stream that programs print to and read from.
type Console interface {
	Device
	Print(text []byte)
	// Read takes input, at most limit bytes of it in the modes ReadBytes and
	// ReadLinePart. With none to take it blocks the machine and ok is false: try
	// again after the next event. The text is empty only when the input has ended.
	Read(mode ReadMode, limit int) (text string, ok bool)
	// Reading reports whether a read is blocked, and for what.
	Reading() (ReadMode, bool)
	// Output returns the latest of what was printed, and how many bytes came
	// before that. The caller must not change the text, nor use it after the
	// next print or restore.
	Output() (text []byte, dropped uint64)
	// Transcript is like Output, with the input where it was typed.
	Transcript() (text []byte, dropped uint64)
	// Tee has all later output passed to a function too.
	Tee(func(text []byte))
}

// DeviceOf returns a machine's first device of a type, which may be an interface, or nil.
func DeviceOf[T any](m *Machine) (none T) {
	for _, device := range m.devices {
		if found, ok := device.(T); ok {
			return found
		}
	}
	return none
}
