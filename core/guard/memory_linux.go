//go:build !race

package guard

import "syscall"

// limitData has the kernel refuse more memory. A limit on the address space
// would crash Go, which reserves far more than it uses.
func limitData(bytes int64) {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &limit) == nil {
		limit.Cur = min(limit.Cur, uint64(bytes))
		_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &limit) // the patrol remains
	}
}

// systemAllows reports whether the limits that a child inherits leave it that much memory.
func systemAllows(bytes int64) bool {
	const reserved = 2 << 30 // address space that Go takes and does not use
	for resource, needed := range map[int]int64{syscall.RLIMIT_DATA: bytes, syscall.RLIMIT_AS: bytes + reserved} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil && limit.Cur < uint64(needed) {
			return false
		}
	}
	return true
}
