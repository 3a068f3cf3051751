// Package replay records runs, and plays them back or moves about in them.
//
// A Recording is a header and a list of entries, and only ever grows. Because
// an entry can be a rewind, the entries form a tree: each follows the one
// before it, except that a rewind follows the entry that it goes back to. A
// Position names a state by an entry and a clock value. To get there, a
// Timeline restores the nearest snapshot on the way from the root, and plays
// the entries between. docs/formats.md describes the file.
package replay
