package run_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
)

func TestNothingIsPaidForTwice(t *testing.T) {
	h := newHarness(t)
	first := h.expect(want{units: 20, calls: 20, finished: true})
	again := h.expect(want{units: 20, calls: 0, finished: true})
	if !slices.Equal(first.replies, again.replies) || first.replies[7] != "answered 7" {
		t.Errorf("got %v, then %v", first.replies, again.replies)
	}
	if counts := again.summary.Calls; counts.Reused != 20 || counts.OldestReused == nil {
		t.Errorf("got %+v", counts)
	}

	h.expect(want{units: 25, calls: 5, finished: true})
	h.opts.Revision = "fresh"
	h.expect(want{units: 25, calls: 25, finished: true})
}

func TestOnlyFailedCallsAreTriedAgain(t *testing.T) {
	h := newHarness(t)
	firstReplies := map[string]model.Reply{
		"0": model.Say("hi"),
		"1": {Status: model.Blocked},
		"2": {Status: model.Truncated},
		"3": model.Fail(model.Transient, "500"),
		"4": model.Fail(model.Rejected, "too long"),
	}
	h.respond = func(question string) model.Reply { return firstReplies[question] }
	h.expect(want{units: 5, calls: 5, finished: false})

	h.respond = model.Say
	got := h.expect(want{units: 5, calls: 1, finished: true})
	wantReplies := []string{"answered hi", "blocked ", "truncated ", "answered 3", "failed "}
	if !slices.Equal(got.replies, wantReplies) || got.summary.Calls.Rejected != 1 {
		t.Errorf("got %q with %+v, want %q", got.replies, got.summary.Calls, wantReplies)
	}

	h.expect(want{units: 5, calls: 0, finished: true})
	h.opts.RetryRejected = true
	h.expect(want{units: 5, calls: 1, finished: true})
}

func TestAPassingFailureIsRetried(t *testing.T) {
	h := newHarness(t)
	h.opts.Retries = 3
	h.respond = func(question string) model.Reply {
		if h.calls.Load() == 1 {
			return model.Fail(model.Transient, "429")
		}
		return model.Say(question)
	}
	got := h.expect(want{units: 1, calls: 2, finished: true})
	if counts := got.summary.Calls; counts.Made != 1 || counts.Failed != 0 {
		t.Errorf("got %+v", counts)
	}
}

func TestAModelThatCannotWorkIsStopped(t *testing.T) {
	for _, failure := range []model.Failure{model.Fatal, model.Unreachable} {
		h := newHarness(t)
		h.opts.Concurrency = 1
		h.alwaysRespond(model.Fail(failure, "why"))
		got := h.expect(want{units: 50, calls: 1, finished: false})
		if got.stopCause() != "why" || got.summary.Calls.Unsent != 49 {
			t.Errorf("got %+v", got.summary)
		}
	}
}

func TestOneCallForAKeyIsInFlight(t *testing.T) {
	h := newHarness(t)
	h.opts.Concurrency = 16
	h.question = func(int) string { return "the same" }
	got := h.expect(want{units: 64, calls: 1, finished: true})
	if counts := got.summary.Calls; counts.Made != 1 || counts.Reused != 63 {
		t.Errorf("got %+v", counts)
	}
}

func TestAnInterruptKeepsTheRepliesInFlight(t *testing.T) {
	h := newHarness(t)
	ctx, interrupt := context.WithCancel(t.Context())
	// No call returns until as many are in flight as are allowed.
	var inFlight sync.WaitGroup
	inFlight.Add(h.opts.Concurrency)
	h.respond = func(question string) model.Reply {
		inFlight.Done()
		inFlight.Wait()
		interrupt()
		return model.Say(question)
	}

	got := h.invoke(ctx, 10)
	if got.calls != 4 || got.summary.Finished || got.summary.Stopped == "" {
		t.Fatalf("made %d calls, and got %+v", got.calls, got.summary)
	}
	if got.replies[3] != "answered 3" || got.replies[4] != "not run" {
		t.Fatalf("got %q", got.replies)
	}

	h.respond = model.Say
	h.expect(want{units: 10, calls: 6, finished: true})
}
