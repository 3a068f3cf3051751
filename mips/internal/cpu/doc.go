// Package cpu is the MIPS processor of MARS 4.5, as a device.
//
// It executes in two ways. The step method knows every instruction and every
// way that one can go wrong. The fast loop, which is generated from the table
// in ./gen, knows only the common instructions when all goes well: it calls
// nothing, so that its variables stay in the host's registers, and it leaves
// anything else to step. A property test keeps the two in agreement.
package cpu

//go:generate go run ./gen
