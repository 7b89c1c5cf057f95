package fleet

import (
	"context"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/redgauge/redgauge/internal/store"
)

// openJobs follows a SELECT or a DELETE, and picks the jobs of run $1 that have not ended.
const openJobs = " FROM river_job WHERE finalized_at IS NULL AND args @> jsonb_build_object('run', $1::text)"

// deleteWaitingJobs removes the jobs of run $1 that no worker is at.
const deleteWaitingJobs = "DELETE" + openJobs + " AND state <> 'running'"

// exec runs a statement, which must be safe to repeat, until the database has answered.
func exec(st *store.Store, sql string, args ...any) error {
	return st.Retry(func() error {
		_, err := st.Pool().Exec(st.Context(), sql, args...)
		return err
	})
}

// collect is exec for a statement that returns rows.
func collect[T any](st *store.Store, read pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	var all []T
	err := st.Retry(func() error {
		rows, err := st.Pool().Query(st.Context(), sql, args...)
		if err != nil {
			return err
		}
		all, err = pgx.CollectRows(rows, read)
		return err
	})
	return all, err
}

// fromJSON reads a row of one column of JSON.
func fromJSON[T any](row pgx.CollectableRow) (T, error) {
	var value T
	var encoded []byte
	if err := row.Scan(&encoded); err != nil {
		return value, err
	}
	err := json.Unmarshal(encoded, &value)
	return value, err
}

// sleep ends early if ctx does.
func sleep(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
}
