package table

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Type is a column's type, in formats that have types.
type Type uint8

// The types of column.
const (
	Strings Type = iota
	Integers
	Numbers
	Booleans
)

// Column describes one column to write.
type Column struct {
	Name string
	Type Type
}

// Named returns columns of text.
func Named(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		columns[i].Name = name
	}
	return columns
}

// Source is a table to write, one row at a time. Each row has a cell for each column.
type Source struct {
	Columns []Column
	Rows    iter.Seq2[[]Cell, error]
}

// Names returns the names of the columns.
func (s Source) Names() []string {
	names := make([]string, len(s.Columns))
	for i, column := range s.Columns {
		names[i] = column.Name
	}
	return names
}

// RowsOf returns the rows of a list, as cells makes them.
func RowsOf[T any](list []T, cells func(T) []Cell) iter.Seq2[[]Cell, error] {
	return func(yield func([]Cell, error) bool) {
		for _, each := range list {
			if !yield(cells(each), nil) {
				return
			}
		}
	}
}

var writers = map[string]func(io.Writer, Source) error{
	".csv":     func(w io.Writer, src Source) error { return writeDelimited(w, src, ',') },
	".tsv":     func(w io.Writer, src Source) error { return writeDelimited(w, src, '\t') },
	".jsonl":   func(w io.Writer, src Source) error { return writeJSON(w, src, "", "\n", "\n") },
	".json":    func(w io.Writer, src Source) error { return writeJSON(w, src, "[\n", ",\n", "\n]\n") },
	".parquet": writeParquet,
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Nests reports whether the format of path can hold an object in a cell.
func Nests(path string) bool { return slices.Contains([]string{".json", ".jsonl"}, extension(path)) }

// CheckOutput finds out, before any work is paid for, whether Write could write path.
func CheckOutput(path string, inputs ...string) error {
	if writers[extension(path)] == nil {
		return fmt.Errorf("%s: unknown output format; end the name in .jsonl, .csv, .tsv, .json or .parquet", path)
	}
	return CheckWritable(path, inputs...)
}

// CheckWritable finds out whether WriteFile could write path without replacing one of inputs.
func CheckWritable(path string, inputs ...string) error {
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s: this is not a regular file; name a file to write", path)
		}
		for _, input := range inputs {
			if other, err := os.Stat(input); err == nil && os.SameFile(info, other) {
				return fmt.Errorf("%s: the output would replace the input; choose another name", path)
			}
		}
	}
	temp, err := createBeside(path)
	if err != nil {
		return err
	}
	_ = temp.Close()
	return os.Remove(temp.Name())
}

func createBeside(path string) (*os.File, error) {
	dir := filepath.Dir(path)
	temp, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf(".%s.%d.tmp", filepath.Base(path), os.Getpid())), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666)
	if err != nil {
		return nil, fmt.Errorf("%s: can't write in the folder %q (%w); create it, or choose another", path, dir, unwrapPath(err))
	}
	return temp, nil
}

func unwrapPath(err error) error {
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Write writes a table in the format that the extension of path names.
func Write(path string, src Source) error {
	if writers[extension(path)] == nil {
		return CheckOutput(path)
	}
	return WriteFile(path, func(w io.Writer) error { return Encode(w, path, src) })
}

// Encode writes a table as Write would under that name, whose extension must be known.
func Encode(w io.Writer, name string, src Source) error { return writers[extension(name)](w, src) }

// WriteBytes is WriteFile for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return WriteFile(path, func(w io.Writer) error { _, err := w.Write(content); return err })
}

// WriteFile makes path appear whole or not at all.
func WriteFile(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp, err := createBeside(path)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	buffered := bufio.NewWriterSize(temp, 1<<16)
	if err := cmp.Or(write(buffered), buffered.Flush(), temp.Sync(), temp.Close()); err != nil {
		return fmt.Errorf("%s: %w", path, unwrapPath(err))
	}
	return os.Rename(temp.Name(), path)
}

func writeDelimited(w io.Writer, src Source, delimiter rune) error {
	out := csv.NewWriter(w)
	out.Comma = delimiter
	record := src.Names()
	for i, name := range record {
		record[i] = escapeFormula(Text(name))
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for cells, err := range src.Rows {
		if err != nil {
			return err
		}
		for i, cell := range cells {
			record[i] = escapeFormula(cell)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func writeJSON(w io.Writer, src Source, opening, between, closing string) error {
	names, before := src.Names(), ""
	if _, err := io.WriteString(w, opening); err != nil {
		return err
	}
	for cells, err := range src.Rows {
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, before+Object(names, cells).Text); err != nil {
			return err
		}
		before = between
	}
	_, err := io.WriteString(w, closing)
	return err
}
