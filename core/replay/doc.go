// Package replay records runs, and plays them back or moves about in them.
//
// A Recording is a header and a list of entries, and only ever grows. Because
// an entry can be a rewind, the entries form a tree: each follows the one
// before it, except that a rewind follows the entry that it goes back to. A
// Position names a state by an entry and a clock value. To get there, a
// Timeline restores the nearest snapshot on the way from the root, and plays
// the entries between. docs/formats.md describes the file.
//
// # Digests
//
// Each part of a digest is the first 4 bytes of the SHA-256 of these bytes,
// with numbers in little-endian order:
//
//   - machine: the count, the clock and the tick at which a sleep ends (the
//     clock if none), 8 bytes each; then for each timer its tick, its device, a
//     0, its name and a 0.
//   - memory: for each 4 KiB page that is not all zero, in order, its address
//     in 4 bytes and its SHA-256.
//   - cpu: 4 bytes each for the 32 general and 32 floating-point registers; pc,
//     hi, lo, the condition flags, vaddr, status, cause and epc; whether a delay
//     slot is next, and its target; pending interrupts; the heap's end; whether
//     a dialog has asked; whether a script's call is running; draws from streams
//     past the 4,096th; the number of random streams; each stream's id and two
//     words of state; each open file's descriptor, mode and offset.
//   - lua: the score as a float64, then a byte each for whether the game is
//     over, is won, and has stopped. The heap is left out.
//   - console: the 64-bit FNV-1a hash of all output, a byte for whether the
//     input has ended, and the unread input.
//   - minesweeper: rows, columns and mines, a byte each, then the number of
//     events delivered, in 8 bytes.
//   - keyboard: 4 bytes each for the receiver's control and data and the
//     transmitter's interrupt bit and data; a byte for whether the key was seen;
//     the keys that wait.
//   - a Lua device: the count of random numbers drawn, in 8 bytes, then its
//     state. A value is "f", "t", "n" and 8 bytes, "s" with a 4-byte length and
//     the bytes, or "{", each key and value in sorted order, and "}".
//   - any other device: what its AppendState gives, which for bitmap is nothing.
//
// If a device is named memory, that part is the device's sum, a "+" and RAM's
// sum. Where a recording holds the device's sum alone, RAM is not checked.
//
// # Compatibility
//
// Stored recordings depend on the following, so a change to any of them needs a
// new format version that still plays the old ones:
//
//   - each device's AppendState, and the digest;
//   - core.Mix;
//   - what takes a tick;
//   - the rules for sensing a poll, which the v1-poll recordings pin;
//   - what a Lua device's functions can do, wrong answers included;
//   - every bit that Lua's math functions return, which the v4-math recordings
//     pin.
//
// The tests open frozen files in core/e2e/testdata. Add to them, and never
// change one. The folder recordings has each version and must cover every
// built-in device, and state has the other stored files. released.jsonl has
// what a released binary printed for them, and needs a line for each new
// recording.
package replay
