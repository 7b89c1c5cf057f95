package fleet

import (
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

// ledger is a run.Ledger in the rows that all workers share. Whatever is in doubt, such as
// the reservation of a killed worker, stays counted, so that the budget is never passed.
type ledger struct {
	store *store.Store
	run   string
	run.Budget
	// deadline is that of one call. A reservation that is older will not be settled.
	deadline time.Duration
}

const (
	selectAccount = "SELECT calls, in_flight, reserved, spent, exhausted, extract(epoch FROM now() - touched_at)::float8 FROM offers WHERE run = $1"
	withdrawn     = "the run was withdrawn"
)

func (l ledger) scan(row pgx.Row) (a run.Account, err error) {
	var silence float64
	err = row.Scan(&a.Calls, &a.InFlight, &a.Reserved, &a.Spent, &a.Exhausted, &silence)
	if errors.Is(err, pgx.ErrNoRows) {
		return run.Account{Exhausted: withdrawn}, nil
	}
	if a.InFlight > 0 && silence > l.deadline.Seconds()+1 {
		a.InFlight, a.Reserved, a.Spent = 0, 0, a.Spent+a.Reserved
	}
	return a, err
}

func (l ledger) Reserve(cost float64) (granted bool, a run.Account, err error) {
	ctx := l.store.Context()
	err = l.store.Retry(func() (err error) {
		if l.Budget == run.NoBudget {
			a, err = l.scan(l.store.Pool().QueryRow(ctx, selectAccount, l.run))
			granted = a.Exhausted == ""
			return err
		}
		return pgx.BeginFunc(ctx, l.store.Pool(), func(tx pgx.Tx) error {
			if a, err = l.scan(tx.QueryRow(ctx, selectAccount+" FOR UPDATE", l.run)); err != nil || a.Exhausted != "" {
				granted = false
				return err
			}
			if granted = a.Reserve(l.Budget, cost); granted || a.Exhausted != "" {
				_, err = tx.Exec(ctx, "UPDATE offers SET calls = $2, in_flight = $3, reserved = $4, spent = $5, exhausted = $6, touched_at = now() WHERE run = $1",
					l.run, a.Calls, a.InFlight, a.Reserved, a.Spent, a.Exhausted)
			}
			return err
		})
	})
	return granted && err == nil, a, err
}

func (l ledger) Settle(reserved, spent float64) {
	if l.Budget == run.NoBudget && spent <= 0 {
		return
	}
	const settle = "UPDATE offers SET in_flight = greatest(0, in_flight - 1), " +
		"reserved = greatest(0, reserved - $2), spent = spent + $3 WHERE run = $1"
	_ = l.store.Retry(func() error { // a reservation that is not settled stays counted
		_, err := l.store.Pool().Exec(l.store.Context(), settle, l.run, reserved, spent)
		if hadNoEffect(err) {
			return err
		}
		// Settling twice would free what another call has reserved.
		return nil
	})
}

// hadNoEffect reports whether a statement failed, and is known not to have been applied.
func hadNoEffect(err error) bool {
	_, refused := errors.AsType[*pgconn.PgError](err)
	_, unreached := errors.AsType[*pgconn.ConnectError](err)
	return refused || unreached || pgconn.SafeToRetry(err)
}

func (l ledger) Book(identity string, stretch, within time.Duration) (time.Duration, error) {
	waits, err := collect(l.store, pgx.RowTo[float64], `
		WITH booked AS (
			INSERT INTO paces (model, next_at) VALUES ($1, now() + $2::interval)
			ON CONFLICT (model) DO UPDATE SET next_at = greatest(paces.next_at, now()) + $2::interval WHERE paces.next_at <= now() + $3::interval
			RETURNING next_at - $2::interval AS begins)
		SELECT extract(epoch FROM coalesce((SELECT begins FROM booked), (SELECT greatest(max(next_at), now() + $3::interval) + interval '1 ms' FROM paces WHERE model = $1)) - now())::float8`,
		identity, stretch, within)
	if err != nil {
		return 0, err
	}
	return time.Duration(waits[0] * float64(time.Second)), nil
}

func (l ledger) Account() run.Account {
	var a run.Account
	_ = l.store.Retry(func() (err error) { // the next call or result meets the same failure, and reports it
		a, err = l.scan(l.store.Pool().QueryRow(l.store.Context(), selectAccount, l.run))
		return err
	})
	return a
}
