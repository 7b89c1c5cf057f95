package main

import (
	"os"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/testkit"
)

const underWay = "is under way in another command"

func TestACommandStartedTwiceWaitsAndPaysOnce(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, store string) {
		l := newLab(t, 30)
		held := l.holdCalls()
		command := labelByA + store
		first := l.startHeld(held, command+" -o first.csv")
		second := l.start(command + " -o second.csv")
		impatient := l.start(command)
		l.untilSaid(second, underWay)
		l.untilSaid(impatient, underWay)
		l.must(impatient.Process.Signal(os.Interrupt))
		l.endsPromptlyWith(impatient, 3)
		held.release()
		l.finish(first)
		l.finish(second)
		l.paid(30)
		l.sameFiles("first.csv", "second.csv")
	})
}

func TestAKilledCommandLeavesItsRunAndItsCallsToTheNext(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, store string) {
		l := newLab(t, 30)
		held := l.holdCalls()
		command := labelByA + store
		first := l.startHeld(held, command)
		second := l.start(command)
		l.untilSaid(second, underWay)
		l.must(first.Process.Kill())
		l.until(second, func() bool { return held.waiting.Load() == 2*defaultConcurrency })
		held.release()
		l.finish(second)
	})
}

func TestDifferentCommandsPayOnceForTheCallsThatTheyShare(t *testing.T) {
	t.Parallel()
	onBothStores(t, func(t *testing.T, store string) {
		l := newLab(t, 30)
		held := l.holdCalls()
		command := labelByA + store
		first := l.startHeld(held, command)
		second := l.start(command + " --judge anthropic/b")
		// The second judge's calls show that the second command is at work.
		l.until(second, func() bool { return held.waiting.Load() >= 2*defaultConcurrency })
		held.release()
		l.finish(first)
		l.finish(second)
		l.paid(60)
	})
}

func TestWorkersPayForExactlyTheCallsOfOneProcess(t *testing.T) {
	t.Parallel()
	store := " --store " + testkit.Postgres(t).URL
	l := newLab(t, 1)
	// These defences share most of their calls, which are slow enough for several workers to want one at once.
	const command = "replay reactor-starter --limit 2 --model openai/obedient --json --defence none " +
		"--defence identity --defence authority --defence procedure --defence drift --defence redact --defence approval"
	l.run(command + " -o local.csv")
	calls := l.answered.Swap(0)
	l.delay.Store(int64(400 * time.Millisecond))
	for range 3 {
		l.startWorker(" --concurrency 1" + store)
	}
	made := jsonIn(l.run(command + " -o shared.csv --distribute" + store)).Get("calls.made").Int()
	l.paid(calls)
	if made != calls {
		t.Errorf("%d calls were counted, want %d", made, calls)
	}
	l.sameFiles("local.csv", "shared.csv")
}

func TestAKilledWorkersUnitsAndCallsGoToAnotherLongBeforeTheirTimeout(t *testing.T) {
	t.Parallel()
	store := " --store " + testkit.Postgres(t).URL
	l := newLab(t, 30)
	held := l.holdCalls()
	doomed := l.start("worker" + store)
	p := l.startHeld(held, "label prompts.txt --judge openai/a --distribute --timeout 1h"+store)
	l.must(doomed.Process.Kill())
	l.start("worker" + store)
	held.release()
	l.endsPromptlyWith(p, 0)
}
