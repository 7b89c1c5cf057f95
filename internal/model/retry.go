package model

import (
	"math/rand/v2"
	"time"
)

const (
	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
	// LongestWait is the longest wait hint that is taken as a rate limit. A longer one is a spent quota.
	LongestWait = 2 * time.Minute
)

// Backoff returns how long to wait after a failed attempt, counted from 0, and
// whether another attempt can help.
func Backoff(failed Reply, attempt int) (wait time.Duration, retry bool) {
	switch {
	case failed.Failure == Rejected || failed.Failure == Fatal:
		return 0, false
	case failed.RetryAfter > 0:
		// Jitter keeps calls that failed together from returning together.
		jitter := rand.N(min(failed.RetryAfter, time.Second)/4 + 1)
		return failed.RetryAfter + jitter, true
	case failed.Failure == Throttled:
		// Most limits are by the minute, so four tries must outlast one.
		wait = min(2*longestBackoff, 2*firstBackoff<<min(2*attempt, 10))
		return wait - rand.N(wait/8), true
	}
	wait = min(longestBackoff, firstBackoff<<min(attempt, 10))
	return wait - rand.N(wait/2), true
}
