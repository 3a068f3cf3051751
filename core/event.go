package core

import (
	"fmt"
	"slices"
	"strings"

	"minebus/core/text"
)

// An Event is input for a device, and the only way into a machine.
type Event struct {
	Device string
	Verb   string
	// Args holds values of type int64, float64, string or bool.
	Args []any
}

// NewEvent makes an event, widening int and uint32 arguments to int64.
func NewEvent(device, verb string, args ...any) Event {
	for i, arg := range args {
		switch number := arg.(type) {
		case int:
			args[i] = int64(number)
		case uint32:
			args[i] = int64(number)
		}
	}
	return Event{device, verb, args}
}

// Int returns an argument that the verb declares as an Integer.
func (e Event) Int(i int) int64 { return e.Args[i].(int64) }

// Text returns an argument that the verb declares as Text.
func (e Event) Text(i int) string { return e.Args[i].(string) }

// String returns the event as a call, such as minesweeper:left(2, 3).
func (e Event) String() string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = fmt.Sprintf("%#v", arg)
	}
	return fmt.Sprintf("%s:%s(%s)", e.Device, e.Verb, strings.Join(args, ", "))
}

// Equal reports whether two events are the same.
func (e Event) Equal(other Event) bool {
	return e.Device == other.Device && e.Verb == other.Verb && slices.Equal(e.Args, other.Args)
}

// A Verb describes one kind of event.
type Verb struct {
	Name   string
	Params []Param
	// Variadic allows any further arguments.
	Variadic bool
}

// A Param is an argument of a verb.
type Param struct {
	Name string
	Kind Kind
}

// A Kind is the type of an argument.
type Kind int

// The kinds of argument.
const (
	Integer Kind = iota
	Text
)

// Integers declares whole-number parameters.
func Integers(names ...string) []Param {
	params := make([]Param, len(names))
	for i, name := range names {
		params[i] = Param{name, Integer}
	}
	return params
}

func (v Verb) check(event Event) error {
	if len(event.Args) < len(v.Params) || len(event.Args) > len(v.Params) && !v.Variadic {
		return fmt.Errorf("%s does not fit %s", event, v.signature())
	}
	for i, param := range v.Params {
		if _, ok := event.Args[i].(int64); !ok && param.Kind == Integer {
			return fmt.Errorf("%s: %s must be a whole number", event, param.Name)
		}
		if _, ok := event.Args[i].(string); !ok && param.Kind == Text {
			return fmt.Errorf("%s: %s must be text", event, param.Name)
		}
	}
	return nil
}

func (v Verb) signature() string {
	var names []string
	for _, param := range v.Params {
		names = append(names, param.Name)
	}
	return v.Name + "(" + strings.Join(names, ", ") + ")"
}

// A receiver is a Receiver with what the machine has looked up about it.
type receiver struct {
	Receiver
	name     string
	verbs    []Verb
	screener Screener
	resolver Resolver
}

func newReceiver(name string, device Receiver) receiver {
	screener, _ := device.(Screener)
	resolver, _ := device.(Resolver)
	return receiver{device, name, device.Verbs(), screener, resolver}
}

// receiverOf returns the device that an event is for, if it takes such events.
func (m *Machine) receiverOf(event Event) (*receiver, error) {
	for i := range m.receivers {
		if r := &m.receivers[i]; r.name == event.Device {
			return r, r.check(event)
		}
	}
	if _, err := m.Device(event.Device); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("device %s takes no events", event.Device)
}

func (r *receiver) check(event Event) error {
	for _, verb := range r.verbs {
		if verb.Name == event.Verb {
			return verb.check(event)
		}
	}
	var names []string
	for _, verb := range r.verbs {
		names = append(names, verb.Name)
	}
	return fmt.Errorf("device %s has no event %q%s", r.name, event.Verb, text.Hint(event.Verb, names))
}

// resolve returns the event that a request stands for, and whether it is wanted now.
func (m *Machine) resolve(request Event) (event Event, wanted bool) {
	for i := range m.receivers {
		if r := &m.receivers[i]; r.resolver != nil && r.name == request.Device {
			return r.resolver.Resolve(request)
		}
	}
	return request, true
}

func (r *receiver) screen(event Event) error {
	if r.screener == nil {
		return nil
	}
	return r.screener.Screen(event)
}
