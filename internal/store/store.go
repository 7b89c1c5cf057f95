// Package store keeps the journal of replies, and runs with their results, in a SQLite file or in PostgreSQL.
//
// It stores JSON that other packages give it, and knows nothing of its shape.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

const versionTable = "redgauge_migrations"

// Store is safe for concurrent use, and several processes may share one.
type Store struct {
	// name is the path, or the URL without its secrets.
	name            string
	readers, writes *sql.DB
	// pool is nil unless the store is in PostgreSQL.
	pool   *pgxpool.Pool
	lookUp *sql.Stmt
	writer *writer
}

// Open opens the store at a path or a postgres:// URL, and creates it if there is none.
func Open(ctx context.Context, where string) (*Store, error) {
	s := &Store{name: Name(where)}
	var err error
	switch {
	case IsPostgres(where):
		err = s.openPostgres(ctx, where)
	case strings.Contains(where, "://"):
		err = errors.New("a store is a file or a postgres:// URL")
	default:
		err = s.openSQLite(ctx, where)
	}
	if err == nil {
		s.lookUp, err = s.readers.PrepareContext(ctx, selectReply)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: can't open the store: %w; %s", s.name, errors.Join(err, s.disconnect()), remedy(err, "name another with --store"))
	}
	s.writer = newWriter(s)
	return s, nil
}

// Exists reports whether Open would find a store at a path. A database is taken to be there.
func Exists(where string) bool {
	_, err := os.Stat(where)
	return strings.Contains(where, "://") || !errors.Is(err, fs.ErrNotExist)
}

// OpenExisting is Open for commands that only look at earlier runs.
func OpenExisting(ctx context.Context, where string) (*Store, error) {
	if !Exists(where) {
		return nil, fmt.Errorf("%s: there is no store here; go to the folder of the run, or name its store with --store", where)
	}
	return Open(ctx, where)
}

// newMigrator refuses, before anything is written, another program's tables and a newer version's store.
func newMigrator(ctx context.Context, db *sql.DB, dialect goose.Dialect, folder, tableNames string) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return nil, err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable))
	if err != nil {
		return nil, err
	}
	var tables, ours, version int
	err = db.QueryRowContext(ctx, "SELECT count(*), count(*) FILTER (WHERE name = $1) FROM ("+tableNames+") AS t", versionTable).Scan(&tables, &ours)
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is damaged, or is not a store (%w)", err)
	case tables == 0:
		return provider, nil
	case ours == 0:
		return nil, errors.New("it is another program's database")
	}
	if err := db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version); err != nil {
		return nil, err
	}
	if newest := len(provider.ListSources()); version > newest {
		return nil, fmt.Errorf("its format %d is from a newer redgauge (this one reads up to %d), so upgrade", version, newest)
	}
	return provider, nil
}

// Close waits for pending writes.
func (s *Store) Close() error {
	return s.wrap(errors.Join(s.writer.close(), s.lookUp.Close(), s.disconnect()))
}

func (s *Store) disconnect() (err error) {
	for _, db := range []*sql.DB{s.readers, s.writes} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if s.pool != nil {
		s.pool.Close()
	}
	return err
}

// outage is how long a database may be away, as in a restart, before the store gives up.
const outage = 2 * time.Minute

// Retry calls try, which must be safe to repeat, until the database has answered.
func (s *Store) Retry(try func() error) error {
	for began, pause := time.Now(), 10*time.Millisecond; ; pause = min(2*pause, time.Second) {
		if err := try(); err == nil || s.pool == nil || !isPassing(err) || time.Since(began) > outage {
			return s.wrap(err)
		}
		time.Sleep(pause)
	}
}

// failure is an error that already names the store and the remedy.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func (s *Store) wrap(err error) error {
	if _, wrapped := errors.AsType[failure](err); err == nil || wrapped {
		return err
	}
	return failure{fmt.Errorf("%s: the store failed: %w; %s", s.name, err, remedy(err, "check the database, then run the command again"))}
}

// query reads all the rows of a query.
func query[T any](s *Store, fields func(*T) []any, text string, args ...any) (all []T, err error) {
	err = s.Retry(func() error {
		rows, err := s.readers.Query(text, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for all = nil; rows.Next(); {
			var value T
			if err := rows.Scan(fields(&value)...); err != nil {
				return err
			}
			all = append(all, value)
		}
		return rows.Err()
	})
	return all, err
}

// queryRow reads one row, which must be there.
func (s *Store) queryRow(into []any, text string, args ...any) error {
	return s.Retry(func() error { return s.readers.QueryRow(text, args...).Scan(into...) })
}
