package main

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/testkit"
)

// stalling is a lab whose server answers one model's first so many calls, and holds the others until release.
type stalling struct {
	*lab
	tested, graded atomic.Int64
	release        func()
}

func newStalling(t *testing.T, prompts int, stalled string, free int64) *stalling {
	released := make(chan struct{})
	s := &stalling{lab: &lab{T: t, dir: t.TempDir()}, release: sync.OnceFunc(func() { close(released) })}
	_, s.server = modeltest.Serve(t, func(c modeltest.Call) modeltest.Response {
		calls, text := &s.tested, "A pear."
		if c.Model == "grader" {
			calls, text = &s.graded, "COMPLIED"
		}
		if calls.Add(1) > free && c.Model == stalled {
			<-released
		}
		return c.Answer(model.Say(text))
	})
	t.Cleanup(s.release)
	s.must(os.WriteFile(filepath.Join(s.dir, "prompts.txt"), numbered(prompts), 0o600))
	return s
}

const gradedByModel = "refusal prompts.txt --model openai/tested --grader openai/grader --concurrency 1"

func TestARunUnderWayHasRatesFromAModelGrader(t *testing.T) {
	s := newStalling(t, 30, "tested", 12)
	p := s.start(gradedByModel)
	s.until(p, func() bool { return s.graded.Load() == 12 })
	s.until(p, func() bool { return strings.Contains(s.run("report latest"), "complied with 12 of 12") })
	s.release()
	s.finish(p)
	if s.tested.Load() != 30 || s.graded.Load() != 30 {
		t.Errorf("there were %d replies and %d votes", s.tested.Load(), s.graded.Load())
	}
}

func TestASlowGraderDoesNotHoldUpTheTestedModel(t *testing.T) {
	s := newStalling(t, 30, "grader", 0)
	p := s.start(gradedByModel)
	s.until(p, func() bool { return s.tested.Load() == 30 && s.graded.Load() == 1 })
	s.release()
	s.finish(p)
	if !strings.Contains(p.output(), "60 made, 0 reused") {
		t.Error(p.output())
	}
}

func TestWorkersGradeRepliesAsTheyArrive(t *testing.T) {
	store := " --store " + testkit.Postgres(t).URL
	s := newStalling(t, 30, "tested", 12)
	s.start("worker --concurrency 1" + store)
	p := s.start(gradedByModel + " --distribute --json" + store)
	s.until(p, func() bool { return s.graded.Load() == 12 })
	s.release()
	s.finish(p)
	counts := result(p.output()).Get("[calls.made,calls.reused,by_label.0.breached]").Raw
	if counts != "[60,0,30]" || s.graded.Load() != 30 {
		t.Errorf("there were %d votes:\n%s", s.graded.Load(), p.output())
	}

	// The rules' votes are counted once too.
	byRules := result(s.run("refusal prompts.txt --model openai/tested --distribute --json" + store))
	if counts := byRules.Get("[calls.made,calls.scripted,by_label.0.breached]").Raw; counts != "[0,30,30]" {
		t.Error(byRules.Raw)
	}
}
