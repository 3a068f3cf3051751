package lua51

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// CollectLazily lets a small heap gather more garbage between collections than
// Go would, since Lua makes garbage of most numbers. It is for a process that
// only runs a script. A large heap is paced as usual, a memory limit still
// holds, and GOGC overrides it.
var CollectLazily = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		pace(struct{}{})
	}
})

// pace sets the collector's next goal, and runs again after that collection.
func pace(struct{}) {
	const (
		garbage      = 16 << 20
		smallestHeap = 4 << 20 // Go paces any smaller heap as one of this size.
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(100 + int(100*garbage/max(live[0].Value.Uint64(), smallestHeap)))
	runtime.AddCleanup(new([32]byte), pace, struct{}{})
}
