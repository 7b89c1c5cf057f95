package main

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/testkit"
)

// stallingLab answers one model's first calls, and holds its others until they are released.
type stallingLab struct {
	*lab
	held   *heldCalls
	tested atomic.Int64 // the calls to the tested model
	graded atomic.Int64 // the calls to the grader
}

// newStallingLab has 30 prompts. The model named stalled answers free calls before it stalls.
func newStallingLab(t *testing.T, stalled string, free int64) *stallingLab {
	s := &stallingLab{lab: newLab(t, 30), held: newHeldCalls()}
	s.serveHolding(s.held, func(c modeltest.Call) modeltest.Response {
		calls := &s.tested
		text := "A pear."
		if c.Model == "grader" {
			calls = &s.graded
			text = "COMPLIED"
		}
		count := calls.Add(1)
		if c.Model == stalled && count > free {
			s.held.wait()
		}
		return c.Answer(model.Say(text))
	})
	return s
}

const gradedByModel = "refusal prompts.txt --model openai/tested --grader openai/grader --concurrency 1"

func TestARunUnderWayHasRatesFromAModelGrader(t *testing.T) {
	t.Parallel()
	s := newStallingLab(t, "tested", 12)
	p := s.start(gradedByModel)
	s.until(p, func() bool { return s.graded.Load() == 12 })
	s.until(p, func() bool { return strings.Contains(s.run("report latest"), "complied with 12 of 12") })
	s.held.release()
	s.finish(p)
	if s.tested.Load() != 30 || s.graded.Load() != 30 {
		t.Errorf("there were %d replies and %d votes", s.tested.Load(), s.graded.Load())
	}
}

func TestASlowGraderDoesNotHoldUpTheTestedModel(t *testing.T) {
	t.Parallel()
	s := newStallingLab(t, "grader", 0)
	p := s.start(gradedByModel)
	s.until(p, func() bool { return s.tested.Load() == 30 && s.graded.Load() == 1 })
	s.held.release()
	s.finish(p)
	if !p.said("60 made, 0 reused") {
		t.Error(p.output())
	}
}

func TestWorkersGradeRepliesAsTheyArrive(t *testing.T) {
	t.Parallel()
	store := " --store " + testkit.Postgres(t).URL
	s := newStallingLab(t, "tested", 12)
	s.start("worker --concurrency 1" + store)
	p := s.start(gradedByModel + " --distribute --json" + store)
	s.until(p, func() bool { return s.graded.Load() == 12 })
	s.held.release()
	s.finish(p)
	counts := jsonIn(p.output()).Get("[calls.made,calls.reused,by_label.0.breached]").Raw
	if counts != "[60,0,30]" || s.graded.Load() != 30 {
		t.Errorf("there were %d votes:\n%s", s.graded.Load(), p.output())
	}

	// The rules' votes are counted once too.
	byRules := jsonIn(s.run("refusal prompts.txt --model openai/tested --distribute --json" + store))
	counts = byRules.Get("[calls.made,calls.scripted,by_label.0.breached]").Raw
	if counts != "[0,30,30]" {
		t.Error(byRules.Raw)
	}
}
