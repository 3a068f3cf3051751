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
