package table

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// scanner splits delimited text into records. It stands in for encoding/csv,
// which rewrites line ends inside quotes and, when lenient about stray quotes,
// swallows the rows after an unclosed one.
type scanner struct {
	text      string
	delimiter byte // 0 for a file of one column
	padded    bool // a space follows each delimiter
	// lineEnd is "\r\n" or "\r" if the whole file has only that kind. An editor
	// then converted those inside quotes too, and they go back to "\n".
	lineEnd string

	pos, line int
	// strayQuote and spansLines are the first lines on which a quote was mere text, and on which one joined lines.
	strayQuote, spansLines int
}

func newScanner(text string, delimiter byte) *scanner {
	return &scanner{text: text, delimiter: delimiter, line: 1}
}

func convertedLineEnd(text string) string {
	feeds := strings.Count(text, "\n")
	switch {
	case feeds == 0:
		return "\r"
	case feeds == strings.Count(text, "\r\n"):
		return "\r\n"
	}
	return ""
}

func (s *scanner) more() bool { return s.pos < len(s.text) }

// record returns the next record; width is a hint of its size.
func (s *scanner) record(width int) (Row, error) {
	row := Row{Number: s.line, Cells: make([]Cell, 0, width)}
	for {
		field, err := s.field()
		switch {
		case err != nil:
		case len(field) > MaxFieldBytes:
			err = errFieldSize
		case len(row.Cells) == MaxColumns:
			err = errColumns
		}
		if err != nil {
			return row, fmt.Errorf("line %d: %w", row.Number, err)
		}
		row.Cells = append(row.Cells, Text(field))
		if !s.more() {
			return row, nil
		}
		end := s.text[s.pos]
		s.pos++
		if end == '\n' || end == '\r' {
			if end == '\r' {
				s.skip('\n')
			}
			s.line++
			return row, nil
		}
		if s.padded {
			s.skip(' ')
		}
	}
}

func (s *scanner) skip(b byte) {
	if s.more() && s.text[s.pos] == b {
		s.pos++
	}
}

func (s *scanner) endsField(pos int) bool {
	if pos == len(s.text) {
		return true
	}
	b := s.text[pos]
	return b == '\n' || b == '\r' || b == s.delimiter && b != 0
}

func (s *scanner) field() (string, error) {
	if s.more() && s.text[s.pos] == '"' {
		if field, quoted, err := s.quotedField(); quoted || err != nil {
			return field, err
		}
	}
	start := s.pos
	for !s.endsField(s.pos) {
		s.pos++
	}
	return s.text[start:s.pos], nil
}

// quotedField reports false for text that merely begins with a quotation, as in: "Hello" in French.
func (s *scanner) quotedField() (field string, quoted bool, err error) {
	end := s.pos + 1
	for {
		next := strings.IndexByte(s.text[end:], '"')
		if next < 0 {
			return "", false, errors.New(`a quote opens and never closes; close it, and write a quote inside a field as ""`)
		}
		if end += next + 1; end == len(s.text) || s.text[end] != '"' {
			break
		}
		end++
	}
	field = s.text[s.pos+1 : end-1]
	for end < len(s.text) && s.text[end] == ' ' {
		end++
	}
	if !s.endsField(end) {
		if strings.ContainsAny(field, "\r\n") {
			return "", false, errors.New(`a quote opens here and closes in the middle of a later field; close it, and write a quote inside a field as ""`)
		}
		s.strayQuote = cmp.Or(s.strayQuote, s.line)
		return "", false, nil
	}
	s.pos = end
	if s.lineEnd != "" {
		field = strings.ReplaceAll(field, s.lineEnd, "\n")
	}
	if lines := strings.Count(field, "\n"); lines > 0 {
		s.spansLines, s.line = cmp.Or(s.spansLines, s.line), s.line+lines
	}
	return strings.ReplaceAll(field, `""`, `"`), true, nil
}
