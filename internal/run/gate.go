package run

import (
	"cmp"
	"context"
	"slices"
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

// gate admits the calls to one model. A 429, 503 or 529 halves the number in flight, and replies raise it again.
type gate struct {
	model.Endpoint
	concurrency int
	// halted is closed once the model is stopped.
	halted chan struct{}

	mu      sync.Mutex
	stop    *Stop
	window  float64
	taken   int
	waiting []chan struct{}
	// sent numbers the attempts, and slowedAt is its value when the window was last halved.
	sent, slowedAt int
	pausedUntil    time.Time
	// repliedAt is when the last reply came, and idleSince when the last slot was freed.
	repliedAt, idleSince time.Time
	// contacts counts the attempts that reached a server.
	contacts int
	// timeouts and failures count the attempts that have ended so since the last reply.
	timeouts, failures int
	// loadingSince is when the server first said that it is loading, if no reply has come since.
	loadingSince time.Time
	doubts       doubts
	// probing holds other calls back while a probe finds out whether the model works.
	probing bool
	// probeTurn is closed to give a waiting probe its slot.
	probeTurn chan struct{}
}

func newGate(endpoint model.Endpoint, opts Options) *gate {
	concurrency := cmp.Or(endpoint.Limits.Concurrency, opts.Concurrency)
	return &gate{
		Endpoint: endpoint, concurrency: concurrency, window: float64(concurrency), halted: make(chan struct{}),
		repliedAt: time.Now(), doubts: doubts{longest: opts.PolicyStreak},
	}
}

// take waits its turn for a slot.
func (g *gate) take() {
	g.mu.Lock()
	turn := make(chan struct{})
	g.waiting = append(g.waiting, turn)
	g.admit()
	g.mu.Unlock()
	<-turn
}

// takeForProbe takes the next slot, ahead of the calls that the probe holds back.
func (g *gate) takeForProbe() {
	g.mu.Lock()
	turn := make(chan struct{})
	g.probeTurn = turn
	g.admit()
	g.mu.Unlock()
	<-turn
}

func (g *gate) free() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.taken, g.idleSince = g.taken-1, time.Now()
	g.admit()
}

func (g *gate) admit() {
	if g.probeTurn != nil && g.taken < int(g.window) {
		close(g.probeTurn)
		g.taken, g.probeTurn = g.taken+1, nil
	}
	for !g.probing && len(g.waiting) > 0 && g.taken < int(g.window) {
		close(g.waiting[0])
		g.taken, g.waiting = g.taken+1, g.waiting[1:]
	}
}

// sleep ends early if ctx does, or the model is stopped.
func (g *gate) sleep(ctx context.Context, wait time.Duration) {
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		case <-g.halted:
		}
	}
}

// standing is what a call needs to know of its model.
type standing struct {
	stop                   *Stop
	pausedUntil, repliedAt time.Time
	loadingSince           time.Time
	contacts               int
	hasAnswered            bool
}

func (g *gate) standing() standing {
	g.mu.Lock()
	defer g.mu.Unlock()
	return standing{
		stop:         g.stop,
		pausedUntil:  g.pausedUntil,
		repliedAt:    g.repliedAt,
		loadingSince: g.loadingSince,
		contacts:     g.contacts,
		hasAnswered:  g.doubts.answered > 0,
	}
}

// loadingFor returns how long the server has been loading its model, or 0 if it is not.
func (s standing) loadingFor() time.Duration {
	if s.loadingSince.IsZero() {
		return 0
	}
	return time.Since(s.loadingSince)
}

func (g *gate) pause(wait time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.pausedUntil = slices.MaxFunc([]time.Time{g.pausedUntil, time.Now().Add(wait)}, time.Time.Compare)
}

func (g *gate) halt(stop Stop) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.stop == nil {
		g.stop = &stop
		close(g.halted)
	}
}

// begin returns the number of an attempt.
func (g *gate) begin() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.sent++
	g.doubts.begin(g.sent)
	return g.sent
}

// learn takes in how an attempt ended.
func (g *gate) learn(attempt int, reply model.Reply) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.doubts.end(attempt, reply)
	if reply.Failure != model.Unreachable {
		g.contacts++
	}
	switch {
	case reply.Status != model.Failed:
		g.window, g.repliedAt = min(float64(g.concurrency), g.window+1/g.window), time.Now()
		g.timeouts, g.failures, g.loadingSince = 0, 0, time.Time{}
		g.admit()
	case asksForLess(reply):
		// The calls that were already in flight tell nothing of the new window.
		if attempt > g.slowedAt {
			g.window, g.slowedAt = max(1, g.window/2), g.sent
		}
	case reply.Failure == model.Loading:
		g.loadingSince = cmp.Or(g.loadingSince, time.Now())
	case reply.Failure == model.TimedOut:
		g.timeouts++
	case reply.Failure == model.Transient:
		g.failures++
	}
}

// asksForLess reports whether the server has more calls than it wants.
func asksForLess(reply model.Reply) bool {
	return reply.Failure == model.Throttled || reply.Failure == model.Overloaded
}
