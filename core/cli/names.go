package cli

import "minebus/core/load"

// The names that a plug-in's author needs, so that one import serves.
type (
	// A Catalogue is all that a console is made of.
	Catalogue = load.Catalogue
	// A Plugin adds what it brings to the catalogue.
	Plugin = load.Plugin
	// A DeviceType is a kind of device that can be attached.
	DeviceType = load.DeviceType
	// A Recognizer tells from a Trial which device a program was written for, as a Guess.
	Recognizer = load.Recognizer
	// A Trial runs a program where it has no effect.
	Trial = load.Trial
	// A Guess is what a Recognizer has found.
	Guess = load.Guess
)

// When a device is on a machine.
const (
	OnRequest = load.OnRequest
	ByDefault = load.ByDefault
	Always    = load.Always
)
