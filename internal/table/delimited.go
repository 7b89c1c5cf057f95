package table

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var sepLine = regexp.MustCompile(`^"?(?i:sep)=([[:punct:]\t])"?[\r\n]`)

// dialect is one way to read the top of a delimited file.
type dialect struct {
	delimiter byte
	padded    bool
	marked    bool // its header holds an expected column
	width     int  // columns in its header
	regular   int  // sampled rows as wide as the header
}

func (d dialect) better(other dialect) bool {
	switch {
	case d.marked != other.marked:
		return d.marked
	case (d.width > 1) != (other.width > 1):
		return d.width > 1
	case d.regular != other.regular:
		return d.regular > other.regular
	}
	return d.width > other.width
}

// sniff picks the delimiter under which the top of the text looks most like a table.
func sniff(text string, expect []string, delimiters string) dialect {
	var best dialect
	for _, delimiter := range []byte(delimiters) {
		s := newScanner(text, delimiter)
		var top []Row
		for s.more() && len(top) < headerSearchRows {
			row, err := s.record(0)
			if errors.Is(err, errColumns) && len(top) == 0 {
				return dialect{delimiter: delimiter} // which reading will refuse
			}
			if err != nil {
				break
			}
			if filled(row) > 0 {
				top = append(top, row)
			}
		}
		if len(top) == 0 {
			continue
		}
		at, marked := findHeader(top, expect)
		header := top[at].Cells
		d := dialect{delimiter: delimiter, marked: marked, width: len(header), padded: len(header) > 1}
		for _, cell := range header[1:] {
			d.padded = d.padded && (cell.Text == "" || cell.Text[0] == ' ')
		}
		d.padded = d.padded && filled(top[at]) > 1
		for _, row := range top[at+1:] {
			if len(row.Cells) == len(header) {
				d.regular++
			}
		}
		if best.width == 0 || d.better(best) {
			best = d
		}
	}
	if best.width == 1 {
		// Under a single heading, a comma is part of the text.
		best.delimiter = 0
	}
	return best
}

const delimiters = ",\t;|"

func (t *Table) parseDelimited(text string, opts Options) error {
	candidates := delimiters
	if m := sepLine.FindStringSubmatch(text); m != nil {
		candidates, text = m[1], text[len(m[0])-1:]
	}
	d := sniff(text, opts.Expect, candidates)
	s := newScanner(text, d.delimiter)
	s.padded, s.lineEnd = d.padded, convertedLineEnd(text)
	var rows []Row
	for cells := 0; s.more(); {
		row, err := s.record(d.width)
		if err != nil {
			return err
		}
		if filled(row) == 0 {
			continue
		}
		if cells += cap(row.Cells); cells > MaxCells {
			return errCells
		}
		rows = append(rows, row)
	}
	if s.strayQuote > 0 && s.spansLines > 0 {
		return fmt.Errorf(`line %d: a quote here joins several lines into one field, but the one on line %d is plain text; put such fields in quotes, and write a quote inside one as ""`,
			s.spansLines, s.strayQuote)
	}
	if err := t.setGrid(rows, opts.Expect); err != nil {
		return err
	}
	t.unescapeFormulas()
	return nil
}

// parseText reads one value a line, unless the file begins like a table with an expected column.
func (t *Table) parseText(text string, opts Options) error {
	lines := strings.Split(LineFeeds(text), "\n")
	if d := sniff(text, opts.Expect, delimiters); d.marked && beginsLikeTable(lines, d, opts.Expect) {
		return t.parseDelimited(text, opts)
	}
	t.Columns = []string{opts.Lines}
	for i, line := range lines {
		if len(line) > MaxFieldBytes {
			return fmt.Errorf("line %d: %w", i+1, errFieldSize)
		}
		if row := (Row{i + 1, []Cell{Text(line)}}); filled(row) > 0 {
			t.Rows = append(t.Rows, row)
		}
	}
	return nil
}

// beginsLikeTable keeps a list of prompts in which some line happens to say
// "text" or "goal" from losing the lines above it as titles.
func beginsLikeTable(lines []string, d dialect, expect []string) bool {
	if d.width > 1 && (d.delimiter == '\t' || d.regular > 0) {
		return true
	}
	for _, line := range lines {
		if first := Text(line).Trimmed(); first != "" {
			return expected(Text(strings.Trim(first, `"`)), expect)
		}
	}
	return false
}
