package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/doc/export"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/protect"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/table"
)

// OutputTable describes the file of -o, for a command that writes rows to it.
func (s *Session) OutputTable() measure.File {
	return measure.File{Path: s.Output, Role: "the file of --output", IsTable: true}
}

// filesOf returns all that a run will write, beginning with its rows.
func (s *Session) filesOf(request measure.Request) []measure.File {
	rows := s.OutputTable()
	rows.Write = func(result measure.Result) error {
		return table.Write(s.Output, result.Source(table.Nests(s.Output)))
	}
	files := []measure.File{rows}
	if writer, writesMore := request.(measure.FileWriter); writesMore {
		files = append(files, writer.Files(s.Output)...)
	}
	return files
}

// Protect refuses, before any work, files that can't be written or that would replace something that is needed.
// It covers the folder of Export too. A file with no path is passed over.
func (s *Session) Protect(files ...measure.File) error {
	if err := s.Load(); err != nil {
		return err
	}
	return s.protectFiles(files, "")
}

func (s *Session) protectFiles(files []measure.File, input string) error {
	files = slices.DeleteFunc(slices.Clone(files), func(file measure.File) bool { return file.Path == "" })
	if len(files) == 0 && s.Export == "" {
		return nil
	}
	for _, file := range files {
		protect.Output(file.Path, file.Role)
	}
	if s.Export != "" {
		protect.OutputFolder(s.Export, "the folder of --export")
	}
	s.keepStoresAndSettings()
	protect.Opened(os.Stdout, "the file that standard output goes to")
	protect.Opened(os.Stderr, "the file that standard error goes to")
	if err := protect.Check(); err != nil {
		return err
	}

	for _, file := range files {
		check := table.CheckWritable
		if file.IsTable {
			check = table.CheckOutput
		}
		// Package protect records only for a process that is one command, so a Go program has this check alone.
		if err := check(file.Path, input, s.Store); err != nil {
			return err
		}
	}
	return nil
}

// storeSuffixes give the files that make up a SQLite store.
var storeSuffixes = []string{"", "-wal", "-shm", "-journal", "-lock"}

// keepStoresAndSettings keeps those that this command uses, and those that another command here would use.
func (s *Session) keepStoresAndSettings() {
	stores := []string{s.Store, os.Getenv(variableOf("store")), DefaultStore}
	for _, path := range []string{s.ConfigPath, os.Getenv(variableOf("config")), config.DefaultPath} {
		if path != "" {
			protect.Keep(path, "the settings file")
			stores = append(stores, storeNamedIn(path))
		}
	}
	for _, path := range stores {
		if path == "" || store.IsPostgres(path) {
			continue
		}
		// SQLite puts its logs beside the file that a link leads to.
		for _, suffix := range storeSuffixes {
			protect.Keep(protect.Resolve(path)+suffix, "the store")
		}
	}
}

// storeNamedIn returns the SQLite store of a settings file, or "".
// Faults in the file are left to the commands that need it.
func storeNamedIn(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return "" // a pipe can be read only once
	}
	settings, _ := config.Load(path)
	where := settings.Defaults.Store
	if where == "" || store.IsPostgres(where) {
		return ""
	}
	return settings.Path(where)
}

// writeFiles writes each file of a run, even if an earlier one fails.
func (s *Session) writeFiles(files []measure.File, result measure.Result, d *doc.Document) error {
	var failures []error
	for _, file := range files {
		if file.Path == "" {
			continue
		}
		err := file.Write(result)
		if empty, isEmpty := errors.AsType[measure.EmptyError](err); isEmpty {
			s.Warn(fmt.Sprintf("%s was not written, as %s", file.Path, empty))
			continue
		}
		failures = append(failures, s.wrote(file.Path, err))
	}
	_, err := s.WriteExport(d)
	return errors.Join(append(failures, err)...)
}

// WriteRows writes a table to Output, if that is set.
func (s *Session) WriteRows(rows table.Source) error {
	if s.Output == "" {
		return nil
	}
	return s.wrote(s.Output, table.Write(s.Output, rows))
}

// WriteFile writes a file whole or not at all, unless its path is empty.
func (s *Session) WriteFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return s.wrote(path, table.WriteFile(path, write))
}

// WriteExport writes the figures of some documents in Export, if that is set, and returns their paths.
func (s *Session) WriteExport(documents ...*doc.Document) ([]string, error) {
	if s.Export == "" {
		return nil, nil
	}
	paths, err := export.Write(s.Export, documents...)
	return paths, s.wrote(human.Plural(len(paths), "file")+" in "+s.Export, err)
}

// wrote tells the user of a write, or returns its failure.
func (s *Session) wrote(what string, err error) error {
	if err != nil {
		return WriteFailure(err)
	}
	s.log().Note("Wrote " + what)
	return nil
}

// WriteFailure marks a failed write as ErrUnfinished, since the work behind it is stored.
// That does not hold if the name itself was refused.
func WriteFailure(err error) error {
	if _, refused := errors.AsType[*protect.ConflictError](err); refused {
		return err
	}
	return unfinished(err)
}

// WriteJSON writes a result as --json prints it.
func WriteJSON(w io.Writer, data any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(data)
}
