//go:build !linux || race

package guard

// limitData leaves memory to the patrol. Other kernels do not count mapped
// memory as data, and the race detector maps a great deal of its own.
func limitData(int64) {}

func systemAllows(int64) bool { return true }
