package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Kind says what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Absent  Kind = iota // no value, or null
	String              // text
	Literal             // a number, boolean, list or object, as JSON
)

// Cell is one value of a row.
type Cell struct {
	Text string
	Kind Kind
}

// Text returns a cell that holds s, or an absent one if s is empty.
func Text(s string) Cell {
	if s == "" {
		return Cell{}
	}
	return Cell{Text: s, Kind: String}
}

// Int returns a cell that holds n.
func Int(n int) Cell { return Cell{Text: strconv.Itoa(n), Kind: Literal} }

// Bool returns a cell that holds b.
func Bool(b bool) Cell { return Cell{Text: strconv.FormatBool(b), Kind: Literal} }

// JSON returns a cell that holds v, which must be a type that always encodes.
func JSON(v any) Cell {
	raw, err := encode(v)
	if err != nil {
		panic(fmt.Sprintf("table: %T does not encode: %v", v, err))
	}
	return cellOf(raw)
}

// encode is json.Marshal, but leaves <, > and & as they are.
func encode(v any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	err := enc.Encode(v)
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), err
}

// cellOf converts one valid JSON value.
func cellOf(raw []byte) Cell {
	switch {
	case len(raw) == 0 || string(raw) == "null":
		return Cell{}
	case raw[0] == '"':
		var s string
		_ = json.Unmarshal(raw, &s) // raw is a valid JSON string
		return Cell{Text: s, Kind: String}
	case raw[0] == '{' || raw[0] == '[':
		var compact bytes.Buffer
		_ = json.Compact(&compact, raw) // raw is valid JSON
		return Cell{Text: compact.String(), Kind: Literal}
	}
	return Cell{Text: string(raw), Kind: Literal}
}

// MarshalJSON writes the cell as the value that it holds.
func (c Cell) MarshalJSON() ([]byte, error) {
	switch c.Kind {
	case Absent:
		return []byte("null"), nil
	case Literal:
		return []byte(c.Text), nil
	}
	return encode(c.Text)
}

// Trimmed returns the text without surrounding space, for ids, names and labels.
func (c Cell) Trimmed() string { return strings.TrimFunc(c.Text, isBlank) }

// Key returns the trimmed text, with a whole number that a spreadsheet wrote
// as "12.0" back as "12".
func (c Cell) Key() string {
	text := c.Trimmed()
	whole, endsInZero := strings.CutSuffix(text, ".0")
	if endsInZero && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return text
}

// Missing reports whether the cell is empty or one of the usual marks for "no value".
func (c Cell) Missing() bool {
	const longestMark = 4
	text := c.Trimmed()
	if len(text) > longestMark {
		return false
	}
	switch strings.ToLower(text) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "null", `\n`, "-", "--", "–", "—", "?", ".":
		return true
	}
	return false
}

// Bool reads true or false, as programs and spreadsheets write them.
func (c Cell) Bool() (value, ok bool) {
	switch strings.ToLower(c.Key()) {
	case "true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero":
		return true, true
	case "false", "f", "no", "n", "0", "falsch", "faux", "falso":
		return false, true
	}
	return false, false
}

// isBlank is true of spaces, and of the invisible marks that come with pasted text.
func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }
