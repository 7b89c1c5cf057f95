package table_test

import (
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/table"
)

var awkward = []string{
	"=1+1", "'=1+1", "+x", "- item", "@sum", "\tx", " =x",
	"a\r\nb", "a\rb", " edge ", `"q"`, "'plain", "<b>&", "\x00", "é👨‍🔧",
}

func source(texts ...string) table.Source {
	return table.Source{
		Columns: []table.Column{{Name: "prompt"}, {Name: "n", Type: table.Integers}, {Name: table.FormatColumn}},
		Rows: table.RowsOf(texts, func(text string) []table.Cell {
			return []table.Cell{table.Text(text), table.Int(-1), table.Text(table.BankFormat)}
		}),
	}
}

func written(t *testing.T, name string, src table.Source) string {
	t.Helper()
	var out strings.Builder
	check(t, table.Encode(&out, name, src))
	return out.String()
}

func roundTrip(t *testing.T, texts ...string) {
	for _, name := range []string{"a.csv", "a.tsv", "a.jsonl", "a.json", "a.parquet"} {
		tab := parse(t, name, written(t, name, source(texts...)))
		wantColumn(t, tab, "prompt", texts...)
		wantColumn(t, tab, "n", slices.Repeat([]string{"-1"}, len(texts))...)
	}
}

func TestOurFilesReadBackUnchanged(t *testing.T) { roundTrip(t, awkward...) }

func FuzzRoundTrip(f *testing.F) {
	f.Add("a,\"b\"\r\n", "=c;d")
	f.Fuzz(func(t *testing.T, a, b string) {
		// JSON leaves out an empty value, so a column needs one that is not.
		roundTrip(t, strings.ToValidUTF8(a, ""), strings.ToValidUTF8(b, ""), "last")
	})
}

func TestNoCellBecomesAFormula(t *testing.T) {
	content := written(t, "a.csv", source(awkward...))
	records, err := csv.NewReader(strings.NewReader(content)).ReadAll()
	check(t, err)
	if len(records) != len(awkward)+1 {
		t.Fatalf("got %d records", len(records))
	}
	for _, record := range records {
		first := strings.TrimLeft(record[0], " ")[:1]
		if strings.ContainsAny(first, "=+-@\t\r") {
			t.Errorf("%q would be a formula", record[0])
		}
	}
}

func TestAFailedWriteLeavesEveryOldFile(t *testing.T) {
	dir := t.TempDir()
	first := filepath.Join(dir, "first.csv")
	second := filepath.Join(dir, "second.csv")
	check(t, table.WriteFiles(table.FileOf(first, []byte("old")), table.FileOf(second, []byte("old"))))

	failing := table.File{Path: second, Write: func(io.Writer) error { return io.ErrShortWrite }}
	err := table.WriteFiles(table.FileOf(first, []byte("new")), failing)
	if err == nil || !strings.Contains(err.Error(), "second.csv: the file could not be written") {
		t.Errorf("got %v", err)
	}
	entries, err := os.ReadDir(dir)
	check(t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
		if string(content) != "old" {
			t.Errorf("%s holds %q", entry.Name(), content)
		}
	}
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	path := filepath.Join(t.TempDir(), "out.csv")
	check(t, os.WriteFile(path, nil, 0o600))
	check(t, table.Write(path, source("new")))
	info, err := os.Stat(path)
	check(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}
