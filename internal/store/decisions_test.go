package store_test

import (
	"fmt"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/redgauge/redgauge/internal/store"
)

func decisionReplacesOnlyTheOneSeen(t *testing.T, where string) {
	ours := open(t, where)
	theirs := open(t, where)
	decide := func(st *store.Store, choice string, seen store.Decision, want string) store.Decision {
		t.Helper()
		current, err := st.Decide("a", choice, seen)
		must(t, err)
		if current.Choice != want {
			t.Fatalf("after %q in place of %v, %v holds; want %q", choice, seen, current, want)
		}
		return current
	}

	var nothing store.Decision
	first := decide(ours, "yes", nothing, "yes")
	decide(theirs, "no", nothing, "yes")
	second := decide(theirs, "no", first, "no")
	decide(ours, "", first, "no")
	decide(theirs, "", second, "")
	choices, err := ours.Decisions()
	must(t, err)
	if len(choices) > 0 {
		t.Errorf("got %v after the decision was taken back", choices)
	}

	// The same choice, made anew within the second, is a newer decision.
	third := decide(theirs, "yes", nothing, "yes")
	decide(ours, "", first, "yes")
	decide(ours, "yes", nothing, "yes")
	decide(theirs, "", third, "yes")
}

func oneOfSimultaneousDecisionsWins(t *testing.T, where string) {
	stores := []*store.Store{open(t, where), open(t, where)}
	var winners atomic.Int64
	var reviewers errgroup.Group
	for n := range 8 {
		reviewers.Go(func() error {
			choice := fmt.Sprint("choice ", n)
			current, err := stores[n%2].Decide("b", choice, store.Decision{})
			if err != nil {
				return err
			}
			if current.Choice == choice {
				winners.Add(1)
			}
			return nil
		})
	}
	must(t, reviewers.Wait())
	if winners.Load() != 1 {
		t.Errorf("%d of those who decided at once were told that theirs holds", winners.Load())
	}
}
