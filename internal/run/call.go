package run

import (
	"context"
	"fmt"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

const (
	// mostForgiven bounds the waits for a rate limit or a quota that don't count as one call's retries.
	mostForgiven = 30
	// patience is how long a model may answer nothing but 429, 503 or 529 before it is stopped.
	patience = time.Minute
	// usualLoadingPatience is how long a server may load its model, unless --max-wait is changed.
	usualLoadingPatience = 10 * time.Minute
	longestLoadingPoll   = 10 * time.Second
	// horizon is how far ahead a call books its time, so that one which is never sent wastes little.
	horizon = time.Second
	// bytesInToken is a rough mean, for pacing and forecasts.
	bytesInToken = 4
)

// call makes a call, with retries, and has keep store its reply. The slot is held
// until then, so a crash loses no more than the calls in flight.
func (c *Calls) call(ctx context.Context, g *gate, req model.Request, keep func(model.Reply) answer) answer {
	r, began := c.run, g.standing()
	var last answer
	for retries, forgiven := 0, 0; ; {
		before := g.standing()
		g.take()
		reply, attempt, why := r.attempt(ctx, g, req)
		suspect := why == "" && !g.Person && g.doubts.suspect(reply)
		if why == "" && reply.Status != model.Failed && !suspect {
			defer g.free()
			return keep(reply)
		}
		// The probe is claimed before the slot is freed, or another call would begin its own long wait.
		probes := why == "" && !suspect && g.beginSilenceProbe()
		g.free()
		switch {
		case why != "" && last.Status == "":
			return notSent(why)
		case why != "":
			return last
		case suspect:
			c.standAside()
			return r.settle(ctx, g, attempt, req, reply, keep)
		case probes:
			r.probeSilence(ctx, g, req)
		}
		last = answer{Reply: reply}
		now := g.standing()
		wait, retry := backoff(reply, retries, now)
		// While others get through, a 429 or a 503 is only this call's turn to wait.
		waitsItsTurn := asksForLess(reply) && r.opts.Retries > 0 && now.repliedAt.After(before.repliedAt)
		switch {
		case reply.Failure == model.Loading && now.loadingFor() < r.loadingPatience():
			wait = min(max(now.loadingFor()/8, time.Second/2), longestLoadingPoll)
		case (r.waitsOut(reply) || waitsItsTurn) && forgiven < mostForgiven:
			forgiven++
		case retry && retries < r.opts.Retries && reply.Failure != model.Loading:
			retries++
		default:
			r.giveUp(g, reply, began, now)
			return last
		}
		g.sleep(ctx, wait)
	}
}

// settle returns a block or a rejection as it came, once it is known to be about its own request.
// Otherwise it returns a failure, so that the next run asks again.
func (r *Run) settle(
	ctx context.Context, g *gate, attempt int, req model.Request, verdict model.Reply, keep func(model.Reply) answer,
) answer {
	switch {
	case !r.confirm(ctx, g, attempt, req, verdict):
		detail := "what may be the answer to every call, and not to this one alone: " + verdict.Problem()
		return answer{Reply: model.Fail(model.Fatal, detail)}
	case verdict.Status == model.Failed:
		return answer{Reply: verdict}
	}
	return keep(verdict)
}

// backoff is model.Backoff, but for a server that has never been anything but overloaded.
// That one may be starting, so it gets the long waits of a rate limit.
func backoff(failed model.Reply, retries int, now standing) (wait time.Duration, retry bool) {
	if failed.Failure == model.Overloaded && !now.hasAnswered {
		failed.Failure = model.Throttled
	}
	return model.Backoff(failed, retries)
}

// loadingPatience returns how long a server may take to load its model.
func (r *Run) loadingPatience() time.Duration {
	if r.opts.MaxWait == model.LongestWait {
		return usualLoadingPatience
	}
	return r.opts.MaxWait
}

// waitsOut reports whether a spent quota is renewed soon enough to wait for.
func (r *Run) waitsOut(reply model.Reply) bool {
	return reply.Failure == model.Fatal && reply.RetryAfter > 0 && reply.RetryAfter <= r.opts.MaxWait
}

// giveUp stops the model if every other call would only fail the same way.
func (r *Run) giveUp(g *gate, last model.Reply, began, now standing) {
	unreached := now.contacts == began.contacts
	swamped := asksForLess(last) && time.Since(now.repliedAt) > patience
	switch {
	case last.Failure == model.Loading:
		g.halt(stopFor(last, fmt.Sprintf("still loading after %s, which --max-wait can raise: ", r.loadingPatience())))
	case last.Failure == model.Fatal || unreached || swamped:
		g.halt(stopFor(last, ""))
	}
}

// stopFor returns the stop that a failure causes, with some words before the failure's own.
func stopFor(failed model.Reply, preface string) Stop {
	stop := Stop{Cause: preface + failed.Detail}
	if failed.RetryAfter > 0 {
		stop.Until = time.Now().Add(failed.RetryAfter + time.Second/2).Round(time.Second).UTC()
	}
	return stop
}

// attempt makes one attempt once the model's pace and the budget allow it, or says why it made none.
func (r *Run) attempt(ctx context.Context, g *gate, req model.Request) (reply model.Reply, number int, why string) {
	if g.Person {
		if why = r.obstacle(ctx, g); why == "" {
			defer r.progress.pause()()
			reply = g.Complete(ctx, req)
		}
		return reply, 0, why
	}
	var reserved float64
	if g.Price != nil {
		reserved = g.Price.Greatest(req)
	}
	if why = r.clearance(ctx, g, req, reserved); why != "" {
		return reply, 0, why
	}
	// A call in flight is paid for, so an interrupt lets it finish.
	deadline, cancel := context.WithTimeout(r.opts.Abort, r.opts.Timeout)
	defer cancel()
	number = g.begin()
	reply = g.Complete(deadline, req)
	r.opts.Ledger.Settle(reserved, cost(g.Price, reply, reserved))
	r.progress.calls.Add(1)
	r.heed(g, number, req, reply)
	return reply, number, ""
}

// heed passes on to the model's other calls what one has learnt.
func (r *Run) heed(g *gate, attempt int, req model.Request, reply model.Reply) {
	wasLoading := g.standing().loadingFor() > 0
	g.learn(attempt, reply)
	switch {
	case reply.Failure == model.Loading && !wasLoading:
		r.progress.say(fmt.Sprintf("%s is loading its model; waiting up to %s.", g.Name, r.loadingPatience()))
	case r.waitsOut(reply):
		r.progress.say(fmt.Sprintf("%s waits %s for its quota.", g.Name, reply.RetryAfter.Round(time.Second)))
		g.pause(reply.RetryAfter)
	case asksForLess(reply):
		g.pause(reply.RetryAfter)
	case reply.Usage != nil && g.Limits.TokensPerMinute > 0:
		booked, used := stretch(g.Limits, req.Bytes()/bytesInToken), stretch(g.Limits, reply.Usage.Input+reply.Usage.Output)
		if _, err := r.opts.Ledger.Book(g.Identity, max(0, used-booked), 24*time.Hour); err != nil {
			r.fail(err)
		}
	}
}

// cost returns what an attempt cost or, where that is not known, the most that it can have.
func cost(price *model.Price, reply model.Reply, greatest float64) float64 {
	switch {
	case reply.Cost != nil:
		return *reply.Cost
	case price == nil || reply.Unbilled:
		return 0
	case reply.Usage != nil:
		return price.Of(1, *reply.Usage)
	}
	return greatest
}

// stretch returns how much of a model's time a call of so many tokens takes up.
func stretch(limits model.Limits, tokens int) (share time.Duration) {
	if limits.RequestsPerMinute > 0 {
		share = time.Duration(float64(time.Minute) / limits.RequestsPerMinute)
	}
	if limits.TokensPerMinute > 0 {
		share = max(share, time.Duration(float64(time.Minute)*float64(max(1, tokens))/limits.TokensPerMinute))
	}
	return share
}

// clearance waits until a call may go, and reserves its cost, unless it gives a reason not to send it.
func (r *Run) clearance(ctx context.Context, g *gate, req model.Request, greatest float64) (why string) {
	share := stretch(g.Limits, req.Bytes()/bytesInToken)
	for booked := share == 0; r.obstacle(ctx, g) == ""; {
		var err error
		wait := time.Until(g.standing().pausedUntil)
		switch {
		case (wait > 0 || !booked) && r.opts.Ledger.Account().Exhausted != "":
			return r.opts.Ledger.Account().Exhausted
		case wait > 0:
			// Calls that were booked before a pause must not all go at its end.
			booked = share == 0
		case !booked:
			wait, err = r.opts.Ledger.Book(g.Identity, share, horizon)
			if booked = wait <= horizon; !booked {
				wait -= horizon / 2
			}
		default:
			return r.reserve(ctx, g, greatest)
		}
		if err != nil {
			r.fail(err)
		}
		g.sleep(ctx, wait)
	}
	return r.obstacle(ctx, g)
}

// reserve waits until the budget can cover a call, unless it gives a reason not to send it.
func (r *Run) reserve(ctx context.Context, g *gate, greatest float64) (why string) {
	// Calls wait in line, so that the budget is spent in the order of work.
	if r.opts.MaxCost >= 0 {
		r.spending <- struct{}{}
		defer func() { <-r.spending }()
	}
	for r.obstacle(ctx, g) == "" {
		granted, account, err := r.opts.Ledger.Reserve(greatest)
		if granted || account.Exhausted != "" {
			return account.Exhausted
		}
		if err != nil {
			r.fail(err)
		}
		g.sleep(ctx, watchEach)
	}
	return r.obstacle(ctx, g)
}

const interrupted = "the command was interrupted"

func (r *Run) obstacle(ctx context.Context, g *gate) string {
	switch stop := g.standing().stop; {
	case stop != nil:
		return stop.Cause
	case ctx.Err() != nil:
		return interrupted
	case r.Err() != nil:
		return "the store failed"
	}
	return ""
}
