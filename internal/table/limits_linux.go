package table

import (
	"math"
	"syscall"
)

// addressSpaceLimit returns what `ulimit -v` allows, in bytes.
func addressSpaceLimit() uint64 {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return math.MaxUint64
	}
	return limit.Cur
}
