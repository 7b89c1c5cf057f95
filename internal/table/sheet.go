package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// sheet holds only the cells that have a value, so that its size is known before a grid is made of it.
type sheet struct {
	name       string
	rows       []sparseRow // those that are not empty
	width      int
	merges     []cellRange
	lastRow    int // the last that the sheet mentions, empty or not
	statedRows int // what the sheet says of its own size
}

type sparseRow struct {
	number int
	cells  []sparseCell
}

type sparseCell struct {
	column int // from 0
	text   string
}

// cellRange counts rows and columns from 1.
type cellRange struct {
	column   int // the first
	firstRow int
	lastRow  int
}

// grid returns the first count rows, all as wide as the widest.
func (s *sheet) grid(count int) []Row {
	rows := make([]Row, min(count, len(s.rows)))
	for i := range rows {
		rows[i] = Row{Number: s.rows[i].number, Cells: make([]Cell, s.width)}
		for _, cell := range s.rows[i].cells {
			rows[i].Cells[cell.column] = Text(cell.text)
		}
	}
	return rows
}

// sheetReader builds a sheet from its XML elements.
type sheetReader struct {
	book  *workbook
	sheet *sheet

	row      int
	rowsSeen int
	cells    []sparseCell // of the row so far

	column     int // of the current cell, from 1
	cellType   string
	cellStyle  string
	hasFormula bool
	value      []byte
	inline     []byte
}

func (b *workbook) readSheet(entry sheetEntry) (*sheet, error) {
	r := &sheetReader{book: b, sheet: &sheet{name: entry.name}}
	if err := b.archive.walk(entry.part, r.visit); err != nil {
		return nil, err
	}
	slices.SortStableFunc(r.sheet.rows, func(a, b sparseRow) int { return cmp.Compare(a.number, b.number) })
	return r.sheet, nil
}

func (r *sheetReader) visit(e element) error {
	switch {
	case e.name == "c" && e.parent == "row":
		if e.closing {
			return r.endCell()
		}
		return r.beginCell(e)
	case e.closes("v"):
		r.value = append(r.value[:0], e.text...)
	case e.holdsCellText():
		r.inline = append(r.inline, e.text...)
		if len(r.inline) > MaxFieldBytes {
			return fmt.Errorf("row %d: %w", r.row, errFieldSize)
		}
	case e.opens("f"):
		r.hasFormula = true
	case e.name == "row" && e.parent == "sheetData":
		if e.closing {
			return r.endRow()
		}
		return r.beginRow(e)
	case e.opens("dimension"):
		stated, _ := parseRange(e.attr("ref")) // a hint, which writers may leave out
		r.sheet.statedRows = stated.lastRow
	case e.opens("mergeCell"):
		merged, err := parseRange(e.attr("ref"))
		if err != nil {
			return damagedWorkbook("merged cells: %w", err)
		}
		r.sheet.merges = append(r.sheet.merges, merged)
		r.sheet.lastRow = max(r.sheet.lastRow, merged.lastRow)
	}
	return nil
}

func (r *sheetReader) beginRow(e element) error {
	r.row++
	if ref := e.attr("r"); ref != "" {
		number, err := strconv.Atoi(ref)
		if err != nil {
			return damagedWorkbook("a row has the number %.20q", ref)
		}
		r.row = number
	}
	r.rowsSeen++
	if max(r.row, r.rowsSeen) > excelize.TotalRows {
		return fmt.Errorf("it has more than a sheet's limit of %d rows; save it as CSV", excelize.TotalRows)
	}
	r.sheet.lastRow = max(r.sheet.lastRow, r.row)
	r.cells = r.cells[:0]
	r.column = 0
	return nil
}

func (r *sheetReader) endRow() error {
	if !slices.ContainsFunc(r.cells, func(cell sparseCell) bool { return isFilled(Text(cell.text)) }) {
		return nil
	}
	s := r.sheet
	for _, cell := range r.cells {
		s.width = max(s.width, cell.column+1)
	}
	if s.width > MaxColumns {
		return errColumns
	}
	s.rows = append(s.rows, sparseRow{number: r.row, cells: slices.Clone(r.cells)})
	rows := int64(len(s.rows))
	if rows*int64(s.width) > MaxCells {
		return errCells
	}
	return nil
}

