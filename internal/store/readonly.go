package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrReadOnly is why nothing can be written to a store that can only be read.
var ErrReadOnly = errors.New("the store is read-only")

// Writable returns nil, or an error that tells the user why the store can only be read.
func (s *Store) Writable() error { return s.readOnly }

func (s *Store) markReadOnly(cause, remedy string) {
	s.readOnly = failure{fmt.Errorf("%s: %w, as %s; %s", s.name, ErrReadOnly, cause, remedy)}
}

// readOnlyPart names what keeps a SQLite store from being written, if anything does.
func readOnlyPart(path string) string {
	if isReadOnly(filepath.Dir(path)) {
		return "its folder"
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if isReadOnly(path + suffix) {
			return "the file " + filepath.Base(path) + suffix
		}
	}
	return ""
}

const (
	// besideWriters reads through the log and its index, and so sees what another user's command goes on to write.
	besideWriters = "&mode=ro"
	// asItIs reads the file alone. Without it SQLite would create a log and an index.
	asItIs = "&mode=ro&immutable=1"
)

// openReadOnly opens a SQLite store, and writes nothing to it or beside it.
func (s *Store) openReadOnly(ctx context.Context, path string) error {
	log, err := os.Stat(path + "-wal")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	mode := asItIs
	switch {
	case log != nil && Exists(path+"-shm"):
		mode = besideWriters
	case log != nil && log.Size() > 0:
		// The log holds commits, and can't be read until it has an index.
		return s.openCopy(ctx, path)
	}
	s.readers, err = connect(path, 2, mode)
	if err != nil {
		return err
	}
	_, current, err := sqliteMigrator(ctx, s.readers)
	if current {
		s.writes = s.readers
		return nil
	}
	if isDamaged(err) {
		return err
	}
	// A copy can be migrated, and can be given a new index. Any other fault shows there too.
	err = s.readers.Close()
	if err != nil {
		return err
	}
	return s.openCopy(ctx, path)
}

// openCopy reads a private copy of a store, brought up to date.
func (s *Store) openCopy(ctx context.Context, path string) error {
	folder, err := os.MkdirTemp("", "redgauge")
	if err != nil {
		return fmt.Errorf("it is read-only and must be read from a copy, for which TMPDIR has no place: %w", err)
	}
	s.scratch = folder
	// Where an open file can be removed, not even a killed command leaves the copy behind.
	defer os.RemoveAll(folder)
	copied := filepath.Join(folder, "store.db")
	err = copyFile(path, copied)
	if err != nil {
		return err
	}
	err = copyFile(path+"-wal", copied+"-wal")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	db, err := connect(copied, 1, "")
	if err != nil {
		return err
	}
	// Closing moves the log into the file.
	err = errors.Join(migrateSQLite(ctx, db), db.Close())
	if err != nil {
		return err
	}
	s.readers, err = connect(copied, 1, asItIs)
	if err != nil {
		return err
	}
	s.writes = s.readers
	return s.readers.PingContext(ctx)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
