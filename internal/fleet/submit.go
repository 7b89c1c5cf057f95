package fleet

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

const (
	// A job that has begun goes before those that have not, so that work keeps to its order.
	begunPriority, freshPriority = 1, 2
	// mostCrashes bounds how often River retries one unit.
	mostCrashes  = 10
	jobsInInsert = 5000
	// grace is how long a queue may have no worker before the command says so, or gives up on a stopped model.
	grace = 2 * time.Second
	// longestRest bounds the pause between two counts of the queue.
	longestRest = 2 * time.Second
)

// Submitter queues the units of a run for workers. It is a run.Remote and a run.Ledger.
type Submitter struct {
	ledger
	offer offer
	abort context.Context
	// surveyedAt is when the queue was last counted.
	surveyedAt time.Time
}

// NewSubmitter returns the submitter of one invocation of a command.
func NewSubmitter(st *store.Store, models []model.Endpoint, opts run.Options) *Submitter {
	s := &Submitter{ledger: ledger{store: st, Budget: opts.Budget, deadline: opts.Timeout}, abort: opts.Abort, offer: offer{
		Invocation: rand.Text(), Retries: opts.Retries, Timeout: opts.Timeout, MaxWait: opts.MaxWait, PolicyStreak: opts.PolicyStreak,
		Budget: opts.Budget, Terms: map[string]model.Terms{}, Queues: map[string][]string{},
	}}
	for _, m := range models {
		s.offer.Terms[m.Name] = m.Terms
	}
	return s
}

// Account returns what the workers have used.
func (s *Submitter) Account() run.Account {
	if a := s.ledger.Account(); a.Exhausted != withdrawn {
		return a
	}
	return run.Account{}
}

// Offer makes a run known to workers, with a fresh budget.
func (s *Submitter) Offer(record run.Record) error {
	s.run, s.offer.Run, s.offer.Version = record.ID, record.ID, record.Spec.Version
	s.offer.Retry = record.Invocation.Retry
	terms, err := json.Marshal(s.offer)
	return cmp.Or(err, exec(s.store, `INSERT INTO offers (run, invocation, terms) VALUES ($1, $2, $3) ON CONFLICT (run) DO UPDATE
		SET invocation = $2, terms = $3, calls = 0, spent = 0, exhausted = ''`, s.run, s.offer.Invocation, string(terms)))
}

// Withdraw ends the offer, unless another command has taken the run over.
func (s *Submitter) Withdraw() error {
	return exec(s.store, "DELETE FROM offers WHERE run = $1 AND invocation = $2", s.run, s.offer.Invocation)
}

const ofRun = " FROM river_job WHERE finalized_at IS NULL AND args @> jsonb_build_object('run', $1::text)"

// Execute queues units, and waits for the workers. When ctx ends it takes back those that none has begun.
func (s *Submitter) Execute(ctx context.Context, r *run.Run, lanes []run.Lane, left func(units int)) error {
	for _, lane := range lanes {
		s.offer.Queues[queueName(r.Spec, lane.Models)] = lane.Models
	}
	if err := s.store.Retry(func() error { return s.enqueue(r.Spec, lanes) }); err != nil {
		return err
	}
	unservedSince := map[string]time.Time{}
	rescuedAt := time.Now()
	for s.abort.Err() == nil {
		if time.Since(rescuedAt) > rescueEach {
			err := s.rescueFromDead()
			if err != nil {
				return err
			}
			rescuedAt = time.Now()
		}
		began, wake := time.Now(), ctx
		if ctx.Err() != nil {
			wake = s.abort
			err := s.takeBack()
			if err != nil {
				return err
			}
		}
		units, err := s.survey(r, unservedSince)
		if err != nil {
			return err
		}
		left(units)
		if units == 0 {
			return nil
		}
		// Counting a long queue takes a while, and must not crowd out the workers.
		sleep(wake, min(max(pollEach/2, 20*time.Since(began)), longestRest))
	}
	return nil
}

// takeBack has the workers start no new call, and removes the units that none is at.
func (s *Submitter) takeBack() error {
	err := exec(s.store, "UPDATE offers SET exhausted = 'the command was interrupted' WHERE run = $1", s.run)
	if err != nil {
		return err
	}
	return exec(s.store, "DELETE"+ofRun+" AND state <> 'running'", s.run)
}

