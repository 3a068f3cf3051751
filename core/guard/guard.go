// Package guard runs work in child processes. No budget inside a process can
// stop every accident, such as one huge allocation or a call that never
// returns; a child that dies of one leaves a parent to explain it.
//
// Supervise guards a whole command, and a Pool guards many jobs. Either way a
// child is this program again, with the same arguments. An Outsider is another
// program, which must not outlive this one.
package guard

import (
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

// Limits bound a child. A zero field sets no limit.
type Limits struct {
	// Memory is in bytes. Outside Linux a child may pass it for a moment.
	Memory int64
	// Stall is how much processor time a watched child may use without a Beat.
	Stall time.Duration
	// Fixed says that the command has no flags for these limits, so errors name none.
	Fixed bool
}

// roleVariable tells a child what it is.
const (
	roleVariable   = "MINEBUS_CHILD"
	supervisedRole = "supervised"
	workerRole     = "worker"
)

var (
	role = os.Getenv(roleVariable)
	// lastWords is where the Go runtime reports a crash. The parent reads it.
	lastWords = os.Stderr

	beaten, watched atomic.Bool
)

// Beat says that progress was made. It is cheap.
func Beat() {
	if !beaten.Load() {
		beaten.Store(true)
	}
}

// Watch turns the stall watchdog on or off. It begins off, and should be off
// whenever the process is paused or waits for a person. It returns how it was.
func Watch(on bool) (was bool) {
	Beat()
	return watched.Swap(on)
}

// apply puts this process under the limits.
func (l Limits) apply() {
	if l.Memory > 0 {
		debug.SetMemoryLimit(l.Memory * 2 / 3)
		debug.SetMaxStack(int(min(l.Memory/4, 1<<30)))
		limitData(l.Memory)
	}
	go l.patrol()
}

// patrol counts processor time, so that a process that is suspended, or waits its
// turn on a busy host, has not stalled. Threads that run at once count once.
func (l Limits) patrol() {
	const round = 50 * time.Millisecond
	var quiet, used time.Duration
	for range time.Tick(round) {
		before := used
		used = ProcessorTime()
		quiet += min(used-before, round)
		if beaten.Swap(false) || !watched.Load() {
			quiet = 0
		}
		if l.Stall > 0 && quiet > l.Stall {
			die(stalled)
		}
		if l.Memory > 0 && memoryInUse() > uint64(l.Memory) {
			die(outOfMemory)
		}
	}
}

func memoryInUse() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// die ends the process as the runtime would.
func die(cause string) {
	fmt.Fprintln(lastWords, fatalPrefix+cause)
	os.Exit(2)
}