func (r *sheetReader) beginCell(e element) error {
	r.column++
	if ref := e.attr("r"); ref != "" {
		column, _, err := excelize.CellNameToCoordinates(ref)
		if err != nil {
			return damagedWorkbook("row %d: %w", r.row, err)
		}
		r.column = column
	}
	if max(r.column, len(r.cells)) > excelize.MaxColumns {
		return errColumns
	}
	r.cellType = e.attr("t")
	r.cellStyle = e.attr("s")
	r.hasFormula = false
	r.value = r.value[:0]
	r.inline = r.inline[:0]
	return nil
}

func (r *sheetReader) endCell() error {
	text, err := r.cellText()
	if err != nil {
		return err
	}
	if err := r.book.text.spend(len(text)); err != nil {
		return fmt.Errorf("row %d: %w", r.row, err)
	}
	if text != "" || r.hasFormula {
		r.cells = append(r.cells, sparseCell{column: r.column - 1, text: text})
	}
	return nil
}

// cellText applies no number format but a date's, since one would turn the id 1234 into "1,234".
func (r *sheetReader) cellText() (string, error) {
	value := string(r.value)
	switch {
	case r.cellType == "inlineStr" && len(r.inline) > 0:
		return unescapeCellText(string(r.inline)), nil
	case value == "":
		return "", nil
	case r.cellType == "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(r.book.sharedStrings) {
			return "", damagedWorkbook("the text of row %d is not among its shared strings", r.row)
		}
		return r.book.sharedStrings[index], nil
	case r.cellType == "" || r.cellType == "n":
		return r.book.numberText(value, r.cellStyle), nil
	}
	return value, nil
}

// escapedUnits is how a workbook writes what XML can't hold, such as _x000D_ for a carriage return.
var escapedUnits = regexp.MustCompile(`(_x[[:xdigit:]]{4}_)+`)

func unescapeCellText(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedUnits.ReplaceAllStringFunc(text, func(escaped string) string {
		var units []uint16
		for digits := range strings.FieldsFuncSeq(escaped, func(r rune) bool { return r == '_' || r == 'x' }) {
			unit, _ := strconv.ParseUint(digits, 16, 16) // the pattern allows nothing else
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// parseRange reads a reference such as "B2:B5", or "B2".
func parseRange(ref string) (cellRange, error) {
	first, last, isRange := strings.Cut(ref, ":")
	if !isRange {
		last = first
	}
	column, firstRow, err := excelize.CellNameToCoordinates(first)
	if err != nil {
		return cellRange{}, err
	}
	_, lastRow, err := excelize.CellNameToCoordinates(last)
	return cellRange{column: column, firstRow: firstRow, lastRow: lastRow}, err
}

// fillMerged gives the value of merged cells to every row of data that they span.
// A title or a heading is not among rows, and so is never copied. Nor is a value copied sideways,
// which would make a prompt of a note that spans the table.
func fillMerged(rows []Row, merges []cellRange, budget *textBudget) error {
	byNumber := func(row Row, number int) int { return cmp.Compare(row.Number, number) }
	visited := 0
	for _, merged := range merges {
		first, found := slices.BinarySearchFunc(rows, merged.firstRow, byNumber)
		column := merged.column - 1
		if !found || rows[first].At(column).Kind == Absent {
			continue
		}
		value := rows[first].Cells[column]
		for _, row := range rows[first+1:] {
			if row.Number > merged.lastRow {
				break
			}
			visited++
			if visited > len(rows)*len(row.Cells) {
				return damagedWorkbook("its merged cells overlap")
			}
			if isFilled(row.Cells[column]) {
				continue
			}
			if err := budget.spend(len(value.Text)); err != nil {
				return err
			}
			row.Cells[column] = value
		}
	}
	return nil
}
