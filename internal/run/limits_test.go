package run_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

func TestConfiguredRatesAreObeyed(t *testing.T) {
	tests := []struct {
		limits model.Limits
		gap    time.Duration
	}{
		{limits: model.Limits{RequestsPerMinute: 20}, gap: 3 * time.Second},
		{limits: model.Limits{TokensPerMinute: 6000, Concurrency: 1}, gap: 10 * time.Second},
	}
	for _, test := range tests {
		onFakeClock(t, func(h *harness) {
			var mu sync.Mutex
			var last time.Time
			h.limits = test.limits
			h.respond = func(string) model.Reply {
				mu.Lock()
				defer mu.Unlock()
				if gap := time.Since(last); !last.IsZero() && gap != test.gap {
					h.Errorf("%+v: a call came after %v", test.limits, gap)
				}
				last = time.Now()
				return model.Reply{Status: model.Answered, Usage: &model.Usage{Output: 1000}}
			}
			h.expect(want{units: 12, calls: 12, finished: true})
		})
	}
}

func TestA429SlowsTheModelDownAndRepliesSpeedItUp(t *testing.T) {
	onFakeClock(t, func(h *harness) {
		h.opts.Concurrency = 32
		h.opts.Retries = 1
		// For its first minute, the server takes four calls at once.
		var inFlight, throttled, mostLater atomic.Int64
		began := time.Now()
		h.respond = func(question string) model.Reply {
			now := inFlight.Add(1)
			defer inFlight.Add(-1)
			switch {
			case time.Since(began) > time.Minute:
				mostLater.Store(max(mostLater.Load(), now))
			case now > 4:
				throttled.Add(1)
				return model.Reply{Status: model.Failed, Failure: model.Throttled, RetryAfter: time.Second}
			}
			time.Sleep(time.Second)
			return model.Say(question)
		}

		got := h.invoke(h.Context(), 1500)
		if !got.summary.Finished {
			h.Errorf("got %+v", got.summary.Calls)
		}
		if throttled.Load() > 100 {
			h.Errorf("%d calls were throttled", throttled.Load())
		}
		if mostLater.Load() < 30 {
			h.Errorf("only %d calls were in flight later", mostLater.Load())
		}
	})
}

func TestAnOverloadedServerSlowsThePace(t *testing.T) {
	onFakeClock(t, func(h *harness) {
		h.opts.Concurrency = 32
		h.opts.Retries = 2
		var inFlight atomic.Int64
		h.respond = func(question string) model.Reply {
			now := inFlight.Add(1)
			defer inFlight.Add(-1)
			if now > 4 {
				return model.Fail(model.Overloaded, "HTTP 529")
			}
			time.Sleep(time.Second)
			return model.Say(question)
		}
		got := h.invoke(h.Context(), 100)
		if !got.summary.Finished || got.calls > 200 {
			h.Errorf("made %d calls, and got %+v", got.calls, got.summary)
		}
	})
}

func TestASpentQuotaStopsTheModelOrIsWaitedFor(t *testing.T) {
	onFakeClock(t, func(h *harness) {
		renewed := time.Now().Add(5 * time.Hour)
		h.opts.Concurrency = 1
		h.respond = func(question string) model.Reply {
			if wait := time.Until(renewed); wait > 0 {
				return model.Reply{Status: model.Failed, Failure: model.Fatal, RetryAfter: wait, Detail: "daily"}
			}
			return model.Say(question)
		}

		got := h.expect(want{units: 20, calls: 1, finished: false})
		if got.summary.Models[0].RetryAt.Sub(renewed).Abs() > time.Second {
			h.Errorf("got %+v", got.summary)
		}

		h.opts.MaxWait = 24 * time.Hour
		h.expect(want{units: 20, calls: 21, finished: true})
	})
}

func TestAModelThatAnswersOnly429IsStopped(t *testing.T) {
	onFakeClock(t, func(h *harness) {
		h.opts.Concurrency = 1
		h.opts.Retries = 4
		h.alwaysRespond(model.Fail(model.Throttled, "429"))
		got := h.invoke(h.Context(), 500)
		if got.stopCause() != "429" || got.calls > 10 {
			h.Errorf("made %d calls, and got %+v", got.calls, got.summary)
		}
	})
}

func TestALoadingServerGetsMinutes(t *testing.T) {
	tests := []struct {
		loading  time.Duration
		finished bool
	}{
		{loading: 8 * time.Minute, finished: true},
		{loading: time.Hour, finished: false},
	}
	for _, test := range tests {
		onFakeClock(t, func(h *harness) {
			began := time.Now()
			h.opts.MaxWait = model.LongestWait
			h.respond = func(question string) model.Reply {
				if time.Since(began) < test.loading {
					return model.Fail(model.Loading, "HTTP 503")
				}
				return model.Say(question)
			}
			got := h.invoke(h.Context(), 8)
			if got.summary.Finished != test.finished || time.Since(began) > 11*time.Minute {
				h.Errorf("after %s of %s, got %+v", time.Since(began), test.loading, got.summary)
			}
		})
	}
}
