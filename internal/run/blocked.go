package run

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/store"
)

// A retry asks each stored block again, once. It has a name, which is stored with every block that it
// confirms: that is how its other units, and its workers, know not to ask again, whatever their clocks say.

// nameRetry goes on with a retry that was cut short or is under way, and otherwise names a new one.
func nameRetry(st *store.Store, id string) string {
	earlier, err := Find(st, id)
	if err != nil || earlier.Invocation.Retry == "" {
		// A store that can't be read fails the next step.
		return rand.Text()
	}
	if earlier.Ended() && (earlier.Last == nil || earlier.Last.Stopped == "") {
		return rand.Text()
	}
	return earlier.Invocation.Retry
}

// asksAgain reports whether a stored reply is a block that the retry of this name has yet to ask again.
func asksAgain(retry string, got answer) bool {
	return retry != "" && got.Status == model.Blocked && got.retry != retry
}

// auditors is how many units are audited at once.
const auditors = 8

// reopenBlocked forgets the results of a stage that a retry changes.
//
// A result does not say which replies it came from, so each done unit is executed on the journal alone.
// That also finds the units that depend on a block which an earlier stage, or another run, has replaced.
func (r *Run) reopenBlocked(ctx context.Context, stage Stage) error {
	if r.retry == "" || len(stage.Units) == 0 {
		return nil
	}
	var mu sync.Mutex
	var reopened []int
	var audits errgroup.Group
	audits.SetLimit(auditors)
	var readErr error
	for stored, err := range r.resultsOf(stage.Units) {
		readErr = err
		if err != nil || r.Err() != nil {
			break
		}
		if ctx.Err() != nil {
			// The units that are left may hold blocks.
			r.mu.Lock()
			r.unfinished++
			r.mu.Unlock()
			break
		}
		audits.Go(func() error {
			changes, err := r.audit(ctx, stage.Work, stored)
			if changes {
				mu.Lock()
				defer mu.Unlock()
				reopened = append(reopened, stored.Unit)
			}
			return err
		})
	}
	err := audits.Wait()
	if readErr != nil {
		return readErr
	}
	if err != nil {
		return err
	}
	return r.store.Forget(r.ID, reopened)
}

// audit reports whether a done unit holds a block to ask again, or does not follow from the journal.
func (r *Run) audit(ctx context.Context, work Work, stored store.Result) (changes bool, err error) {
	var usage Usage
	if !stored.Done || json.Unmarshal(stored.Usage, &usage) != nil {
		return false, nil //nolint:nilerr // it is executed again in any case
	}
	asker := &auditor{run: r}
	product := work.Execute(context.WithoutCancel(ctx), asker, stored.Unit)
	switch {
	case product.Err != nil:
		return false, product.Err
	case r.Err() != nil:
		return false, r.Err()
	case asker.blocked.Load():
		return true, nil
	case asker.missing.Load():
		// A rejected request is never in the journal, and is sent again only on demand.
		return usage.total().Rejected == 0, nil
	}
	result, err := json.Marshal(product.Result)
	return !bytes.Equal(result, stored.Result), err
}

// auditor answers from the journal alone, and notes what it met.
type auditor struct {
	run              *Run
	blocked, missing atomic.Bool
}

func (a *auditor) Ask(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
	r := a.run
	g := r.gates[name]
	if g.Scripted {
		return g.Complete(ctx, req)
	}
	req.Sampling = g.Sampling(req.Sampling)
	key, err := Key(g.Identity, r.Spec.Revision, place, req)
	if err != nil {
		return r.storeFailed(err).Reply
	}
	got, found := r.lookUp(key)
	if !found {
		a.missing.Store(true)
		return notSent("it is not in the journal").Reply
	}
	if asksAgain(r.retry, got) {
		a.blocked.Store(true)
	}
	return g.Usable(req, got.Reply)
}
