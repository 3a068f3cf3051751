// Package core is the frame of the console: a Machine with a Bus, a virtual
// clock and an event queue, and the interfaces that make everything else on it,
// the CPU included, a plug-in.
//
// A run is a pure function of its Config and the events that are delivered.
// One goroutine owns a machine, nothing in it reads the host's clock, and the
// result never depends on how the run is cut into calls of Machine.Run. To keep
// that true, every change of state takes at least one tick, except for the
// delivery of an event: a clock value and a number of events delivered then
// name exactly one state.
//
// A device implements Device and whichever of the optional interfaces beside it
// describe what else it can do. Package devicetest checks that it keeps the
// rules.
//
// # Who calls what
//
// A Machine has three kinds of caller, and each keeps to its own methods.
//
// Devices call SetTimer, CancelTimer, HasTimer, Interrupt, Poll, Block, Halt,
// Outside and Aside, and Send for an event of their own at power-on.
//
// Processors call Retire, Stall, Sleep, TimeOfDay, Returned, Halt and Outside,
// and the bus's Serve, Load, Store, Map and Quiet.
//
// Drivers call Run, RunInSlices, Send, Apply, TakeRefusals, Snapshot, Restore,
// Attend, SetJournal and Close, mostly through a replay.Timeline. They and their
// companions may also set hooks, and Pause from one.
//
// The other methods only look, and anyone may call them.
package core
