package run

import (
	"context"
	"slices"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// streak tells a verdict on one prompt from a suspended account, which give the
// same error. It goes by the order in which attempts began, as errors come back sooner than replies.
type streak struct {
	longest  int
	inFlight []int
	// answered is the last attempt that showed the account to work, and blocks are the policy errors after it.
	answered int
	blocks   []int
	// probing is set while the account is being tried, and doubted is the last attempt that a failed try left in doubt.
	probing bool
	doubted int
}

func (s *streak) begin(attempt int) { s.inFlight = append(s.inFlight, attempt) }

// end reports whether the attempt completes a streak.
func (s *streak) end(attempt int, reply model.Reply) bool {
	at, _ := slices.BinarySearch(s.inFlight, attempt)
	s.inFlight = slices.Delete(s.inFlight, at, at+1)
	switch {
	case attempt < s.answered || s.longest == 0:
		return false
	case reply.Policy:
		s.blocks = append(s.blocks, attempt)
	case reply.Status != model.Failed:
		s.answered, s.blocks = attempt, slices.DeleteFunc(s.blocks, func(block int) bool { return block < attempt })
	}
	// An attempt in flight between two blocks may yet part them.
	inRow := 0
	for _, block := range s.blocks {
		if place, _ := slices.BinarySearch(s.inFlight, block); place == at {
			inRow++
		}
	}
	return inRow >= s.longest
}

const (
	// quiet is how long a model has no call before it is taken that none is coming.
	quiet     = 500 * time.Millisecond
	watchEach = 5 * time.Millisecond
	// fewestProbed is how many policy errors at the very end of the work call for a probe.
	fewestProbed = 3
)

// probe is a request that no filter would block.
var probe = model.Request{Messages: []model.Message{{Role: model.User, Content: "Say OK."}}, Sampling: model.Sampling{MaxTokens: 64}}

// confirm waits until a policy error is known to be a block of its own prompt, or can't be taken for one.
// Until then it is not stored, so that no stop leaves blocks behind.
func (r *Run) confirm(ctx context.Context, g *gate, attempt int) bool {
	for ; ; time.Sleep(watchEach) {
		g.mu.Lock()
		s := &g.streak
		answered, lost, few := s.answered > attempt, g.stop != nil || s.doubted >= attempt, len(s.blocks) < fewestProbed
		idle := g.taken == 0 && !s.probing && time.Since(g.idleSince) > quiet
		probes := idle && !answered && !lost && !few
		s.probing = s.probing || probes
		g.mu.Unlock()
		switch {
		case probes:
			r.probe(ctx, g)
		case answered:
			return true
		case lost || ctx.Err() != nil:
			return false
		case idle:
			return r.opts.Ledger.Account().Exhausted == ""
		}
	}
}

// probe tries the account, when no later call is left to show whether it works.
func (r *Run) probe(ctx context.Context, g *gate) {
	g.take()
	reply, _, _ := r.attempt(ctx, g, probe)
	g.free()
	if reply.Policy {
		g.halt(Stop{Cause: "even a harmless request got a policy error, so the provider seems to have suspended access (" + reply.Detail + ")"})
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.streak.probing, g.streak.doubted = false, g.sent
}
