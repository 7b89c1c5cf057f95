package table

import "errors"

// delimiters are those that a file may use without naming one.
const delimiters = ",\t;|"

// dialect is one way to read the top of a delimited file.
type dialect struct {
	delimiter   byte // 0 for a file of one column
	padded      bool // a space follows each delimiter
	hasExpected bool // its header holds an expected column
	width       int  // columns in its header
	regularRows int  // sampled rows as wide as the header
}

func (d dialect) betterThan(other dialect) bool {
	switch {
	case d.hasExpected != other.hasExpected:
		return d.hasExpected
	case (d.width > 1) != (other.width > 1):
		return d.width > 1
	case d.regularRows != other.regularRows:
		return d.regularRows > other.regularRows
	}
	return d.width > other.width
}

// sniff picks the delimiter under which the top of the text looks most like a table.
func sniff(text string, expect []string, candidates string) dialect {
	var best dialect
	for _, delimiter := range []byte(candidates) {
		top, err := topRows(text, delimiter)
		if len(top) == 0 {
			if errors.Is(err, errColumns) {
				return dialect{delimiter: delimiter} // which reading will refuse
			}
			continue
		}
		candidate := dialectOf(top, delimiter, expect)
		if best.width == 0 || candidate.betterThan(best) {
			best = candidate
		}
	}
	if best.width == 1 {
		// Under a single heading, a comma is part of the text.
		best.delimiter = 0
	}
	return best
}

// topRows returns the rows in which a header is looked for, or as many as come before an error.
func topRows(text string, delimiter byte) ([]Row, error) {
	var top []Row
	s := newScanner(text, delimiter)
	for row, err := range s.rows() {
		if err != nil {
			return top, err
		}
		top = append(top, row.clone())
		if len(top) == headerSearchRows {
			break
		}
	}
	return top, nil
}

func dialectOf(top []Row, delimiter byte, expect []string) dialect {
	at, hasExpected := findHeader(top, expect)
	header := top[at]
	d := dialect{delimiter: delimiter, padded: isPadded(header), hasExpected: hasExpected, width: len(header.Cells)}
	for _, row := range top[at+1:] {
		if len(row.Cells) == d.width {
			d.regularRows++
		}
	}
	return d
}

func isPadded(header Row) bool {
	for _, cell := range header.Cells[1:] {
		if cell.Text != "" && cell.Text[0] != ' ' {
			return false
		}
	}
	return countFilled(header.Cells) > 1
}
