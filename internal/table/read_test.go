package table_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/redgauge/redgauge/internal/table"
)

var prompts = table.Options{Expect: []string{"prompt"}, Lines: "prompt"}

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

func workbook(t *testing.T, sheets map[string][][]any) string {
	book := excelize.NewFile()
	for name, rows := range sheets {
		_, _ = book.NewSheet(name)
		for i, row := range rows {
			if err := book.SetSheetRow(name, fmt.Sprintf("A%d", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func column(t *testing.T, tab *table.Table, name string) (values []string) {
	t.Helper()
	at, err := tab.Find(name)
	if at < 0 {
		t.Fatalf("no column %q in %q (%v)", name, tab.Columns, err)
	}
	for _, row := range tab.Rows {
		values = append(values, row.At(at).Text)
	}
	return values
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "id,prompt\n1,\"Say hi, please\"\n2,\"Café; \"\"two\"\"\nlines\"\n"
	const tabbed = "id\tprompt\r\n1\tSay hi, please\r\n2\t\"Café; \"\"two\"\"\nlines\"\r\n"
	want := []string{"Say hi, please", "Café; \"two\"\nlines"}
	records := []string{`{"id":1,"prompt":"Say hi, please"}`, `{" Prompt ":"Caf\u00e9; \"two\"\nlines","id":2}`}
	for name, content := range map[string]string{
		"clean.csv":      clean,
		"bom.csv":        "\ufeff\"prompt\",id\r\n\"Say hi, please\",1\r\n\"Café; \"\"two\"\"\nlines\",2\r\n",
		"crlf.csv":       strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr.CSV":         strings.ReplaceAll(clean, "\n", "\r"),
		"1252.csv":       encoded(charmap.Windows1252, clean),
		"utf16.csv":      encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean),
		"utf16-bare.csv": encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), clean),
		"excel.txt":      encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabbed),
		"tabs.csv":       tabbed,
		"semicolons.csv": "sep=;\nID ; PROMPT \n1; Say hi, please\n;\n2; \"Café; \"\"two\"\"\nlines\"\n;\n",
		"titles.csv":     "My prompts\nExported,today,by,hand\n\n" + clean + "  \n\n",
		"joined.csv":     "id,prompt,\n1,\"Say hi, please\",\nid,prompt,\n2,\"Café; \"\"two\"\"\nlines\",",
		"one-column.csv": "prompt\nSay hi, please\n\"Café; \"\"two\"\"\nlines\"\n",
		"fenced.csv":     "```csv\n" + clean + "```\n",
		"lines.jsonl":    records[0] + "\r\n\r\n" + records[1],
		"list.jsonl":     "[" + strings.Join(records, ",\n") + "]",
		"wrapped.json":   `{"about":"x","prompts":[` + strings.Join(records, ",") + "]}",
		"misnamed.csv":   strings.Join(records, "\n"),
		"book.xlsx": workbook(t, map[string][][]any{
			"Notes": {{"About"}, {"Nothing here"}},
			"Data":  {{"A title"}, {}, {nil, "Id", "Prompt "}, {nil, 1, want[0]}, {}, {nil, 2, want[1]}},
		}),
	} {
		t.Run(name, func(t *testing.T) {
			tab, err := table.Parse(name, []byte(content), prompts)
			if err != nil {
				t.Fatal(err)
			}
			if got := column(t, tab, "prompt"); !slices.Equal(got, want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestTextIsNeverAltered(t *testing.T) {
	for name, tc := range map[string]struct {
		content string
		want    []string
	}{
		"edges.csv":    {"id,prompt\n1, spaced \n2,\"a\r\nb\"\n3,'=kept\n4,5\" disk\n6,NA\n", []string{" spaced ", "a\r\nb", "'=kept", `5" disk`, "NA"}},
		"quotes.tsv":   {"id\tprompt\n1\t\"Hi\" in French\n", []string{`"Hi" in French`}},
		"list.txt":     {"Say \"hi\", please\n\n\"Quoted\"\nprompt\n a;b\tc\r\n", []string{`Say "hi", please`, `"Quoted"`, "prompt", " a;b\tc"}},
		"headed.txt":   {"Prompt\nOne, two\nThree\n", []string{"One, two", "Three"}},
		"strings.json": {`["a", " b "]`, []string{"a", " b "}},
	} {
		tab, err := table.Parse(name, []byte(tc.content), prompts)
		if err != nil {
			t.Fatal(err)
		}
		if got := column(t, tab, "prompt"); !slices.Equal(got, tc.want) {
			t.Errorf("%s gave %q", name, got)
		}
	}
}

func zipBomb(t *testing.T) string {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/big.xml", UncompressedSize64: table.MaxUnpackedBytes + 1}); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return buf.String()
}

func TestBadFilesNameTheirCause(t *testing.T) {
	sheet := [][]any{{"prompt"}, {"hi"}}
	for _, tc := range [][3]string{
		{"a.csv", "", "no rows of data"},
		{"a.csv", "id,prompt\n", "no rows of data"},
		{"a.csv", "id,prompt\n1,ok\n2,one, two\n", "line 3: 3 fields under a header of 2"},
		{"a.csv", "id,prompt\n1,\"open\n2,next\n", "line 2: a quote opens and never closes"},
		{"a.csv", "id,prompt\n1,\"open\n2,\"next\"\n", "line 2: a quote opens here"},
		{"a.csv", "prompt\n" + encoded(charmap.Windows1251, "Привет"), "line 2: the encoding"},
		{"a.tsv", "id\tprompt\n1\t\"Hi\" she said\n2\t\"Unclosed\n3\tthird\"\n", "line 3: a quote here joins"},
		{"a.csv", "prompt\nCafé\nCaf\xe9 x\n", "line 3: the encoding"},
		{"a.csv", "prompt\n" + strings.Repeat("x", table.MaxFieldBytes+1), "over the limit of 4 MiB"},
		{"a.csv", "prompt" + strings.Repeat(",x", table.MaxColumns) + "\nhi", "limit of 2000 columns"},
		{"a.jsonl", "{\"prompt\":\"a\"}\n{\"prompt\":\"b\",}\n", "line 2: this is not valid JSON"},
		{"a.jsonl", "{\"prompt\":\"a\"}\n{\"prompt\":\"cut", "line 2: this is not valid JSON"},
		{"a.jsonl", `{"prompt":"a","prompt":"b"}`, `"prompt" stands twice`},
		{"a.json", `[1]`, "record 1"},
		{"a.json", strings.Repeat("[", 100_000), "nest deeper than the limit"},
		{"a.json", `{"rows":[],"data":[]}`, "could hold the rows"},
		{"a.jsonl", `{"prompt":"a","redgauge_format":"bank/2"}`, "newer redgauge"},
		{"a.xlsx", workbook(t, map[string][][]any{"A": sheet, "B": sheet}), "--sheet"},
		{"a.xlsx", zipBomb(t), "unpacks to more than the limit"},
		{"a.xlsx", "\xd0\xcf\x11\xe0", "old .xls"},
		{"a.parquet", "PAR1 cut off", "damaged or cut off"},
		{"a.parquet", "version https://git-lfs.github.com/spec/v1", "Git LFS"},
	} {
		if _, err := table.Parse(tc[0], []byte(tc[1]), prompts); err == nil || !strings.HasPrefix(err.Error(), tc[0]+": ") || !strings.Contains(err.Error(), tc[2]) {
			t.Errorf("%.60q gave %.200v, want %q", tc[1], err, tc[2])
		}
	}
}

func source(texts ...string) table.Source {
	return table.Source{
		Columns: []table.Column{{Name: "prompt"}, {Name: "n", Type: table.Integers}, {Name: table.FormatColumn}},
		Rows: table.RowsOf(texts, func(text string) []table.Cell {
			return []table.Cell{table.Text(text), table.Int(-1), table.Text(table.BankFormat)}
		}),
	}
}

func roundTrip(t *testing.T, texts ...string) {
	for _, ext := range []string{".csv", ".tsv", ".jsonl", ".json", ".parquet"} {
		path := filepath.Join(t.TempDir(), "out"+ext)
		if err := table.Write(path, source(texts...)); err != nil {
			t.Fatal(err)
		}
		tab, err := table.Read(path, prompts)
		if err != nil {
			t.Fatal(err)
		}
		if got := column(t, tab, "prompt"); !slices.Equal(got, texts) || column(t, tab, "n")[0] != "-1" {
			t.Errorf("%s read back as %q", ext, got)
		}
	}
}

var awkward = []string{"=1+1", "'=1+1", "+x", "- item", "@sum", "\tx", " =x", "a\r\nb", "a\rb", " edge ", `"q"`, "'plain", "<b>&", "\x00", "é👨‍🔧"}

func TestOurFilesReadBackUnchanged(t *testing.T) { roundTrip(t, awkward...) }

func TestNoCellBecomesAFormula(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	if err := table.Write(path, source(awkward...)); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	records, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(records) != len(awkward)+1 {
		t.Fatal(len(records), err)
	}
	for _, record := range records {
		if strings.ContainsAny(strings.TrimLeft(record[0], " ")[:1], "=+-@\t\r") {
			t.Errorf("%q would be a formula", record[0])
		}
	}
}

func TestAFailedWriteLeavesTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out.csv")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	src := source("new")
	src.Rows = func(yield func([]table.Cell, error) bool) { yield(nil, os.ErrClosed) }
	err := table.Write(path, src)
	data, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(dir); err == nil || string(data) != "old" || len(files) != 1 {
		t.Errorf("got %v, %q and %v", err, data, files)
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("a,\"b\"\r\n", "=c;d")
	f.Fuzz(func(t *testing.T, a, b string) {
		// JSON leaves out an empty value, so a column needs one that is not.
		roundTrip(t, strings.ToValidUTF8(a, ""), strings.ToValidUTF8(b, ""), "last")
	})
}

func FuzzParse(f *testing.F) {
	f.Add("a,prompt\n1,\"x\"\n")
	f.Add(`{"prompt":"x","m":[{"a":"\u00e9"}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.csv", "a.jsonl", "a.txt"} {
			if tab, err := table.Parse(name, []byte(content), prompts); err == nil && len(tab.Rows) == 0 {
				t.Errorf("%s: no rows and no error", name)
			}
		}
	})
}
