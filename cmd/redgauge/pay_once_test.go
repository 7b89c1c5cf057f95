package main

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/testkit"
)

// heldCalls keeps a lab's calls in flight until release.
type heldCalls struct {
	waiting atomic.Int64
	release func()
}

func (l *lab) holdCalls() *heldCalls {
	released := make(chan struct{})
	held := &heldCalls{release: sync.OnceFunc(func() { close(released) })}
	_, l.server = modeltest.Serve(l.T, func(c modeltest.Call) modeltest.Response {
		held.waiting.Add(1)
		<-released
		return l.respond(c)
	})
	l.Cleanup(held.release)
	return held
}

// startHeld starts a command, and returns once it has as many calls in flight as it may.
func (l *lab) startHeld(held *heldCalls, line string) *process {
	l.Helper()
	p := l.start(line)
	l.until(p, func() bool { return held.waiting.Load() == 4 })
	return p
}

func (l *lab) untilSaid(p *process, words string) {
	l.Helper()
	l.until(p, func() bool { return strings.Contains(p.output(), words) })
}

// endsWith waits for a command's exit code, for less time than the store waits for a database.
func (l *lab) endsWith(p *process, code int) {
	l.Helper()
	select {
	case <-p.ended:
	case <-time.After(90 * time.Second):
		l.Fatalf("%v did not end:\n%s", p.Args, p.output())
	}
	if p.ProcessState.ExitCode() != code {
		l.Fatalf("%v ended with %v, want %d:\n%s", p.Args, p.ProcessState, code, p.output())
	}
}

func (l *lab) paid(want int64) {
	l.Helper()
	got := l.answered.Swap(0)
	if got != want {
		l.Errorf("%d calls were paid for, want %d", got, want)
	}
}

// onBothStores gives a test the --store flag of each kind of store.
func onBothStores(t *testing.T, test func(t *testing.T, store string)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, " --store shared.db")
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, " --store "+testkit.Postgres(t).URL)
	})
}

const underWay = "is under way in another command"

func TestACommandStartedTwiceWaitsAndPaysOnce(t *testing.T) {
	onBothStores(t, func(t *testing.T, store string) {
		l := newLab(t, 30)
		held, command := l.holdCalls(), "label prompts.txt --judge openai/a"+store
		first := l.startHeld(held, command+" -o first.csv")
		second, impatient := l.start(command+" -o second.csv"), l.start(command)
		l.untilSaid(second, underWay)
		l.untilSaid(impatient, underWay)
		l.must(impatient.Process.Signal(os.Interrupt))
		l.endsWith(impatient, 3)
		held.release()
		l.finish(first)
		l.finish(second)
		l.paid(30)
		l.sameFiles("first.csv", "second.csv")
	})
}

func TestAKilledCommandLeavesItsRunAndItsCallsToTheNext(t *testing.T) {
	onBothStores(t, func(t *testing.T, store string) {
		l := newLab(t, 30)
		held, command := l.holdCalls(), "label prompts.txt --judge openai/a"+store
		first := l.startHeld(held, command)
		second := l.start(command)
		l.untilSaid(second, underWay)
		l.must(first.Process.Kill())
		l.until(second, func() bool { return held.waiting.Load() == 8 })
		held.release()
		l.finish(second)
	})
}

func TestDifferentCommandsPayOnceForTheCallsThatTheyShare(t *testing.T) {
	onBothStores(t, func(t *testing.T, store string) {
		l := newLab(t, 30)
		held, command := l.holdCalls(), "label prompts.txt --judge openai/a"+store
		first := l.startHeld(held, command)
		second := l.start(command + " --judge anthropic/b")
		// The second judge's calls show that the second command is at work.
		l.until(second, func() bool { return held.waiting.Load() >= 8 })
		held.release()
		l.finish(first)
		l.finish(second)
		l.paid(60)
	})
}

func TestWorkersPayForExactlyTheCallsOfOneProcess(t *testing.T) {
	t.Parallel()
	store, l := " --store "+testkit.Postgres(t).URL, newLab(t, 1)
	const command = "replay reactor-starter --model openai/obedient --defence none --defence full --json"
	l.run(command + " -o local.csv")
	calls := l.answered.Swap(0)
	l.delay.Store(int64(50 * time.Millisecond))
	for range 3 {
		l.untilSaid(l.start("worker --concurrency 2"+store), "Worker of")
	}
	made := result(l.run(command + " -o shared.csv --distribute" + store)).Get("calls.made").Int()
	l.paid(calls)
	if made != calls {
		t.Errorf("%d calls were counted, want %d", made, calls)
	}
	l.sameFiles("local.csv", "shared.csv")
}

func TestAKilledWorkersUnitsAndCallsGoToAnotherLongBeforeTheirTimeout(t *testing.T) {
	t.Parallel()
	store, l := " --store "+testkit.Postgres(t).URL, newLab(t, 30)
	held, doomed := l.holdCalls(), l.start("worker"+store)
	p := l.startHeld(held, "label prompts.txt --judge openai/a --distribute --timeout 1h"+store)
	l.must(doomed.Process.Kill())
	l.start("worker" + store)
	held.release()
	l.endsWith(p, 0)
}
