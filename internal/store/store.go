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

	claims   claims
	patience *patience
	// readOnly says why nothing can be written, or is nil.
	readOnly error
	// scratch is the folder of a copy that is read in the store's place.
	scratch string
}

// Open opens the store at a path or a postgres:// URL for writing, and creates it if there is none.
func Open(ctx context.Context, where string) (*Store, error) { return open(ctx, where, true) }

func open(ctx context.Context, where string, mustWrite bool) (*Store, error) {
	s := &Store{name: Name(where), patience: newPatience()}
	context.AfterFunc(ctx, s.patience.stopNow)
	var err error
	switch {
	case IsPostgres(where):
		err = s.openPostgres(ctx, where, mustWrite)
	case strings.Contains(where, "://"):
		err = errors.New("a store is a file or a postgres:// URL")
	default:
		err = s.openSQLite(ctx, where, mustWrite)
	}
	if err == nil {
		s.lookUp, err = s.readers.PrepareContext(ctx, selectReply)
	}
	if err != nil {
		_ = s.disconnect() // the first error is the one to tell
		if errors.Is(err, ErrReadOnly) {
			return nil, err
		}
		return nil, fmt.Errorf("%s: can't open the store: %w; %s", s.name, err, remedy(err, "name another with --store"))
	}
	s.writer = newWriter(s)
	if s.pool != nil {
		go s.watch()
	}
	return s, nil
}

// Exists reports whether Open would find a store at a path. A database is taken to be there.
func Exists(where string) bool {
	_, err := os.Stat(where)
	return strings.Contains(where, "://") || !errors.Is(err, fs.ErrNotExist)
}

// OpenExisting is Open for commands that look at earlier runs. It also opens a store that is read-only.
func OpenExisting(ctx context.Context, where string) (*Store, error) {
	if !Exists(where) {
		return nil, fmt.Errorf("%s: there is no store here; go to the folder of the run, or name its store with --store", where)
	}
	return open(ctx, where, false)
}

// newMigrator refuses, before anything is written, another program's tables and a newer version's store.
// It also reports whether the store has the newest format.
func newMigrator(
	ctx context.Context, db *sql.DB, dialect goose.Dialect, folder, tableNames string,
) (provider *goose.Provider, current bool, err error) {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return nil, false, err
	}
	provider, err = goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable))
	if err != nil {
		return nil, false, err
	}
	var tables, ours, version int
	count := "SELECT count(*), count(*) FILTER (WHERE name = $1) FROM (" + tableNames + ") AS t"
	err = db.QueryRowContext(ctx, count, versionTable).Scan(&tables, &ours)
	switch {
	case isDamaged(err):
		return nil, false, fmt.Errorf("it is damaged, or is not a store (%w)", err)
	case err != nil:
		return nil, false, err
	case tables == 0:
		return provider, false, nil
	case ours == 0:
		return nil, false, errors.New("it is another program's database")
	}
	err = db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version)
	if err != nil {
		return nil, false, err
	}
	newest := len(provider.ListSources())
	if version > newest {
		const tooNew = "its format %d is from a newer redgauge (this one reads up to %d), so upgrade"
		return nil, false, fmt.Errorf(tooNew, version, newest)
	}
	return provider, version == newest, nil
}

// Close waits for pending writes, and ends the store's claims.
func (s *Store) Close() error {
	err := s.writer.close()
	if s.Context().Err() != nil {
		// Saying goodbye to a database that hangs takes many seconds.
		go s.disconnect() //nolint:errcheck // the database is known to be away
		return s.wrap(err)
	}
	return s.wrap(errors.Join(err, s.lookUp.Close(), s.disconnect()))
}

func (s *Store) disconnect() (err error) {
	defer s.patience.end()
	if s.claims.locker != nil {
		err = s.claims.close()
	}
	for _, db := range []*sql.DB{s.readers, s.writes} {
		if db != nil {
			err = errors.Join(err, db.Close())
		}
	}
	if s.pool != nil {
		s.pool.Close()
	}
	if s.scratch != "" {
		err = errors.Join(err, os.RemoveAll(s.scratch))
	}
	return err
}

// failure is an error that already names the store and the remedy.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func (s *Store) wrap(err error) error {
	if _, wrapped := errors.AsType[failure](err); err == nil || wrapped {
		return err
	}
	if errors.Is(err, errInterrupted) {
		return failure{fmt.Errorf("%s: %w; once it does, run the same command again to continue", s.name, err)}
	}
	return failure{fmt.Errorf("%s: the store failed: %w; %s", s.name, err, remedy(err, "check the database, then run the command again"))}
}

// query reads all the rows of a query.
func query[T any](s *Store, fields func(*T) []any, text string, args ...any) (all []T, err error) {
	err = s.Retry(func() error {
		rows, err := s.readers.QueryContext(s.Context(), text, args...)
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
	return s.Retry(func() error { return s.readers.QueryRowContext(s.Context(), text, args...).Scan(into...) })
}
