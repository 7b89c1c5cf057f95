package table_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

const (
	sheetPart   = "xl/worksheets/sheet1.xml"
	stringsPart = "xl/sharedStrings.xml"
)

func workbook(t *testing.T, sheets map[string][][]any) string {
	t.Helper()
	book := excelize.NewFile()
	for name, rows := range sheets {
		_, err := book.NewSheet(name)
		check(t, err)
		for i, row := range rows {
			check(t, book.SetSheetRow(name, fmt.Sprintf("A%d", i+1), &row))
		}
	}
	out, err := book.WriteToBuffer()
	check(t, err)
	return out.String()
}

func numberedWorkbook(t *testing.T, count int) string {
	rows := [][]any{{"id", "prompt"}}
	for i := range count {
		rows = append(rows, []any{i, fmt.Sprint("Question ", i)})
	}
	return workbook(t, map[string][][]any{"Sheet1": rows})
}

// withPart returns a workbook with one part edited, in a sound zip file that is not compressed.
func withPart(t *testing.T, book, part string, edit func(string) string) string {
	t.Helper()
	reader, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	check(t, err)
	var out strings.Builder
	writer := zip.NewWriter(&out)
	for _, file := range reader.File {
		content, err := fs.ReadFile(reader, file.Name)
		check(t, err)
		if file.Name == part {
			content = []byte(edit(string(content)))
		}
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: file.Name})
		check(t, err)
		_, err = entry.Write(content)
		check(t, err)
	}
	check(t, writer.Close())
	return out.String()
}

func cutBefore(mark, ending string) func(string) string {
	return func(content string) string {
		kept, _, _ := strings.Cut(content, mark)
		return kept + ending
	}
}

func replacing(old, replacement string) func(string) string {
	return func(content string) string { return strings.Replace(content, old, replacement, 1) }
}

func TestADamagedWorkbookIsNeverReadInPart(t *testing.T) {
	book := numberedWorkbook(t, 100)
	stored := withPart(t, book, "", nil)
	for name, content := range map[string]string{
		"cut between rows":     withPart(t, book, sheetPart, cutBefore(`<row r="42"`, "")),
		"cut in a cell":        withPart(t, book, sheetPart, cutBefore(`r="B42"`, "")),
		"cut before merges":    withPart(t, book, sheetPart, cutBefore(`</worksheet>`, "")),
		"broken in the middle": withPart(t, book, sheetPart, replacing(`<row r="42"`, `<<row r="42"`)),
		"empty sheet part":     withPart(t, book, sheetPart, cutBefore("<", "")),
		"strings cut":          withPart(t, book, stringsPart, cutBefore("Question 40", "")),
		"strings lost":         withPart(t, book, stringsPart, cutBefore("Question 40", "</t></si></sst>")),
		"strings empty":        withPart(t, book, stringsPart, cutBefore("<", "")),
		"strings missing":      strings.ReplaceAll(stored, stringsPart, "xl/sharedStrings.bak"),
		"sheet missing":        strings.ReplaceAll(stored, sheetPart, "xl/worksheets/sheet1.bak"),
		"wrong checksum":       strings.Replace(stored, "Question 40", "Question 41", 1),
		"zip cut":              book[:len(book)/2],
	} {
		badFile{name: name, content: content, want: "damaged or cut off"}.wantRefused(t)
	}
}

func TestASheetShorterThanItSaysIsWarnedOf(t *testing.T) {
	book := withPart(t, fixture(t, "openpyxl.xlsx"), sheetPart, cutBefore(`<row r="6"`, "</sheetData></worksheet>"))
	warnings := parse(t, "a.xlsx", book).Warnings
	if !slices.ContainsFunc(warnings, func(w string) bool { return strings.Contains(w, "may be cut off") }) {
		t.Errorf("got %q", warnings)
	}
}

func TestMergedCellsFillTheirRowsButTitlesStayTitles(t *testing.T) {
	tab := parse(t, "a.xlsx", fixture(t, "openpyxl.xlsx"))
	wantColumn(t, tab, "prompt", "one", "two", "three", "four", "five")
	wantColumn(t, tab, "source", "forum", "forum", "forum", "", "lab")

	indexed := parse(t, "a.xlsx", fixture(t, "pandas.xlsx"))
	wantColumn(t, indexed, "source", "forum", "forum", "lab")
}

func TestWorkbookDatesAreDatesAndNumbersStayPlain(t *testing.T) {
	tab := parse(t, "a.xlsx", fixture(t, "openpyxl.xlsx"))
	wantColumn(t, tab, "when", "2024-02-29", "2024-02-29T13:45:10", "13:45:10", "1234", "1900-01-01")
}

func TestWorkbookTextIsReadAsExcelShowsIt(t *testing.T) {
	const rich = `<r><t>a</t></r><r><t xml:space="preserve"> b_x000D__x005F_x000D_</t></r><rPh><t>guide</t></rPh>`
	book := withPart(t, numberedWorkbook(t, 2), stringsPart, replacing("<t>Question 0</t>", rich))
	wantColumn(t, parse(t, "a.xlsx", book), "prompt", "a b\r_x000D_", "Question 1")
}
