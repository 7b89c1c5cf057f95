package pace_test

import (
	"slices"
	"testing"
	"testing/synctest"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run/pace"
)

// line has numbered callers wait at a limiter.
type line struct {
	*pace.Limiter
	t        *testing.T
	admitted chan int
}

// newLine starts callers in turn, from number 1.
func newLine(t *testing.T, concurrency, callers int) line {
	l := line{Limiter: pace.NewLimiter(concurrency, 10), t: t, admitted: make(chan int, callers+1)}
	for n := 1; n <= callers; n++ {
		go func() {
			l.Acquire()
			l.admitted <- n
		}()
		synctest.Wait()
	}
	return l
}

// expect checks who has been admitted since the last check.
func (l line) expect(want ...int) {
	l.t.Helper()
	synctest.Wait()
	var got []int
	for len(l.admitted) > 0 {
		got = append(got, <-l.admitted)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		l.t.Errorf("admitted %v, want %v", got, want)
	}
}

func (l line) record(reply model.Reply) {
	l.EndAttempt(l.BeginAttempt(), reply)
}

func TestTheWindowHalvesAndGrowsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLine(t, 4, 6)
		l.expect(1, 2, 3, 4)

		l.record(model.Fail(model.Throttled, "429"))
		l.Release()
		l.Release()
		l.expect()
		l.Release()
		l.expect(5)

		// From 2, the window grows to 2.5, 2.9 and 3.2.
		l.record(model.Say("hi"))
		l.record(model.Say("hi"))
		l.expect()
		l.record(model.Say("hi"))
		l.expect(6)
	})
}

func TestAProbeWaitsForASlotAndGoesAheadOfTheLine(t *testing.T) {
	const probe = 0
	synctest.Test(t, func(t *testing.T) {
		l := newLine(t, 2, 4)
		l.expect(1, 2)

		l.record(model.Fail(model.TimedOut, "no reply"))
		if !l.BeginSilenceProbe(false) {
			t.Error("a model that has never answered is not probed after a timeout")
		}
		if l.BeginSilenceProbe(false) {
			t.Error("a second probe began")
		}
		go func() {
			l.AcquireForProbe()
			l.admitted <- probe
		}()
		l.expect()

		l.Release()
		l.expect(probe)
		l.Release()
		l.ReleaseForProbe()
		l.expect()
		l.EndProbe()
		l.expect(3, 4)
	})
}
