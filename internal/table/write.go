package table

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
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

// writers has the function that writes each extension's format.
var writers = map[string]func(io.Writer, Source) error{
	".csv":     delimitedWriter{delimiter: ','}.write,
	".tsv":     delimitedWriter{delimiter: '\t'}.write,
	".jsonl":   jsonWriter{between: "\n", closing: "\n"}.write,
	".json":    jsonWriter{opening: "[\n", between: ",\n", closing: "\n]\n"}.write,
	".parquet": writeParquet,
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Nests reports whether the format of path can hold an object in a cell.
func Nests(path string) bool { return slices.Contains([]string{".json", ".jsonl"}, extension(path)) }

// CheckOutput is [CheckWritable] for a table, whose name must also give a format.
func CheckOutput(path string, inputs ...string) error {
	if writers[extension(path)] == nil {
		return unknownFormat(path)
	}
	return CheckWritable(path, inputs...)
}

func unknownFormat(path string) error {
	return fmt.Errorf("%s: unknown output format; end the name in .jsonl, .csv, .tsv, .json or .parquet", path)
}

// Write writes a table in the format that the extension of path names.
func Write(path string, src Source) error {
	if writers[extension(path)] == nil {
		return unknownFormat(path)
	}
	return WriteFile(path, func(w io.Writer) error { return Encode(w, path, src) })
}

// Encode writes a table as Write would under that name, whose extension must be known.
func Encode(w io.Writer, name string, src Source) error {
	write := writers[extension(name)]
	return write(w, src)
}

type delimitedWriter struct {
	delimiter rune
}

func (d delimitedWriter) write(w io.Writer, src Source) error {
	out := csv.NewWriter(w)
	out.Comma = d.delimiter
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

// jsonWriter writes each row as an object, with this text around and between them.
type jsonWriter struct {
	opening string
	between string
	closing string
}

func (j jsonWriter) write(w io.Writer, src Source) error {
	names := src.Names()
	before := ""
	if _, err := io.WriteString(w, j.opening); err != nil {
		return err
	}
	for cells, err := range src.Rows {
		if err != nil {
			return err
		}
		if _, err := io.WriteString(w, before+Object(names, cells).Text); err != nil {
			return err
		}
		before = j.between
	}
	_, err := io.WriteString(w, j.closing)
	return err
}
