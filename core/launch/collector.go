package launch

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// postponeFirstCollection keeps Go's collector out of the way of the first
// frame, which it would delay by a sixth. After that it is paced as usual.
var postponeFirstCollection = sync.OnceFunc(func() {
	usual := debug.SetGCPercent(200)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
})
