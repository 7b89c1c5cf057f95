// Package store keeps the journal of replies, and runs with their results, in one SQLite file.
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
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations/*.sql
var migrations embed.FS

const versionTable = "redgauge_migrations"

// Store is safe for concurrent use, and several processes may share its file.
type Store struct {
	path    string
	readers *sql.DB
	lookUp  *sql.Stmt
	writer  *writer
}

// Open opens the store at path, and creates it, for its owner only, if there is none.
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("%s: can't open the store: %w; name another with --store", path, err)
	}
	return s, nil
}

// OpenExisting is Open for commands that only look at earlier runs.
func OpenExisting(ctx context.Context, path string) (*Store, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: there is no store here; go to the folder of the run, or name its store with --store", path)
	}
	return Open(ctx, path)
}

func open(ctx context.Context, path string) (*Store, error) {
	if strings.Contains(path, "://") {
		return nil, errors.New("a store is a file, not a URL")
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	writes, err := connect(path, 1)
	if err != nil {
		return nil, err
	}
	s := &Store{path: path}
	if err = migrate(ctx, writes); err == nil {
		s.readers, err = connect(path, 4)
	}
	if err == nil {
		s.lookUp, err = s.readers.PrepareContext(ctx, selectReply)
	}
	if err != nil {
		return nil, errors.Join(err, writes.Close())
	}
	s.writer = newWriter(writes)
	return s, nil
}

func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// Closing a file drops the process's locks on it, so one that exists is not opened.
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return f.Close()
}

func connect(path string, connections int) (*sql.DB, error) {
	// FULL makes a commit survive a loss of power; group commits make that affordable.
	const options = "?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(FULL)"
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+options)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

func migrate(ctx context.Context, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithTableName(versionTable))
	if err != nil {
		return err
	}
	if err := checkOurs(ctx, db, len(provider.ListSources())); err != nil {
		return err
	}
	// Two commands may create one store at once. The loser tries again and finds the work done.
	for attempt := 1; ; attempt++ {
		if _, err = db.ExecContext(ctx, "PRAGMA journal_mode=WAL"); err == nil {
			_, err = provider.Up(ctx)
		}
		if err == nil || attempt == 8 {
			return err
		}
		time.Sleep(time.Duration(attempt) * 20 * time.Millisecond)
	}
}

// checkOurs refuses, before anything is written, another program's database and a newer version's store.
func checkOurs(ctx context.Context, db *sql.DB, newest int) error {
	var tables, ours, version int
	err := db.QueryRowContext(ctx, "SELECT count(*), count(*) FILTER (WHERE name = ?) FROM sqlite_master", versionTable).Scan(&tables, &ours)
	switch {
	case err != nil:
		return fmt.Errorf("the file is damaged, or is not a store (%w)", err)
	case tables == 0:
		return nil
	case ours == 0:
		return errors.New("the file is another program's database")
	}
	if err := db.QueryRowContext(ctx, "SELECT coalesce(max(version_id), 0) FROM "+versionTable).Scan(&version); err != nil {
		return err
	}
	if version > newest {
		return fmt.Errorf("its format %d is from a newer redgauge (this one reads up to %d), so upgrade", version, newest)
	}
	return nil
}

// Close waits for pending writes.
func (s *Store) Close() error {
	return s.wrap(errors.Join(s.lookUp.Close(), s.readers.Close(), s.writer.close()))
}

func (s *Store) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: the store failed: %w; check the disk's free space, then run the command again", s.path, err)
}
