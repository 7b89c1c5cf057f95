package model

import (
	"math/rand/v2"
	"time"
)

const (
	firstBackoff   = 500 * time.Millisecond
	longestBackoff = 30 * time.Second
	// LongestWait is the longest wait hint that is honoured. A longer one stops the model.
	LongestWait = 2 * time.Minute
)

// Backoff returns how long to wait after a failed attempt, counted from 0, and
// whether another attempt can help.
func Backoff(failed Reply, attempt int) (wait time.Duration, retry bool) {
	if failed.Failure != Transient && failed.Failure != Unreachable {
		return 0, false
	}
	wait = min(longestBackoff, firstBackoff<<min(attempt, 10))
	// Jitter keeps calls that failed together from returning together.
	wait = wait/2 + rand.N(wait/2)
	return max(wait, failed.RetryAfter), true
}
