package store_test

import (
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/testkit"
)

func TestADecisionReplacesOnlyTheOneThatWasSeen(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { twoStoresDecide(t, filepath.Join(t.TempDir(), "store.db")) })
	t.Run("postgres", func(t *testing.T) { twoStoresDecide(t, testkit.Postgres(t).URL) })
}

func twoStoresDecide(t *testing.T, where string) {
	ours, theirs := open(t, where), open(t, where)
	decide := func(st *store.Store, choice string, seen store.Decision, want string) store.Decision {
		t.Helper()
		standing, err := st.Decide("a", choice, seen)
		must(t, err)
		if standing.Choice != want {
			t.Fatalf("after %q in place of %v, %v stands; want %q", choice, seen, standing, want)
		}
		return standing
	}
	var nothing store.Decision
	first := decide(ours, "yes", nothing, "yes")
	decide(theirs, "no", nothing, "yes")
	second := decide(theirs, "no", first, "no")
	decide(ours, "", first, "no")
	decide(theirs, "", second, "")
	if choices, err := ours.Decisions(); err != nil || len(choices) > 0 {
		t.Errorf("got %v (%v)", choices, err)
	}
	// The same choice, made anew within the second, is a newer decision.
	third := decide(theirs, "yes", nothing, "yes")
	decide(ours, "", first, "yes")
	decide(ours, "yes", nothing, "yes")
	decide(theirs, "", third, "yes")

	var won atomic.Int64
	var racers sync.WaitGroup
	for n := range 8 {
		racers.Go(func() {
			choice := fmt.Sprint("choice ", n)
			standing, err := []*store.Store{ours, theirs}[n%2].Decide("b", choice, nothing)
			if err != nil {
				t.Error(err)
			}
			if standing.Choice == choice {
				won.Add(1)
			}
		})
	}
	racers.Wait()
	if won.Load() != 1 {
		t.Errorf("%d of those who decided at once were told that theirs stands", won.Load())
	}
}
