package call

import (
	"fmt"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run/pace"
)

const (
	// mostFreeWaits bounds the waits for a rate limit or a quota that don't count as one call's retries.
	mostFreeWaits = 30
	// longestOverload is how long a model may answer nothing but 429, 503 or 529 before it is stopped.
	longestOverload = time.Minute
	// usualLoadingLimit is how long a server may load its model, unless --max-wait is changed.
	usualLoadingLimit = 10 * time.Minute

	shortestLoadingPoll = time.Second / 2
	longestLoadingPoll  = 10 * time.Second
)

// retryHistory is what one call has been through.
type retryHistory struct {
	atStart   pace.Health
	retries   int
	freeWaits int
}

// nextTry decides whether a failed attempt is tried again, and after how long.
// It is given the model's health from before the attempt, and its health now.
func (c *Caller) nextTry(
	history *retryHistory, failed model.Reply, before, now pace.Health,
) (wait time.Duration, retry bool) {
	if failed.Failure == model.Loading {
		loadingFor := now.LoadingFor()
		poll := min(max(loadingFor/8, shortestLoadingPoll), longestLoadingPoll)
		return poll, loadingFor < c.loadingLimit()
	}

	wait, mayHelp := backoff(failed, history.retries, now)
	// While others get through, a 429 or a 503 is only this call's turn to wait.
	othersAnswered := now.RepliedAt.After(before.RepliedAt)
	waitsItsTurn := pace.AsksForLess(failed) && c.Retries > 0 && othersAnswered

	switch {
	case (waitsItsTurn || c.waitsForQuota(failed)) && history.freeWaits < mostFreeWaits:
		history.freeWaits++
		return wait, true
	case mayHelp && history.retries < c.Retries:
		history.retries++
		return wait, true
	default:
		return 0, false
	}
}

// backoff is model.Backoff, but for a server that has never been anything but overloaded.
// That one may be starting, so it gets the long waits of a rate limit.
func backoff(failed model.Reply, retries int, health pace.Health) (wait time.Duration, mayHelp bool) {
	if failed.Failure == model.Overloaded && !health.HasAnswered {
		failed.Failure = model.Throttled
	}
	return model.Backoff(failed, retries)
}

// loadingLimit returns how long a server may take to load its model.
func (c *Caller) loadingLimit() time.Duration {
	if c.MaxWait == model.LongestWait {
		return usualLoadingLimit
	}
	return c.MaxWait
}

// waitsForQuota reports whether a reply names a spent quota that is renewed soon enough to wait for.
func (c *Caller) waitsForQuota(reply model.Reply) bool {
	return reply.Failure == model.Fatal && reply.RetryAfter > 0 && reply.RetryAfter <= c.MaxWait
}

// stopIfHopeless stops the model if every other call would only fail as this one has.
func (c *Caller) stopIfHopeless(m *Model, failed model.Reply, atStart, now pace.Health) {
	neverReached := now.Contacts == atStart.Contacts
	overloaded := pace.AsksForLess(failed) && time.Since(now.RepliedAt) > longestOverload
	switch {
	case failed.Failure == model.Loading:
		preface := fmt.Sprintf("still loading after %s, which --max-wait can raise: ", c.loadingLimit())
		m.Limiter.Stop(stopFor(preface, failed))
	case failed.Failure == model.Fatal || neverReached || overloaded:
		m.Limiter.Stop(stopFor("", failed))
	}
}

// stopFor returns the stop that a failure causes, with some words before the failure's own.
func stopFor(preface string, failed model.Reply) pace.Stop {
	stop := pace.Stop{Cause: preface + failed.Detail}
	if failed.RetryAfter > 0 {
		// It is rounded up, so that one who waits until then is not too early.
		stop.Until = time.Now().Add(failed.RetryAfter + time.Second/2).Round(time.Second).UTC()
	}
	return stop
}
