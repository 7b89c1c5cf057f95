// Package pace decides when a call to one model may go, from how its other calls have ended.
//
// A Limiter makes no call. Its callers take a slot, number their attempt, and record how that ended. From those
// endings it sizes the window of calls in flight (window.go), knows the model's health, and works out whether a block
// or a rejection is about one prompt or would meet them all (suspects.go). Where the endings leave that open, it has
// one caller send a probe while the others are held back (probe.go).
package pace

import (
	"context"
	"sync"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// Stop says why no further call is made to a model.
type Stop struct {
	Cause string `json:"cause"`
	// Until is when the provider said that it would take calls again.
	Until time.Time `json:"until,omitzero"`
}

// Health is what a call needs to know of its model.
type Health struct {
	// Stop is nil unless the model is stopped.
	Stop        *Stop
	PausedUntil time.Time
	// RepliedAt is when the last reply came, or the run began.
	RepliedAt time.Time
	// Contacts counts the attempts that reached a server.
	Contacts int
	// HasAnswered is set once a reply has shown that the model works.
	HasAnswered bool

	// loadingSince is when the server first said that it is loading, if no reply has come since.
	loadingSince time.Time
}

// LoadingFor returns how long the server has been loading its model, or 0 if it is not.
func (h Health) LoadingFor() time.Duration {
	if h.loadingSince.IsZero() {
		return 0
	}
	return time.Since(h.loadingSince)
}

// Limiter admits the calls to one model. It is safe for concurrent use.
type Limiter struct {
	// stopped is closed once the model is stopped.
	stopped chan struct{}

	mu     sync.Mutex
	window window
	// roomMade wakes a probe that waits for a slot.
	roomMade *sync.Cond
	health   Health
	suspects suspects

	// attempts is the number of the last attempt.
	attempts int
	// halvedAt is the number of the last attempt when the window was last halved.
	halvedAt int
	// releasedAt is when a slot was last released.
	releasedAt time.Time
	// timeouts and failures count the attempts that have ended so since the last reply.
	timeouts int
	failures int
}

// NewLimiter returns a limiter that admits up to concurrency calls at once.
// After policyStreak blocks in a row it calls for a probe. With 0, blocks are taken as they come.
func NewLimiter(concurrency, policyStreak int) *Limiter {
	l := &Limiter{
		stopped:  make(chan struct{}),
		window:   newWindow(concurrency),
		health:   Health{RepliedAt: time.Now()},
		suspects: suspects{policyStreak: policyStreak},
	}
	l.roomMade = sync.NewCond(&l.mu)
	return l
}

// Concurrency returns the most calls that are ever in flight.
func (l *Limiter) Concurrency() int {
	return l.window.largest
}

// Acquire waits its turn for a slot.
//
// No interrupt ends the wait: the slots ahead are then soon released, and the caller finds out when it has one.
func (l *Limiter) Acquire() {
	l.mu.Lock()
	l.window.callers++
	l.mu.Unlock()
	_ = l.window.permits.Acquire(context.Background(), 1) // it fails only if its context ends
}

// Release gives back a slot.
func (l *Limiter) Release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.window.release()
	l.releasedAt = time.Now()
	l.roomMade.Signal()
}

// BeginAttempt returns the number of an attempt that is about to be sent. EndAttempt must follow.
func (l *Limiter) BeginAttempt() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.attempts++
	l.suspects.begin(l.attempts)
	return l.attempts
}

// EndAttempt records how an attempt ended.
func (l *Limiter) EndAttempt(attempt int, reply model.Reply) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.suspects.end(attempt, reply)
	l.health.HasAnswered = l.suspects.lastAnswered > 0
	if reply.Failure != model.Unreachable {
		l.health.Contacts++
	}

	switch {
	case reply.Status != model.Failed:
		l.recordReply()
	case AsksForLess(reply):
		// The calls that were already in flight say nothing of the new window.
		if attempt > l.halvedAt {
			l.window.halve()
			l.halvedAt = l.attempts
		}
	case reply.Failure == model.Loading:
		if l.health.loadingSince.IsZero() {
			l.health.loadingSince = time.Now()
		}
	case reply.Failure == model.TimedOut:
		l.timeouts++
	case reply.Failure == model.Transient:
		l.failures++
	}
}

func (l *Limiter) recordReply() {
	l.health.RepliedAt = time.Now()
	l.health.loadingSince = time.Time{}
	l.timeouts = 0
	l.failures = 0
	l.window.grow()
	l.roomMade.Signal()
}

// AsksForLess reports whether the server has more calls than it wants: a 429, a 503 or a 529.
func AsksForLess(reply model.Reply) bool {
	return reply.Failure == model.Throttled || reply.Failure == model.Overloaded
}

// Health returns the model's health at this moment.
func (l *Limiter) Health() Health {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.health
}

// Pause has the model's calls wait, unless they already wait for longer.
func (l *Limiter) Pause(wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if until := time.Now().Add(wait); until.After(l.health.PausedUntil) {
		l.health.PausedUntil = until
	}
}

// Stop stops the model for good. The first cause is the one that is kept.
func (l *Limiter) Stop(stop Stop) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.health.Stop == nil {
		l.health.Stop = &stop
		close(l.stopped)
	}
}

// Sleep ends early if ctx does, or the model is stopped.
func (l *Limiter) Sleep(ctx context.Context, wait time.Duration) {
	if wait <= 0 {
		return
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	case <-l.stopped:
	}
}
