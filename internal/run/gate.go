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

// gate admits the calls to one model. A 429 halves the number in flight, and replies raise it again.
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
	streak   streak
}

func newGate(endpoint model.Endpoint, opts Options) *gate {
	concurrency := cmp.Or(endpoint.Limits.Concurrency, opts.Concurrency)
	return &gate{
		Endpoint: endpoint, concurrency: concurrency, window: float64(concurrency), halted: make(chan struct{}),
		repliedAt: time.Now(), streak: streak{longest: opts.PolicyStreak},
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

func (g *gate) free() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.taken, g.idleSince = g.taken-1, time.Now()
	g.admit()
}

func (g *gate) admit() {
	for len(g.waiting) > 0 && g.taken < int(g.window) {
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
	contacts               int
}

func (g *gate) standing() standing {
	g.mu.Lock()
	defer g.mu.Unlock()
	return standing{g.stop, g.pausedUntil, g.repliedAt, g.contacts}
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
	g.streak.begin(g.sent)
	return g.sent
}

// learn takes in how an attempt ended, and reports whether it completed a streak of policy errors.
func (g *gate) learn(attempt int, reply model.Reply) (streak bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if reply.Failure != model.Unreachable {
		g.contacts++
	}
	switch {
	case reply.Status != model.Failed:
		g.window, g.repliedAt = min(float64(g.concurrency), g.window+1/g.window), time.Now()
		g.admit()
	// The calls that were already in flight tell nothing of the new window.
	case reply.Failure == model.Throttled && attempt > g.slowedAt:
		g.window, g.slowedAt = max(1, g.window/2), g.sent
	}
	return g.streak.end(attempt, reply)
}
