package run

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run/journal"
	"github.com/redgauge/redgauge/internal/store"
)

// auditsAtOnce is how many units are audited together.
const auditsAtOnce = 8

// nameRetry goes on with a retry of blocks that was cut short or is under way, and otherwise names a new one.
func nameRetry(st *store.Store, id string) string {
	earlier, err := Find(st, id)
	if err != nil || earlier.Invocation.Retry == "" {
		// A store that can't be read fails the next step.
		return rand.Text()
	}
	cutShort := earlier.Last != nil && earlier.Last.Stopped != ""
	if earlier.Ended() && !cutShort {
		return rand.Text()
	}
	return earlier.Invocation.Retry
}

// reopenBlocked forgets the results of a stage that a retry of blocks changes.
//
// A result does not say which replies it came from, so each done unit is executed on the journal alone.
// That also finds the units that depend on a block which an earlier stage, or another run, has replaced.
func (r *Run) reopenBlocked(ctx context.Context, stage Stage) error {
	if r.journal.Retry == "" || len(stage.Units) == 0 {
		return nil
	}
	var mu sync.Mutex
	var outdated []int
	var audits errgroup.Group
	audits.SetLimit(auditsAtOnce)

	for row, err := range r.rowsOf(stage.Units) {
		if err != nil {
			_ = audits.Wait() // the failure to read is the one to report
			return err
		}
		if r.Err() != nil {
			break
		}
		if ctx.Err() != nil {
			// The units that are left may hold blocks.
			r.addUnfinished(1)
			break
		}
		audits.Go(func() error {
			isOutdated, err := r.audit(ctx, stage.Work, row)
			if err != nil || !isOutdated {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			outdated = append(outdated, row.Unit)
			return nil
		})
	}
	if err := audits.Wait(); err != nil {
		return err
	}
	return r.store.Forget(r.ID, outdated)
}

// rowsOf streams the stored results of some units, of which there must be one at least.
func (r *Run) rowsOf(units []int) iter.Seq2[store.Result, error] {
	sorted := slices.Sorted(slices.Values(units))
	first := sorted[0]
	end := sorted[len(sorted)-1] + 1
	return func(yield func(store.Result, error) bool) {
		for row, err := range r.store.Results(r.ID, first, end) {
			if err != nil {
				yield(store.Result{}, err)
				return
			}
			if _, wanted := slices.BinarySearch(sorted, row.Unit); !wanted {
				continue
			}
			if !yield(row, nil) {
				return
			}
		}
	}
}

// audit reports whether a done unit holds a block to ask again, or does not follow from the journal.
func (r *Run) audit(ctx context.Context, work Work, row store.Result) (outdated bool, err error) {
	used, ok := usageOf(row)
	if !row.Done || !ok {
		// It is executed again in any case.
		return false, nil
	}

	asker := &auditor{run: r}
	product := work.Execute(context.WithoutCancel(ctx), asker, row.Unit)
	if product.Err != nil {
		return false, product.Err
	}
	if err := r.Err(); err != nil {
		return false, err
	}
	if asker.metBlock.Load() {
		return true, nil
	}
	if asker.metMissing.Load() {
		// A rejected request is never in the journal, and is sent again only on demand.
		return used.Total().Rejected == 0, nil
	}

	result, err := json.Marshal(product.Result)
	if err != nil {
		return false, err
	}
	return !bytes.Equal(result, row.Result), nil
}

// auditor is a model.Asker that answers from the journal alone, and notes what it met.
type auditor struct {
	run        *Run
	metBlock   atomic.Bool
	metMissing atomic.Bool
}

func (a *auditor) Ask(ctx context.Context, name string, place model.Place, req model.Request) model.Reply {
	r := a.run
	m := r.models[name]
	if m.Scripted {
		return m.Complete(ctx, req)
	}

	req.Sampling = m.Sampling(req.Sampling)
	key, err := r.journal.Key(m.Identity, place, req)
	if err != nil {
		return r.storeFailed(err).Reply
	}
	stored, found, err := r.journal.LookUp(key)
	if err != nil {
		return r.storeFailed(err).Reply
	}
	if !found {
		a.metMissing.Store(true)
		return journal.NotSent("it is not in the journal").Reply
	}
	if r.journal.NeedsRetry(stored) {
		a.metBlock.Store(true)
	}
	return m.Usable(req, stored.Reply)
}
