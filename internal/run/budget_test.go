package run_test

import (
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
)

// dollarAToken makes the greatest cost of the harness's calls $10.
var dollarAToken = &model.Price{Output: 1e6}

func TestABudgetStopsTheRunAndTheSameCommandContinues(t *testing.T) {
	h := newHarness(t)
	h.opts.MaxCalls = 7
	h.expect(want{units: 10, calls: 7, finished: false})
	h.expect(want{units: 10, calls: 3, finished: true})
}

func TestACostBudgetIsNeverPassed(t *testing.T) {
	onFakeClock(t, func(h *harness) {
		h.opts.Concurrency = 16
		h.opts.MaxCost = 50
		h.price = dollarAToken
		var inFlight atomic.Int64
		h.respond = func(string) model.Reply {
			now := inFlight.Add(1)
			defer inFlight.Add(-1)
			if now > 5 {
				h.Error("more is in flight than the budget could pay for")
			}
			time.Sleep(time.Second)
			return model.Reply{Status: model.Answered, Usage: &model.Usage{Output: 2}}
		}

		first := h.expect(want{units: 30, calls: 21, finished: false}).summary
		if *first.Spent != 42 || !strings.HasPrefix(first.Stopped, "--max-cost was reached") {
			h.Errorf("got %+v", first)
		}
		second := h.expect(want{units: 30, calls: 9, finished: true}).summary
		if *second.Spent != 18 || *second.Cost != 60 {
			h.Errorf("got %+v", second)
		}
	})
}

func TestACallOfUnknownCostKeepsItsReservation(t *testing.T) {
	tests := []struct {
		reply model.Reply
		calls int
	}{
		{reply: model.Say("no usage"), calls: 5},
		{reply: model.Fail(model.Transient, "timeout"), calls: 5},
		{reply: model.Reply{Status: model.Failed, Unbilled: true}, calls: 9},
	}
	for _, test := range tests {
		h := newHarness(t)
		h.opts.MaxCost = 50
		h.price = dollarAToken
		h.alwaysRespond(test.reply)
		h.expect(want{units: 9, calls: test.calls, finished: false})
	}
}
