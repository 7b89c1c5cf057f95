package run_test

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// inBubble runs a test on a clock that moves only when everything waits, so that no test depends on speed.
func inBubble(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) { test(newBench(t)) })
}

var policyError = model.Reply{Status: model.Blocked, Policy: true, Detail: "cyber_policy"}

func count(replies []string, prefix string) int {
	return len(slices.DeleteFunc(slices.Clone(replies), func(reply string) bool { return !strings.HasPrefix(reply, prefix) }))
}

func TestAStreakOfPolicyErrorsStopsTheModelAndLeavesNoBlock(t *testing.T) {
	for _, concurrency := range []int{1, 4, 64} {
		inBubble(t, func(b *bench) {
			b.opts.Concurrency = concurrency
			b.respond = func(question string) model.Reply {
				suspended := b.calls.Load() > 100
				if time.Sleep(time.Second); suspended {
					return policyError
				}
				return model.Say(question)
			}
			replies, summary, calls := b.work(b.Context(), 1000)
			if count(replies, "blocked") > 0 || summary.Finished || !strings.Contains(summary.Models[0].Stopped, "10 policy errors") || calls > 110+2*concurrency {
				b.Fatalf("%d calls left %d blocks, and %+v", calls, count(replies, "blocked"), summary)
			}
			b.respond = model.Say
			b.expect(1000, 1000-count(replies, "answered"), true)
		})
	}
}

func TestPolicyErrorsAmongAnswersAreBlocks(t *testing.T) {
	for _, concurrency := range []int{1, 64} {
		inBubble(t, func(b *bench) {
			b.opts.Concurrency = concurrency
			// The errors all come back before the first answer does, and the last item is one, which takes a probe.
			b.respond = func(question string) model.Reply {
				if n, err := strconv.Atoi(question); err == nil && n%3 == 0 {
					return policyError
				}
				time.Sleep(10 * time.Second)
				return model.Say(question)
			}
			if replies, _ := b.expect(100, 101, true); count(replies, "blocked") != 34 {
				b.Errorf("got %v", replies)
			}
			b.expect(101, 1, true)
		})
	}
}

func TestACostBudgetIsNeverPassed(t *testing.T) {
	inBubble(t, func(b *bench) {
		// A call may cost 10, and costs 2.
		b.opts.Concurrency, b.opts.MaxCost, b.terms.Price = 16, 50, &model.Price{Output: 1e6}
		var inFlight atomic.Int64
		b.respond = func(string) model.Reply {
			if inFlight.Add(1) > 5 {
				b.Error("more is in flight than the budget could pay for")
			}
			defer inFlight.Add(-1)
			time.Sleep(time.Second)
			return model.Reply{Status: model.Answered, Usage: &model.Usage{Output: 2}}
		}
		if _, summary := b.expect(30, 21, false); *summary.Spent != 42 || !strings.HasPrefix(summary.Stopped, "--max-cost was reached") {
			b.Errorf("got %+v", summary)
		}
		if _, summary := b.expect(30, 9, true); *summary.Spent != 18 || *summary.Cost != 60 {
			b.Errorf("got %+v", summary)
		}
	})
}

func TestACallOfUnknownCostKeepsItsReservation(t *testing.T) {
	for _, tc := range []struct {
		reply model.Reply
		calls int
	}{{model.Say("no usage"), 5}, {model.Fail(model.Transient, "timeout"), 5}, {model.Reply{Status: model.Failed, Unbilled: true}, 9}} {
		b := newBench(t)
		b.opts.MaxCost, b.terms.Price, b.respond = 50, &model.Price{Output: 1e6}, func(string) model.Reply { return tc.reply }
		b.expect(9, tc.calls, false)
	}
}

func TestConfiguredRatesAreObeyed(t *testing.T) {
	for limits, want := range map[model.Limits]time.Duration{{RequestsPerMinute: 20}: 3 * time.Second, {TokensPerMinute: 6000, Concurrency: 1}: 10 * time.Second} {
		inBubble(t, func(b *bench) {
			var mu sync.Mutex
			var last time.Time
			b.terms.Limits, b.respond = limits, func(string) model.Reply {
				mu.Lock()
				defer mu.Unlock()
				if gap := time.Since(last); !last.IsZero() && gap != want {
					b.Errorf("%+v: a call came after %v", limits, gap)
				}
				last = time.Now()
				return model.Reply{Status: model.Answered, Usage: &model.Usage{Output: 1000}}
			}
			b.expect(12, 12, true)
		})
	}
}

func TestA429SlowsTheModelDownAndRepliesSpeedItUp(t *testing.T) {
	inBubble(t, func(b *bench) {
		b.opts.Concurrency, b.opts.Retries = 32, 1
		var inFlight, throttled, mostLater atomic.Int64
		began := time.Now()
		b.respond = func(question string) model.Reply {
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
		if _, summary, _ := b.work(b.Context(), 1500); !summary.Finished || throttled.Load() > 100 || mostLater.Load() < 30 {
			b.Errorf("%d calls were throttled, %d were in flight later, and %+v", throttled.Load(), mostLater.Load(), summary.Calls)
		}
	})
}

func TestASpentQuotaStopsTheModelOrIsWaitedFor(t *testing.T) {
	inBubble(t, func(b *bench) {
		renewed := time.Now().Add(5 * time.Hour)
		b.opts.Concurrency, b.respond = 1, func(question string) model.Reply {
			if wait := time.Until(renewed); wait > 0 {
				return model.Reply{Status: model.Failed, Failure: model.Fatal, RetryAfter: wait, Detail: "daily"}
			}
			return model.Say(question)
		}
		if _, summary := b.expect(20, 1, false); summary.Models[0].RetryAt.Sub(renewed).Abs() > time.Second {
			b.Errorf("got %+v", summary)
		}
		b.opts.MaxWait = 24 * time.Hour
		b.expect(20, 21, true)
	})
}

func TestAModelThatAnswersOnly429IsStopped(t *testing.T) {
	inBubble(t, func(b *bench) {
		b.opts.Concurrency, b.opts.Retries, b.respond = 1, 4, func(string) model.Reply { return model.Fail(model.Throttled, "429") }
		if _, summary, calls := b.work(b.Context(), 500); summary.Models[0].Stopped != "429" || calls > 10 {
			b.Errorf("made %d calls, and got %+v", calls, summary)
		}
	})
}

func TestPolicyErrorsAtTheEndAreTriedByAProbe(t *testing.T) {
	inBubble(t, func(b *bench) {
		b.respond = func(string) model.Reply { return policyError }
		if replies, summary := b.expect(8, 9, false); count(replies, "blocked") > 0 || !strings.Contains(summary.Models[0].Stopped, "harmless") {
			b.Fatalf("got %v with %+v", replies, summary)
		}
		b.respond = func(question string) model.Reply {
			if question == "Say OK." {
				return model.Say("OK")
			}
			return policyError
		}
		if replies, _ := b.expect(8, 9, true); count(replies, "blocked") != 8 {
			b.Errorf("got %v", replies)
		}
	})
}
