package table

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// parseWorkbook reads the named sheet, or the only visible one that holds an expected column.
func (t *Table) parseWorkbook(data []byte, opts Options) error {
	t.Unit = "row"
	if err := checkUnpackedSize(data); err != nil {
		return err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: MaxUnpackedBytes})
	if err != nil || book.SheetCount == 0 {
		return fmt.Errorf("this zip file is not an xlsx workbook, or is damaged; unpack it, or save it again as .xlsx")
	}
	defer book.Close()
	var marked, others []sheet
	for _, name := range book.GetSheetList() {
		visible, _ := book.GetSheetVisible(name)
		if opts.Sheet == "" && !visible || opts.Sheet != "" && Normal(name) != Normal(opts.Sheet) {
			continue
		}
		rows, err := sheetRows(book, name)
		if err != nil {
			return fmt.Errorf("sheet %q: %w", name, err)
		}
		if len(rows) < 2 {
			continue
		}
		if _, ok := findHeader(rows, opts.Expect); ok {
			marked = append(marked, sheet{name, rows})
		} else {
			others = append(others, sheet{name, rows})
		}
	}
	if len(marked) == 0 {
		marked = others
	}
	switch {
	case len(marked) == 1:
		return t.setGrid(marked[0].rows, opts.Expect)
	case len(marked) > 1:
		return fmt.Errorf("sheets %q and %q could both be the table; name one with --sheet", marked[0].name, marked[1].name)
	case opts.Sheet != "":
		return fmt.Errorf("no sheet named %q holds a table; the sheets are %s", opts.Sheet, strings.Join(book.GetSheetList(), ", "))
	}
	return nil
}

type sheet struct {
	name string
	rows []Row
}

// checkUnpackedSize trusts the sizes in the directory, because archive/zip fails on an entry that outgrows its own.
func checkUnpackedSize(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return fmt.Errorf("the workbook is damaged (%w); download or save it again", err)
	}
	var total uint64
	for _, file := range archive.File {
		if total += min(file.UncompressedSize64, MaxUnpackedBytes+1); total > MaxUnpackedBytes {
			return errUnpacked
		}
	}
	return nil
}

// sheetRows returns the rows that are not empty, all as wide as the widest.
func sheetRows(book *excelize.File, name string) ([]Row, error) {
	cursor, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer cursor.Close()
	var rows []Row
	width, size := 0, 0
	for number := 1; cursor.Next(); number++ {
		if number > excelize.TotalRows {
			return nil, errCells
		}
		// Raw values, since a number format would turn the id 1234 into "1,234".
		values, err := cursor.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", number, err)
		}
		row := Row{Number: number}
		for _, value := range values {
			// One shared string may stand in any number of cells.
			if size += len(value); size > MaxUnpackedBytes {
				return nil, errUnpacked
			}
			if len(value) > MaxFieldBytes {
				return nil, fmt.Errorf("row %d: %w", number, errFieldSize)
			}
			row.Cells = append(row.Cells, Text(value))
		}
		if filled(row) == 0 {
			continue
		}
		if width = max(width, len(row.Cells)); width > MaxColumns {
			return nil, errColumns
		}
		if rows = append(rows, row); len(rows)*width > MaxCells {
			return nil, errCells
		}
	}
	for i := range rows {
		rows[i].Cells = slices.Grow(rows[i].Cells, width-len(rows[i].Cells))[:width]
	}
	return rows, cursor.Error()
}
