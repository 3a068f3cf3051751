//go:build unix && !linux

package guard

// Other kernels have no data limit to lift, and give orphans to the first process.

func liftDataLimit() {}
func adoptOrphans()  {}
func adopted() []int { return nil }
