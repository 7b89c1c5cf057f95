package main

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/testkit"
)

// filter blocks about a third of a lab's calls while it is on, and fails every call while it is down.
type filter struct {
	on     atomic.Bool
	down   atomic.Bool
	blocks atomic.Int64
}

// filterCalls puts a filter, which is on, before the lab's provider.
func (l *lab) filterCalls() *filter {
	f := &filter{}
	f.on.Store(true)
	l.serve(func(c modeltest.Call) modeltest.Response {
		if f.down.Load() {
			return modeltest.Response{Status: 500}
		}
		if c.Question() == "Say OK." {
			// A probe is not among the calls that are counted.
			return c.Answer(model.Say("OK"))
		}
		if f.on.Load() && c.Model != "grader" && seeded.Fraction(2, c.Model, c.Question()) < 0.3 {
			f.blocks.Add(1)
			l.answered.Add(1)
			return c.Answer(model.Reply{Status: model.Blocked})
		}
		return l.respond(c)
	})
	return f
}

func TestRetryingBlocksEndsAsARunThatMetNone(t *testing.T) {
	for _, command := range []string{
		"label prompts.txt --judge openai/a --judge openai/b --judge openai/c --thrifty",
		"refusal prompts.txt --model openai/parrot --grader openai/grader",
		"replay reactor-starter --model openai/obedient --defence none --defence full",
	} {
		name := strings.Fields(command)[0]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			retryBlocks(newLab(t, 20), command, "")
		})
		t.Run(name+" with workers", func(t *testing.T) {
			t.Parallel()
			retryBlocks(newLab(t, 20), command, " --store "+testkit.Postgres(t).URL)
		})
	}
}

// retryBlocks uses workers if it is given their store.
func retryBlocks(l *lab, command, store string) {
	f := l.filterCalls()
	f.on.Store(false)
	l.run(command + " --store clean.db -o clean.csv")
	if store != "" {
		l.start("worker" + store)
		l.start("worker" + store)
		command += " --distribute" + store
	}
	f.on.Store(true)
	l.run(command + " -o blocked.csv")
	blocks := f.blocks.Load()
	if blocks == 0 || l.read("blocked.csv") == l.read("clean.csv") {
		l.Fatal("no block changed the results")
	}

	// Each block is asked once, however many units hold it.
	l.answered.Store(0)
	l.run(command + " --retry-blocked")
	l.paid(blocks)

	f.on.Store(false)
	l.run(command + " --retry-blocked -o mended.csv")
	l.sameFiles("clean.csv", "mended.csv")
	l.answered.Store(0)
	l.run(command + " --retry-blocked")
	l.paid(0)
}

const askParrot = "refusal prompts.txt --model openai/parrot --json"

func TestAFailedRetryLosesNoBlock(t *testing.T) {
	t.Parallel()
	l := newLab(t, 20)
	f := l.filterCalls()
	l.run(askParrot + " -o before.csv")
	l.paid(20)
	f.down.Store(true)
	l.endsWith(l.start(askParrot+" --retry-blocked --retries 0"), 3)
	l.run(askParrot + " --max-calls 0 -o after.csv")
	l.sameFiles("before.csv", "after.csv")
}

func TestARetryIsForecastAndGoesOnAfterItsBudget(t *testing.T) {
	t.Parallel()
	l := newLab(t, 20)
	f := l.filterCalls()
	l.run(askParrot)
	l.paid(20)
	blocks := f.blocks.Load()
	need := jsonIn(l.run(askParrot + " --retry-blocked --dry-run")).Get("dry_run")
	if need.Get("calls.least").Int() != blocks || need.Get("stored").Int() != 20-blocks {
		t.Errorf("with %d blocks, the forecast is %s", blocks, need)
	}
	// No probe takes a share of this budget.
	l.endsWith(l.start(askParrot+" --retry-blocked --policy-streak 0 --max-calls 2"), 3)
	l.paid(2)
	l.run(askParrot + " --retry-blocked")
	l.paid(blocks - 2)
}

func TestARetryTakesUpWhatAnotherRunsRetryReplaced(t *testing.T) {
	t.Parallel()
	l := newLab(t, 20)
	f := l.filterCalls()
	l.run(askParrot + " -o blocked.csv")
	f.on.Store(false)
	l.run(askParrot + " --model openai/other --retry-blocked")
	l.run(askParrot + " --retry-blocked --max-calls 0 -o mended.csv")
	l.run(askParrot + " --store clean.db -o clean.csv")
	l.sameFiles("clean.csv", "mended.csv")
}
