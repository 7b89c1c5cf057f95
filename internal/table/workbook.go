package table

import (
	"fmt"
	"path"
	"strings"
)

// workbook is an xlsx file, with what its sheets refer to.
//
// It is read part by part, and not through excelize, whose row reader drops every error: it returns the rows
// that come before a cut, and an empty cell for a string that is lost.
type workbook struct {
	archive       *archive
	sheets        []sheetEntry
	sharedStrings []string
	dateStyles    []dateStyle // by the number of a cell's style
	from1904      bool        // dates count from 1904, and not from 1900
	text          textBudget
}

type sheetEntry struct {
	name    string
	part    string
	visible bool
}

// parseWorkbook reads the named sheet, or the only visible one that holds an expected column.
func (t *Table) parseWorkbook(data []byte, opts Options) error {
	t.Unit = "row"
	book, err := openWorkbook(data)
	if err != nil {
		return err
	}
	chosen, err := book.chooseSheet(opts)
	if err != nil || chosen == nil {
		return err
	}
	rows := int64(len(chosen.rows))
	if err := checkSize(rows, rows*int64(chosen.width)); err != nil {
		return err
	}
	if chosen.statedRows > chosen.lastRow {
		t.warnf("sheet %q says that it has %d rows, but ends at row %d; it may be cut off",
			chosen.name, chosen.statedRows, chosen.lastRow)
	}
	if err := t.setGrid(chosen.grid(len(chosen.rows)), opts.Expect); err != nil {
		return err
	}
	return fillMerged(t.Rows, chosen.merges, &book.text)
}

// chooseSheet returns nil if no sheet has rows.
func (b *workbook) chooseSheet(opts Options) (*sheet, error) {
	var names []string
	var withExpected, others []*sheet
	for _, entry := range b.sheets {
		names = append(names, entry.name)
		wanted := entry.visible
		if opts.Sheet != "" {
			wanted = Normal(entry.name) == Normal(opts.Sheet)
		}
		if !wanted {
			continue
		}
		s, err := b.readSheet(entry)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", entry.name, err)
		}
		if len(s.rows) < 2 {
			continue
		}
		if _, hasExpected := findHeader(s.grid(headerSearchRows), opts.Expect); hasExpected {
			withExpected = append(withExpected, s)
		} else {
			others = append(others, s)
		}
	}

	candidates := withExpected
	if len(candidates) == 0 {
		candidates = others
	}
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case len(candidates) > 1:
		return nil, fmt.Errorf("sheets %q and %q could both be the table; name one with --sheet",
			candidates[0].name, candidates[1].name)
	case opts.Sheet != "":
		return nil, fmt.Errorf("no sheet named %q holds a table; the sheets are %s",
			opts.Sheet, strings.Join(names, ", "))
	}
	return nil, nil
}

func openWorkbook(data []byte) (*workbook, error) {
	archive, err := openArchive(data)
	if err != nil {
		return nil, err
	}
	rootLinks, err := archive.linksOf("")
	if err != nil {
		return nil, err
	}
	main := rootLinks.partOfType("officeDocument", "xl/workbook.xml")
	if !archive.has(main) || path.Ext(main) != ".xml" {
		return nil, errNotWorkbook
	}
	links, err := archive.linksOf(main)
	if err != nil {
		return nil, err
	}

	book := &workbook{archive: archive}
	if err := book.readSheetList(main, links); err != nil {
		return nil, err
	}
	if err := book.readSharedStrings(links.partOfType("sharedStrings", "xl/sharedStrings.xml")); err != nil {
		return nil, err
	}
	if err := book.readStyles(links.partOfType("styles", "xl/styles.xml")); err != nil {
		return nil, err
	}
	return book, nil
}

func (b *workbook) readSheetList(part string, links partLinks) error {
	err := b.archive.walk(part, func(e element) error {
		switch {
		case e.opens("workbookPr"):
			value := e.attr("date1904")
			b.from1904 = b.from1904 || value == "1" || value == "true"
		case e.opens("sheet"):
			state := e.attr("state")
			b.sheets = append(b.sheets, sheetEntry{
				name:    e.attr("name"),
				part:    links.byID[e.attr("id")],
				visible: state == "" || state == "visible",
			})
		}
		return nil
	})
	if err == nil && len(b.sheets) == 0 {
		return errNotWorkbook
	}
	return err
}

// readSharedStrings allows a workbook to have none. A cell that refers to one is refused then.
func (b *workbook) readSharedStrings(part string) error {
	if !b.archive.has(part) {
		return nil
	}
	var text []byte
	return b.archive.walk(part, func(e element) error {
		switch {
		case e.holdsCellText():
			text = append(text, e.text...)
			if len(text) > MaxFieldBytes {
				return errFieldSize
			}
		case e.closes("si"):
			b.sharedStrings = append(b.sharedStrings, unescapeCellText(string(text)))
			text = text[:0]
			return checkSize(int64(len(b.sharedStrings)), int64(len(b.sharedStrings)))
		}
		return nil
	})
}
