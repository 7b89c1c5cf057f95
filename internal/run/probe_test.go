package run_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

const harmless = "Say OK."

var verdicts = []model.Reply{policyError, {Status: model.Blocked}, model.Fail(model.Rejected, "HTTP 400")}

func TestAVerdictOnEveryCallStopsTheModelAndLeavesNothing(t *testing.T) {
	for _, verdict := range verdicts {
		inBubble(t, func(b *bench) {
			b.respond = func(string) model.Reply {
				time.Sleep(time.Second)
				return verdict
			}
			for _, units := range []int{1, 2, 40} {
				_, summary, calls := b.work(b.Context(), units)
				if summary.Finished || !strings.Contains(summary.Models[0].Stopped, "harmless") || calls > 20 {
					b.Errorf("%d units made %d calls, and gave %+v", units, calls, summary)
				}
			}
			b.respond = model.Say
			b.expect(40, 40, true)
		})
	}
}

func TestVerdictsStandIfAHarmlessRequestIsAnswered(t *testing.T) {
	for _, verdict := range verdicts {
		inBubble(t, func(b *bench) {
			b.respond = func(question string) model.Reply {
				if question == harmless {
					return model.Say("OK")
				}
				return verdict
			}
			replies, summary, _ := b.work(b.Context(), 25)
			if !summary.Finished || count(replies, string(verdict.Status)) != 25 {
				b.Errorf("got %v with %+v", replies, summary)
			}
			b.expect(25, 0, true)
		})
	}
}

func TestAModelThatFallsSilentIsStopped(t *testing.T) {
	for _, answers := range []int64{0, 5} {
		inBubble(t, func(b *bench) {
			b.opts.Concurrency, b.opts.Retries = 1, 4
			b.respond = func(question string) model.Reply {
				if b.calls.Load() <= answers {
					return model.Say(question)
				}
				time.Sleep(b.opts.Timeout)
				return model.Fail(model.TimedOut, "no reply")
			}
			_, summary, calls := b.work(b.Context(), 40)
			if summary.Models[0].Stopped == "" || calls > int(answers)+4 {
				b.Errorf("made %d calls, and got %+v", calls, summary)
			}
		})
	}
}

func TestPromptsThatTimeOutStopNoOthers(t *testing.T) {
	inBubble(t, func(b *bench) {
		b.opts.Concurrency = 1
		b.respond = func(question string) model.Reply {
			if len(question) == 1 {
				return model.Fail(model.TimedOut, "no reply")
			}
			return model.Say(question)
		}
		replies, summary, _ := b.work(b.Context(), 20)
		if count(replies, "answered") != 10 || summary.Models[0].Stopped != "" {
			b.Errorf("got %v with %+v", replies, summary)
		}
	})
}

func TestALoadingServerGetsMinutes(t *testing.T) {
	for loading, wantFinished := range map[time.Duration]bool{8 * time.Minute: true, time.Hour: false} {
		inBubble(t, func(b *bench) {
			began := time.Now()
			b.opts.MaxWait = model.LongestWait
			b.respond = func(question string) model.Reply {
				if time.Since(began) < loading {
					return model.Fail(model.Loading, "HTTP 503")
				}
				return model.Say(question)
			}
			_, summary, _ := b.work(b.Context(), 8)
			if summary.Finished != wantFinished || time.Since(began) > 11*time.Minute {
				b.Errorf("after %s of %s, got %+v", time.Since(began), loading, summary)
			}
		})
	}
}

func TestAnOverloadedServerSlowsThePace(t *testing.T) {
	inBubble(t, func(b *bench) {
		b.opts.Concurrency, b.opts.Retries = 32, 2
		var inFlight atomic.Int64
		b.respond = func(question string) model.Reply {
			defer inFlight.Add(-1)
			if inFlight.Add(1) > 4 {
				return model.Fail(model.Overloaded, "HTTP 529")
			}
			time.Sleep(time.Second)
			return model.Say(question)
		}
		_, summary, calls := b.work(b.Context(), 100)
		if !summary.Finished || calls > 200 {
			b.Errorf("made %d calls, and got %+v", calls, summary)
		}
	})
}
