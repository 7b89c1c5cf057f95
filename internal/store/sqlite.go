package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

func (s *Store) openSQLite(ctx context.Context, path string) (err error) {
	if err = createPrivate(path); err != nil {
		return err
	}
	if s.writes, err = connect(path, 1, writing); err != nil {
		return err
	}
	migrator, err := newMigrator(ctx, s.writes, goose.DialectSQLite3, "sqlite", "SELECT name FROM sqlite_master")
	if err != nil {
		return err
	}
	// Two commands may create one store at once. The loser tries again and finds the work done.
	for attempt := 1; ; attempt++ {
		if _, err = s.writes.ExecContext(ctx, "PRAGMA journal_mode=WAL"); err == nil {
			_, err = migrator.Up(ctx)
		}
		if err == nil {
			s.readers, err = connect(path, 2, "")
		}
		if err == nil || attempt == 8 {
			return err
		}
		time.Sleep(time.Duration(attempt) * 20 * time.Millisecond)
	}
}

// createPrivate makes a file for its owner only. SQLite gives its logs the same mode.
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

// writing suits keys that are hashes: each commit touches pages all over the index, and a longer log lets more of those writes coincide.
const writing = "&_pragma=cache_size(-6000)&_pragma=wal_autocheckpoint(16000)"

func connect(path string, connections int, tuning string) (*sql.DB, error) {
	// FULL makes a commit survive a loss of power; group commits make that affordable.
	const options = "?_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(FULL)"
	db, err := sql.Open("sqlite", "file:"+url.PathEscape(filepath.ToSlash(path))+options+tuning)
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// remedy says what to do about an error of SQLite's, and otherwise returns usual.
func remedy(err error, usual string) string {
	if known, ok := errors.AsType[*sqlite.Error](err); ok {
		switch known.Code() & 0xff {
		case sqlite3.SQLITE_CORRUPT:
			return "it is damaged, so restore a copy, or save its replies with `sqlite3 OLD .recover | sqlite3 NEW` and use NEW"
		case sqlite3.SQLITE_BUSY:
			return "another program has held it for a minute, so close that, then run the command again"
		case sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR:
			return "check the disk's free space, then run the command again"
		}
	}
	return usual
}
