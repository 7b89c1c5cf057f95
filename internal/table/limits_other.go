//go:build !linux

package table

import "math"

func addressSpaceLimit() uint64 { return math.MaxUint64 }
