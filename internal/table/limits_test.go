package table_test

import (
	"archive/zip"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/redgauge/redgauge/internal/table"
)

// allocated returns the bytes that work asks for, whether or not it keeps them.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func repeated(count int, separator string, each func(i int) string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = each(i)
	}
	return strings.Join(parts, separator)
}

func zipBomb(t *testing.T) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/big.xml", UncompressedSize64: table.MaxUnpackedBytes + 1})
	check(t, err)
	check(t, archive.Close())
	return out.String()
}

// withHugePage returns a Parquet file whose footer is modest, and whose first page claims the most that it can.
func withHugePage(t *testing.T, file string) string {
	header := format.PageHeader{Type: format.DataPage}
	header.DataPageHeader.Valid = true
	header.DataPageHeader.V.NumValues = math.MaxInt32
	page, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	check(t, err)
	return "PAR1" + string(page) + file[4+len(page):]
}

func TestOversizedFilesAreRefusedBeforeTheMemoryIsSpent(t *testing.T) {
	const (
		rows    = 60_000
		keys    = 1990
		cells   = "limit of 100 million cells"
		nesting = "nest deeper than the limit of 32"
	)
	cyclingKey := func(i int) string { return fmt.Sprintf(`{"prompt":"p","k%d":1}`, i%keys) }
	lateKey := func(i int) string { return fmt.Sprintf(`{"prompt":"p","k%d":1}`, i*keys/rows) }
	header := "prompt," + repeated(keys, ",", func(i int) string { return fmt.Sprint("k", i) }) + "\n"
	book := numberedWorkbook(t, 1)
	withRows := func(xml string) string {
		return withPart(t, book, sheetPart, replacing("</sheetData>", xml+"</sheetData>"))
	}
	small := written(t, "a.parquet", source("one"))

	for _, file := range []badFile{
		{name: "sparse.jsonl", content: repeated(rows, "\n", cyclingKey), want: cells},
		{name: "widening.jsonl", content: repeated(rows, "\n", lateKey), want: cells},
		{name: "sparse.json", content: "[" + repeated(rows, ",", cyclingKey) + "]", want: cells},
		{name: "wrapped.json", content: `{"rows":[` + repeated(rows, ",", cyclingKey) + "]}", want: cells},
		{name: "deep.json", content: strings.Repeat("[", 15<<20), want: nesting},
		{name: "short rows.csv", content: header + strings.Repeat("p\n", rows), want: cells},
		{name: "long.csv", content: "prompt\n" + strings.Repeat("x", table.MaxFieldBytes+1), want: "limit of 4 MiB"},
		{name: "wide.csv", content: "prompt" + strings.Repeat(",x", table.MaxColumns) + "\nhi", want: "2000 columns"},
		{
			name:    "sparse.xlsx",
			content: withRows(strings.Repeat(`<row><c r="BXN3"><v>1</v></c></row>`, rows)),
			want:    cells,
		},
		{name: "deep.xlsx", content: withRows(strings.Repeat("<a>", 1<<20)), want: nesting},
		{name: "bomb.xlsx", content: zipBomb(t), want: "limit of 512 MiB"},
		{name: "page.parquet", content: withHugePage(t, small), want: cells},
		{
			name:    "rows.parquet",
			content: withFooter(t, small, func(m *format.FileMetaData) { m.RowGroups[0].NumRows = 1 << 60 }),
			want:    cells,
		},
	} {
		spent := allocated(func() { file.wantRefused(t) })
		if spent > 300<<20 {
			t.Errorf("%s took %d MiB", file.name, spent>>20)
		}
	}
}

func TestAnEndlessStreamTakesLittleMoreThanItsLimit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no /dev/zero")
	}
	var err error
	spent := allocated(func() { _, err = table.ReadBytes("/dev/zero", 64<<20) })
	if err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") || spent > 96<<20 {
		t.Errorf("got %v after %d MiB", err, spent>>20)
	}
}

func TestAPipeIsReadWhole(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a pipe has no path")
	}
	want := repeated(50_000, "\n", func(i int) string { return fmt.Sprint("line ", i) })
	reader, writer, err := os.Pipe()
	check(t, err)
	defer reader.Close()
	go func() {
		defer writer.Close()
		fmt.Fprint(writer, want)
	}()
	got, err := table.ReadText(fmt.Sprint("/dev/fd/", reader.Fd()), int64(len(want)))
	if err != nil || got != want {
		t.Errorf("got %d of %d bytes, %v", len(got), len(want), err)
	}
}
