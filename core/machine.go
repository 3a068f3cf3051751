package core

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"minebus/core/text"
)

// A Machine is a bus with devices on it and a program to run.
type Machine struct {
	config    Config
	factory   Factory
	bus       Bus
	devices   []Device
	processor Processor
	console   Console
	receivers []receiver
	waiters   []Waiter
	blank     *Snapshot // the state before power-on

	state
	schedule
	queue         []queued
	refused       []error
	journal       Journal
	hooks         executeHooks
	registerHooks []*registerHook
	noteHooks     []*func(Note)
	paused        bool
	tries         int // the calls of Try that have not returned
	warnings      []string
	assets        assets
}

// state is the machine's own share of a snapshot.
type state struct {
	count, clock uint64
	wakeAt       uint64 // the processor sleeps until this tick
	pausedAt     uint64 // the count just after the last sleep or look at the time
	frameEndedAt uint64 // the last such count at which the program was BetweenFrames
	sleepsUntil  uint64 // the tick up to which it counts as a program that sleeps
	timers       []timer
	halt         *Halt
	calling      bool  // a routine that a CallEvent has called has not returned
	haltAfter    *Halt // set aside while a routine is called
}

// A Halt is why a machine has stopped for good.
type Halt struct {
	// Status is the exit status that the program asked for.
	Status int
	// Err is nil after a normal exit. It is a LimitError if a limit was reached,
	// and otherwise describes a fault.
	Err error
	// Device names the device whose own error Err is, if any.
	Device string
}

// A LimitError says that one of the console's limits was reached.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// IsLimit reports whether an error is, or wraps, a LimitError.
func IsLimit(err error) bool {
	_, ok := errors.AsType[LimitError](err)
	return ok
}

// New builds a machine and powers it on. The factory makes each device that the
// configuration lists; the processor must come before those that need it.
func New(config Config, factory Factory) (*Machine, error) {
	if config.Rate == 0 {
		config.Rate = DefaultRate
	}
	m := &Machine{config: config, factory: factory}
	m.bus.init()
	for _, asset := range config.Assets {
		m.assets.add(asset)
	}
	for _, spec := range config.Devices {
		device, err := factory(m, spec)
		if err != nil {
			return nil, fmt.Errorf("device %s: %w", spec.Name, err)
		}
		m.devices = append(m.devices, device)
		if processor, ok := device.(Processor); ok && m.processor == nil {
			m.processor = processor
		}
	}
	if m.processor == nil {
		return nil, errors.New("the machine has no processor")
	}
	m.dropYielding()
	if err := m.wire(); err != nil {
		return nil, err
	}
	for _, segment := range config.Program.Segments {
		m.bus.PokeBytes(segment.Address, segment.Bytes)
	}
	m.blank = m.Snapshot()
	m.Check(config.Check)
	m.disturb()
	m.powerOn()
	if !config.Unattended || len(m.queue) > 0 {
		m.Attend()
	}
	return m, nil
}

// dropYielding takes out the default devices that are in another's way, or out
// of the program's reach.
func (m *Machine) dropYielding() {
	var devices []Device
	var specs []DeviceSpec
	for i, spec := range m.config.Devices {
		displaced := spec.Yields && m.checkReach(m.devices[i]) != nil
		for j, other := range m.config.Devices {
			displaced = displaced || spec.Yields && !other.Yields && competes(m.devices[i], m.devices[j])
		}
		if !displaced {
			devices, specs = append(devices, m.devices[i]), append(specs, spec)
		}
	}
	m.devices, m.config.Devices = devices, specs
}

func competes(a, b Device) bool {
	ours, theirs := claimOf(a), claimOf(b)
	sharesRegister := slices.ContainsFunc(ours.Registers, func(name string) bool {
		return slices.Contains(theirs.Registers, name)
	})
	return a.Name() == b.Name() || ours.Overlaps(theirs.Range) || sharesRegister
}

func claimOf(device Device) Claim {
	if claimer, ok := device.(Claimer); ok {
		return claimer.Claim()
	}
	return Claim{}
}

