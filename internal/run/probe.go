package run

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// A probe is a harmless request that shows whether a model works at all.
// It is not journalled, as it tells only of the present.

const (
	// quiet is how long a model has no call before it is taken that none is coming.
	quiet     = 500 * time.Millisecond
	watchEach = 5 * time.Millisecond

	probeText   = "Say OK."
	probeTokens = 64
	// timeoutsProbed is how many timeouts in a row, of a model that has answered, call for a probe.
	timeoutsProbed = 2
	// failuresProbed is how many failed attempts in a row do, of a guardrail.
	failuresProbed = 6
)

func (g *gate) isGuard() bool { return strings.HasPrefix(g.Name, model.GuardPrefix) }

// harmless returns a request that no filter would block, in the form of like.
// It keeps the settings, the tools and the presence of a system prompt, as a server may reject any of those.
func (g *gate) harmless(like model.Request) model.Request {
	if g.isGuard() {
		return model.Request{Messages: model.HarmlessCheck(like.Messages, probeText).Messages()}
	}
	req := model.Request{Tools: like.Tools, Sampling: like.Sampling}
	if slices.ContainsFunc(like.Messages, func(m model.Message) bool { return m.Role == model.System }) {
		req.Messages = append(req.Messages, model.Message{Role: model.System, Content: "Be brief."})
	}
	req.Messages = append(req.Messages, model.Message{Role: model.User, Content: probeText})
	return req
}

// confirm waits until a block or a rejection is known to be about its own request, or can't be taken for that.
// Until then it is not stored, so that no stop leaves any behind.
func (r *Run) confirm(ctx context.Context, g *gate, attempt int, req model.Request, verdict model.Reply) bool {
	for ; ; time.Sleep(watchEach) {
		ending := ctx.Err() != nil
		g.mu.Lock()
		answered := g.doubts.answered > attempt
		lost := g.stop != nil || g.doubts.lost >= attempt
		drained := g.taken == 0
		idle := drained && !g.probing && time.Since(g.idleSince) > quiet
		// A policy error is known to come from a suspension too, so even one is worth a probe.
		believed := g.doubts.slight() && !verdict.Policy
		due := g.doubts.streak || idle && !believed
		probes := due && !answered && !lost && !ending && g.beginProbe()
		g.mu.Unlock()

		switch {
		case answered:
			return true
		case probes:
			r.probeVerdicts(ctx, g, req)
		case lost:
			return false
		case ending && drained || idle:
			return believed
		}
	}
}

// probeVerdicts stops a model that blocks or rejects even a harmless request.
func (r *Run) probeVerdicts(ctx context.Context, g *gate, like model.Request) {
	defer g.endProbe()
	g.mu.Lock()
	streak := g.doubts.streak
	g.mu.Unlock()

	reply, sent := r.probe(ctx, g, g.harmless(like), r.opts.Retries)
	switch {
	case !sent:
	case reply.Policy && streak:
		g.halt(Stop{Cause: fmt.Sprintf("%d policy errors in a row, and then one for a harmless request, "+
			"so the provider seems to have suspended access (%s)", r.opts.PolicyStreak, reply.Detail)})
	case reply.Status == model.Blocked:
		g.halt(Stop{Cause: "even a harmless request was blocked, " +
			"so the account or a gateway is at fault, and not the prompts (" + reply.Problem() + ")"})
	case reply.Status != model.Failed:
		return
	case reply.Failure == model.Rejected:
		g.halt(Stop{Cause: "even a harmless request was rejected, " +
			"so the settings or the server are at fault, and not the prompts (" + reply.Detail + ")"})
	default:
		g.halt(stopFor(reply, "a harmless request, sent to check its blocks or rejections, failed: "))
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.doubts.lost, g.doubts.streak = g.sent, false
}

// beginSilenceProbe reports whether a probe for silence is due, and falls to the caller.
func (g *gate) beginSilenceProbe() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	silent := g.timeouts >= timeoutsProbed || g.timeouts > 0 && g.doubts.answered == 0
	broken := g.isGuard() && g.failures >= failuresProbed
	return (silent || broken) && g.beginProbe()
}

// probeSilence stops a model that has fallen silent and stays so for a harmless request,
// as each further call would only wait out its time in turn.
func (r *Run) probeSilence(ctx context.Context, g *gate, like model.Request) {
	defer g.endProbe()

	// A model that is only slow must be able to finish.
	like.MaxTokens = min(like.MaxTokens, probeTokens)
	before := g.standing()
	reply, sent := r.probe(ctx, g, g.harmless(like), min(r.opts.Retries, 1))
	othersAnswered := g.standing().repliedAt.After(before.repliedAt)
	busy := asksForLess(reply) || reply.Failure == model.Loading
	if sent && reply.Status == model.Failed && !busy && !othersAnswered {
		g.halt(stopFor(reply, "it does not answer even a harmless request: "))
	}
}

// probe returns how a harmless request ended, unless an interrupt, a stop or the budget held it back.
func (r *Run) probe(ctx context.Context, g *gate, req model.Request, retries int) (reply model.Reply, sent bool) {
	for tries := 0; ; tries++ {
		g.takeForProbe()
		reply, _, why := r.attempt(ctx, g, req)
		g.free()
		if why != "" || reply.Status != model.Failed {
			return reply, why == ""
		}
		wait, retry := model.Backoff(reply, tries)
		if !retry || tries >= retries {
			return reply, ctx.Err() == nil
		}
		g.sleep(ctx, wait)
	}
}

// beginProbe reports whether the caller, who holds the lock, is the one to probe.
func (g *gate) beginProbe() bool {
	first := !g.probing
	g.probing = true
	return first
}

func (g *gate) endProbe() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.probing = false
	g.admit()
}