// enqueue replaces whatever an earlier command left queued. A unit that a worker is at is left to it.
func (s *Submitter) enqueue(spec run.Spec, lanes []run.Lane) error {
	ctx := s.store.Context()
	terms, termsErr := json.Marshal(s.offer)
	client, err := river.NewClient(riverpgxv5.New(s.store.Pool()), &river.Config{Logger: slog.New(slog.DiscardHandler)})
	if err := cmp.Or(termsErr, err); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.store.Pool(), func(tx pgx.Tx) error {
		_, offerErr := tx.Exec(ctx, "UPDATE offers SET terms = $3 WHERE run = $1 AND invocation = $2", s.run, s.offer.Invocation, string(terms))
		_, deleteErr := tx.Exec(ctx, "DELETE"+ofRun+" AND state <> 'running'", s.run)
		rows, _ := tx.Query(ctx, "SELECT (args->>'unit')::bigint"+ofRun, s.run) // the rows hold any error
		running, err := pgx.CollectRows(rows, pgx.RowTo[int])
		err = cmp.Or(offerErr, deleteErr, err)
		for _, lane := range lanes {
			opts := &river.InsertOpts{Queue: queueName(spec, lane.Models), Priority: freshPriority, MaxAttempts: mostCrashes}
			for numbers := range slices.Chunk(lane.Units, jobsInInsert) {
				var jobs []river.InsertManyParams
				for _, number := range numbers {
					if !slices.Contains(running, number) {
						jobs = append(jobs, river.InsertManyParams{Args: unit{s.run, s.offer.Invocation, number, s.deadline}, InsertOpts: opts})
					}
				}
				if err == nil && jobs != nil {
					_, err = client.InsertManyFastTx(ctx, tx, jobs)
				}
			}
		}
		return err
	})
}

type backlog struct {
	Queue string
	Units int
}

// survey counts the units left, and deals with each queue that no worker serves.
func (s *Submitter) survey(r *run.Run, unservedSince map[string]time.Time) (units int, err error) {
	const countByQueue = "SELECT queue, count(*)" + ofRun + " GROUP BY queue ORDER BY queue"
	backlogs, err := collect(s.store, pgx.RowToStructByPos[backlog], countByQueue, s.run)
	if err != nil {
		return 0, err
	}
	const alive = "SELECT status FROM workers WHERE seen_at > now() - $1::interval ORDER BY id"
	workers, err := collect(s.store, fromJSON[status], alive, presumedDead)
	if err != nil {
		return 0, err
	}
	if time.Since(s.surveyedAt) > longestRest+grace {
		// The database was away, and the workers have had no time to speak since.
		clear(unservedSince)
	}
	s.surveyedAt = time.Now()
	var waiting []string
	for _, b := range backlogs {
		units += b.Units
		best, served := bestStance(workers, s.offer.Invocation, b.Queue)
		switch {
		case served || unservedSince[b.Queue].IsZero():
			unservedSince[b.Queue] = time.Now()
		case time.Since(unservedSince[b.Queue]) < grace:
		case best.Stopped != "":
			r.Halt(best.Stopped, best.Stop)
			err = cmp.Or(err, exec(s.store, "DELETE"+ofRun+" AND queue = $2 AND state <> 'running'", s.run, b.Queue))
		case best.Declined != "":
			waiting = append(waiting, fmt.Sprintf("%s (a worker declined: %s)", strings.Join(s.offer.Queues[b.Queue], " with "), best.Declined))
		default:
			waiting = append(waiting, strings.Join(s.offer.Queues[b.Queue], " with "))
		}
	}
	if waiting != nil {
		r.Say("Waiting for `redgauge worker` to serve " + strings.Join(waiting, "; ") + ".")
	}
	return units, err
}

// bestStance reports whether any worker serves a queue, and otherwise returns the most telling reason.
func bestStance(workers []status, invocation, queue string) (best stance, served bool) {
	for _, w := range workers {
		switch each, known := w[invocation][queue]; {
		case !known:
		case each.serves():
			return each, true
		case best.Stopped == "":
			best = each
		}
	}
	return best, false
}