// wire connects each device by the interfaces that it has.
func (m *Machine) wire() error {
	m.receivers = []receiver{newReceiver(Controls, controls{m})}
	for i, device := range m.devices {
		if err := checkPlace(device, m.devices[:i]); err != nil {
			return err
		}
		if err := m.checkReach(device); err != nil {
			return err
		}
		if responder, ok := device.(Responder); ok {
			m.bus.attach(responder)
		}
		if taker, ok := device.(Receiver); ok {
			m.receivers = append(m.receivers, newReceiver(device.Name(), taker))
		}
		if waiter, ok := device.(Waiter); ok {
			m.waiters = append(m.waiters, waiter)
		}
		if console, ok := device.(Console); ok {
			m.console = console
		}
	}
	return nil
}

func checkPlace(device Device, others []Device) error {
	if device.Name() == Controls {
		return fmt.Errorf("a device cannot be named %q", Controls)
	}
	ours := claimOf(device)
	for _, other := range others {
		if other.Name() == device.Name() {
			return fmt.Errorf("two devices are named %q", device.Name())
		}
		if theirs := claimOf(other); ours.Overlaps(theirs.Range) {
			return fmt.Errorf("devices %s (0x%08x to 0x%08x) and %s (0x%08x to 0x%08x) overlap",
				other.Name(), theirs.Base, theirs.Base+theirs.Size-1, device.Name(), ours.Base, ours.Base+ours.Size-1)
		}
	}
	return nil
}

// checkReach refuses a device that the program could never get at.
func (m *Machine) checkReach(device Device) error {
	claim := claimOf(device)
	if mapper, ok := m.processor.(Mapper); ok && claim.Size > 0 {
		if err := mapper.CheckAddress(claim.Base); err != nil {
			return fmt.Errorf("device %s: %w", device.Name(), err)
		}
	}
	return nil
}

func (m *Machine) powerOn() {
	for _, device := range m.devices {
		if starter, ok := device.(Starter); ok {
			starter.PowerOn()
		}
	}
	for i := range m.queue {
		m.queue[i].fromBoot = true
	}
}

// Attend prepares an unattended machine for events on any device.
func (m *Machine) Attend() {
	if sensor, ok := m.processor.(PollSensor); ok {
		sensor.SensePolls()
	}
	m.disturb()
}

// Close releases what the devices hold of the host, such as open files.
func (m *Machine) Close() error {
	var err error
	for _, device := range m.devices {
		if closer, ok := device.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	return err
}

// Config returns the configuration, with the devices that were attached and the
// seed of the latest boot.
func (m *Machine) Config() Config { return m.config }

// Program returns the program that the machine runs.
func (m *Machine) Program() *Program { return m.config.Program }

// Bus returns the address space.
func (m *Machine) Bus() *Bus { return &m.bus }

// Processor returns the device that executes the program.
func (m *Machine) Processor() Processor { return m.processor }

// Console returns the console, or nil if there is none.
func (m *Machine) Console() Console { return m.console }

// Devices returns the devices in the order of the configuration.
func (m *Machine) Devices() []Device { return m.devices }

// Device finds a device by name.
func (m *Machine) Device(name string) (Device, error) {
	var names []string
	for _, device := range m.devices {
		if device.Name() == name {
			return device, nil
		}
		names = append(names, device.Name())
	}
	return nil, fmt.Errorf("no device %q is attached%s", name, text.Hint(name, names))
}

// Poll returns a handle on a processor register; see PollSensor.
func (m *Machine) Poll(register string, began func()) (Poll, error) {
	sensor, ok := m.processor.(PollSensor)
	if !ok {
		return nil, fmt.Errorf("it needs a processor that can tell when register %s is polled", register)
	}
	return sensor.Poll(register, began)
}

// Interrupt raises or withdraws an interrupt, if the processor takes any.
func (m *Machine) Interrupt(line int, pending bool) {
	if processor, ok := m.processor.(Interruptible); ok {
		processor.Interrupt(line, pending)
	}
}

// Halt stops the machine for good. The first reason given stands.
func (m *Machine) Halt(halt Halt) {
	if m.halt == nil {
		m.halt = &halt
	}
}

// Halted returns why the machine has stopped, or nil while it runs.
func (m *Machine) Halted() *Halt { return m.halt }
