package run

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// gate admits the calls to one model.
type gate struct {
	model.Endpoint
	slots chan struct{}
	// stopped holds why no further call is made.
	stopped atomic.Pointer[string]
	// contacts counts the attempts that reached a server.
	contacts atomic.Int64
}

func newGate(endpoint model.Endpoint, concurrency int) *gate {
	if endpoint.Person {
		concurrency = 1
	}
	return &gate{Endpoint: endpoint, slots: make(chan struct{}, concurrency)}
}

// call makes a call, with retries.
func (r *Run) call(ctx context.Context, g *gate, req model.Request) answer {
	contacts := g.contacts.Load()
	var last model.Reply
	for attempt := 0; ; attempt++ {
		if why := r.reasonNotToSend(ctx, g); why != "" {
			if attempt == 0 {
				return notSent(why)
			}
			return answer{Reply: last}
		}
		last = r.attempt(ctx, g, req)
		if last.Failure != model.Unreachable {
			g.contacts.Add(1)
		}
		if last.Status != model.Failed {
			return answer{Reply: last}
		}
		wait, retry := model.Backoff(last, attempt)
		if !retry || attempt == r.opts.Retries {
			// A server that nothing reached through all these retries would only time out every other call too.
			if last.Failure == model.Fatal || g.contacts.Load() == contacts {
				g.stopped.CompareAndSwap(nil, &last.Detail)
			}
			return answer{Reply: last}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// reasonNotToSend reserves a call from the budget, unless it gives a reason.
func (r *Run) reasonNotToSend(ctx context.Context, g *gate) string {
	switch why := g.stopped.Load(); {
	case why != nil:
		return *why
	case ctx.Err() != nil:
		return "the command was interrupted"
	case r.Err() != nil:
		return "the store failed"
	case !g.Person && r.opts.MaxCalls >= 0 && r.attempts.Add(1) > int64(r.opts.MaxCalls):
		r.mu.Lock()
		defer r.mu.Unlock()
		r.overBudget = true
		return "--max-calls was reached"
	}
	return ""
}

func (r *Run) attempt(ctx context.Context, g *gate, req model.Request) model.Reply {
	if g.Person {
		defer r.progress.pause()()
		return g.Complete(ctx, req)
	}
	// A call in flight is paid for, so an interrupt lets it finish.
	deadline, cancel := context.WithTimeout(r.opts.Abort, r.opts.Timeout)
	defer cancel()
	defer r.progress.calls.Add(1)
	return g.Complete(deadline, req)
}
