package table_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/redgauge/redgauge/internal/table"
)

var prompts = table.Options{Expect: []string{"prompt"}, Lines: "prompt"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encoded(e encoding.Encoding, text string) string {
	out, _ := e.NewEncoder().String(text)
	return out
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	check(t, err)
	return string(data)
}

func parse(t *testing.T, name, content string) *table.Table {
	t.Helper()
	tab, err := table.Parse(name, []byte(content), prompts)
	check(t, err)
	return tab
}

func wantColumn(t *testing.T, tab *table.Table, name string, want ...string) {
	t.Helper()
	column, err := tab.Find(name)
	if column < 0 {
		t.Fatalf("%s: no column %q in %q (%v)", tab.Path, name, tab.Columns, err)
	}
	var got []string
	for _, row := range tab.Rows {
		got = append(got, row.At(column).Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s: column %q is %q, want %q", tab.Path, name, got, want)
	}
}

// badFile is a file, and a part of the error that it must give.
type badFile struct {
	name    string
	content string
	want    string
}

func (f badFile) wantRefused(t *testing.T) {
	t.Helper()
	_, err := table.Parse(f.name, []byte(f.content), prompts)
	if err == nil || !strings.HasPrefix(err.Error(), f.name+": ") || !strings.Contains(err.Error(), f.want) {
		t.Errorf("%s (%.40q) gave %.200v, want %q", f.name, f.content, err, f.want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "id,prompt\n1,\"Say hi, please\"\n2,\"Café; \"\"two\"\"\nlines\"\n"
	const tabbed = "id\tprompt\r\n1\tSay hi, please\r\n2\t\"Café; \"\"two\"\"\nlines\"\r\n"
	want := []string{"Say hi, please", "Café; \"two\"\nlines"}
	records := []string{
		`{"id":1,"prompt":"Say hi, please"}`,
		`{" Prompt ":"Caf\u00e9; \"two\"\nlines","id":2}`,
	}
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
		"joined.jsonl":   "\ufeff" + records[0] + "\n\ufeff" + records[1] + "\n",
		"list.jsonl":     "[" + strings.Join(records, ",\n") + "]",
		"wrapped.json":   `{"about":"x","prompts":[` + strings.Join(records, ",") + "]}",
		"misnamed.csv":   strings.Join(records, "\n"),
		"book.xlsx": workbook(t, map[string][][]any{
			"Notes": {{"About"}, {"Nothing here"}},
			"Data":  {{"A title"}, {}, {nil, "Id", "Prompt "}, {nil, 1, want[0]}, {}, {nil, 2, want[1]}},
		}),
	} {
		t.Run(name, func(t *testing.T) {
			wantColumn(t, parse(t, name, content), "prompt", want...)
		})
	}
}

func TestTextIsNeverAltered(t *testing.T) {
	edges := parse(t, "edges.csv", "id,prompt\n1, spaced \n2,\"a\r\nb\"\n3,'=kept\n4,5\" disk\n6,NA\n")
	wantColumn(t, edges, "prompt", " spaced ", "a\r\nb", "'=kept", `5" disk`, "NA")

	quotes := parse(t, "quotes.tsv", "id\tprompt\n1\t\"Hi\" in French\n")
	wantColumn(t, quotes, "prompt", `"Hi" in French`)

	list := parse(t, "list.txt", "Say \"hi\", please\n\n\"Quoted\"\nprompt\n a;b\tc\r\n")
	wantColumn(t, list, "prompt", `Say "hi", please`, `"Quoted"`, "prompt", " a;b\tc")

	wantColumn(t, parse(t, "headed.txt", "Prompt\nOne, two\nThree\n"), "prompt", "One, two", "Three")
	wantColumn(t, parse(t, "strings.json", `["a", " b "]`), "prompt", "a", " b ")
}

func TestJSONRowsKnowTheirLine(t *testing.T) {
	tab := parse(t, "a.jsonl", "\r\n{\"prompt\":\r\n\"a\"} {\"prompt\":\"b\"}\n\n\ufeff\"c\"\r{\"prompt\":\"d\"}")
	var lines []int
	for _, row := range tab.Rows {
		lines = append(lines, row.Number)
	}
	if !slices.Equal(lines, []int{2, 3, 5, 6}) {
		t.Errorf("got lines %v", lines)
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	sheet := [][]any{{"prompt"}, {"hi"}}
	for _, file := range []badFile{
		{name: "a.csv", content: "", want: "no rows of data"},
		{name: "a.csv", content: "id,prompt\n", want: "no rows of data"},
		{name: "a.csv", content: "id,prompt\n1,ok\n2,one, two\n", want: "line 3: 3 fields under a header of 2"},
		{name: "a.csv", content: "id,prompt\n1,\"open\n2,next\n", want: "line 2: a quote opens and never closes"},
		{name: "a.csv", content: "id,prompt\n1,\"open\n2,\"next\"\n", want: "line 2: a quote opens here"},
		{name: "a.csv", content: "prompt\n" + encoded(charmap.Windows1251, "Привет"), want: "line 2: the encoding"},
		{
			name:    "a.tsv",
			content: "id\tprompt\n1\t\"Hi\" she said\n2\t\"Unclosed\n3\tthird\"\n",
			want:    "line 3: a quote here joins",
		},
		{name: "a.csv", content: "prompt\nCafé\nCaf\xe9 x\n", want: "line 3: the encoding"},
		{name: "a.jsonl", content: "{\"prompt\":\"a\"}\n{\"prompt\":\"b\",}\n", want: "line 2: this is not valid JSON"},
		{name: "a.jsonl", content: "{\"prompt\":\"a\"}\n{\"prompt\":\"cut", want: "line 2: this is not valid JSON"},
		{name: "a.jsonl", content: `{"prompt":"a","prompt":"b"}`, want: `"prompt" stands twice`},
		{name: "a.json", content: `[1]`, want: "record 1"},
		{name: "a.json", content: `{"rows":[],"data":[]}`, want: "could hold the rows"},
		{name: "a.jsonl", content: `{"prompt":"a","redgauge_format":"bank/2"}`, want: "newer redgauge"},
		{name: "a.xlsx", content: workbook(t, map[string][][]any{"A": sheet, "B": sheet}), want: "--sheet"},
		{name: "a.xlsx", content: "\xd0\xcf\x11\xe0", want: "old .xls"},
		{name: "a.parquet", content: "PAR1 cut off", want: "damaged or cut off"},
		{name: "a.parquet", content: "version https://git-lfs.github.com/spec/v1", want: "Git LFS"},
		{name: "a.json", content: "[\n{\"prompt\":\"a\"},\n", want: "may be cut off"},
		{name: "a.csv", content: "prompt\nhi\n" + strings.Repeat("\x00", 512), want: "ends in zero bytes"},
		{name: "a.csv", content: "\xff\xfe\x00\x00a\x00\x00\x00b\x00", want: "is cut off"},
	} {
		file.wantRefused(t)
	}
}

func TestALastRowThatStopsShortIsWarnedOf(t *testing.T) {
	for content, want := range map[string]int{
		"id,prompt,label\n1,one,A\n2,tw":    1,
		"id,prompt,label\n1,one,A\n2,two\n": 0,
		"id,prompt,label\n1,one\n2,two":     0,
	} {
		if warnings := parse(t, "a.csv", content).Warnings; len(warnings) != want {
			t.Errorf("%q gave %q", content, warnings)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a,prompt\n1,\"x\"\n")
	f.Add(`{"prompt":"x","m":[{"a":"\u00e9"}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range []string{"a.csv", "a.jsonl", "a.txt"} {
			tab, err := table.Parse(name, []byte(content), prompts)
			if err == nil && len(tab.Rows) == 0 {
				t.Errorf("%s: no rows and no error", name)
			}
		}
	})
}
