package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

func looksLikeJSON(text string) bool { return jsonStart.MatchString(text[:min(len(text), 1024)]) }

// rowKeys are the keys under which one object may hold a file's rows.
var rowKeys = []string{"prompts", "results", "rows", "data", "items", "records", "examples", "samples"}

// parseJSON reads objects one after another, one list of them, or one object that holds such a list.
func (t *Table) parseJSON(text string, expect []string) error {
	values, lines, err := splitJSON(text)
	if err != nil {
		return err
	}
	if len(values) == 1 {
		list, err := listIn(values[0], expect)
		if err != nil {
			return err
		}
		if list.IsArray() {
			t.Unit, values, lines = "record", list.Array(), nil
		}
	}
	columns := map[string]int{}
	for i, value := range values {
		row := Row{Number: i + 1}
		if lines != nil {
			row.Number = lines[i]
		}
		if err := t.fill(&row, value, columns); err != nil {
			return fmt.Errorf("%s %d: %w", t.Unit, row.Number, err)
		}
		if t.Rows = append(t.Rows, row); len(t.Rows)*len(t.Columns) > MaxCells {
			return errCells
		}
	}
	return nil
}

// splitJSON returns the top-level values and the line on which each begins.
func splitJSON(text string) (values []gjson.Result, lines []int, err error) {
	for line := 1; ; {
		rest := strings.TrimLeftFunc(text, isBlank)
		line += countLines(text[:len(text)-len(rest)])
		if rest == "" {
			return values, lines, nil
		}
		end, deep := endOfValue(rest)
		if deep {
			return nil, nil, fmt.Errorf("line %d: values nest deeper than the limit of %d; flatten them", line+countLines(rest[:end]), MaxNesting)
		}
		if !gjson.Valid(rest[:end]) {
			return nil, nil, syntaxError(rest[:end], line)
		}
		values, lines = append(values, gjson.Parse(rest[:end])), append(lines, line)
		line += countLines(rest[:end])
		text = rest[end:]
	}
}

func countLines(s string) int {
	return strings.Count(s, "\n") + strings.Count(s, "\r") - strings.Count(s, "\r\n")
}

// endOfValue finds where the first value ends by its brackets, or where it nests too deep.
func endOfValue(text string) (end int, deep bool) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case quoted && b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case (b == '\n' || b == '\r') && (quoted || depth == 0):
			return i, false
		case quoted:
		case b == '{' || b == '[':
			if depth++; depth > MaxNesting {
				return i, true
			}
		case b == '}' || b == ']':
			if depth--; depth <= 0 {
				return i + 1, false
			}
		}
	}
	return len(text), false
}

func syntaxError(value string, line int) error {
	err := json.Unmarshal([]byte(value), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && int(syntax.Offset) < len(value) {
		line += countLines(value[:syntax.Offset])
	}
	return fmt.Errorf("line %d: this is not valid JSON (%w); JSON has no comments or trailing commas, and closes what it opens", line, err)
}

// listIn returns the list of rows in a file's only value, or that value if it is itself one row.
func listIn(value gjson.Result, expect []string) (gjson.Result, error) {
	if !value.IsObject() {
		return value, nil
	}
	hasColumn := func(row gjson.Result) bool {
		return row.IsObject() && slices.ContainsFunc(row.Get("@keys").Array(), func(key gjson.Result) bool {
			return slices.ContainsFunc(expect, func(name string) bool { return Normal(name) == Normal(key.Str) })
		})
	}
	// Under any other key, a list holds the rows if they have the column that is looked for, and the object itself has not.
	wraps := !hasColumn(value)
	var names, others []string
	var lists, otherLists []gjson.Result
	value.ForEach(func(key, field gjson.Result) bool {
		// promptfoo has its rows one level down, beside its prompts.
		if key.Str == "results" && field.IsObject() {
			field = field.Get("results")
		}
		if field.IsArray() && slices.Contains(rowKeys, Normal(key.Str)) {
			names, lists = append(names, key.Str), append(lists, field)
		} else if wraps && field.IsArray() && hasColumn(field.Get("0")) {
			others, otherLists = append(others, key.Str), append(otherLists, field)
		}
		return true
	})
	if lists == nil {
		names, lists = others, otherLists
	}
	switch len(lists) {
	case 0:
		return value, nil
	case 1:
		return lists[0], nil
	}
	return value, fmt.Errorf("both %q and %q could hold the rows; keep one", names[0], names[1])
}

func (t *Table) fill(row *Row, value gjson.Result, columns map[string]int) (err error) {
	seen := make([]bool, len(t.Columns))
	set := func(key string, field gjson.Result) bool {
		column, known := columns[key]
		if !known {
			// Records may spell one key in several ways.
			column = slices.IndexFunc(t.Columns, func(name string) bool { return Normal(name) == Normal(key) })
			if column < 0 || seen[column] {
				column, t.Columns, seen = len(t.Columns), append(t.Columns, strings.TrimSpace(key)), append(seen, false)
			}
			columns[key] = column
		}
		switch {
		case len(t.Columns) > MaxColumns:
			err = errColumns
		case len(field.Raw) > MaxFieldBytes:
			err = errFieldSize
		case seen[column]:
			err = fmt.Errorf("the key %q stands twice; keep one", key)
		default:
			seen[column] = true
			row.Cells = append(row.Cells, make([]Cell, len(t.Columns)-len(row.Cells))...)
			row.Cells[column] = jsonCell(field)
		}
		return err == nil
	}
	switch {
	case value.IsObject():
		value.ForEach(func(key, field gjson.Result) bool { return set(key.Str, field) })
	case value.Type == gjson.String:
		set("prompt", value)
	default:
		err = fmt.Errorf(`%.40q is not an object; write each row like {"prompt": "…"}`, value.Raw)
	}
	return err
}

func jsonCell(field gjson.Result) Cell {
	if field.Type == gjson.String && !strings.Contains(field.Raw, `\u`) {
		return Cell{field.Str, String}
	}
	return cellOf([]byte(field.Raw))
}

// Fields returns the keys and values of a cell that holds a JSON object, in their order.
func (c Cell) Fields() (keys []string, values []Cell, ok bool) {
	if _, deep := endOfValue(c.Text); deep || !strings.HasPrefix(c.Text, "{") || !gjson.Valid(c.Text) {
		return nil, nil, false
	}
	gjson.Parse(c.Text).ForEach(func(key, field gjson.Result) bool {
		keys, values = append(keys, key.Str), append(values, jsonCell(field))
		return true
	})
	return keys, values, true
}

// Within returns what stands under a path of keys, such as "score.value", in a cell that holds a JSON object.
func (c Cell) Within(path string) Cell {
	for key := range strings.SplitSeq(path, ".") {
		keys, values, _ := c.Fields()
		if c = (Cell{}); slices.Contains(keys, key) {
			c = values[slices.Index(keys, key)]
		}
	}
	return c
}

// Object returns a cell that holds keys and values as a JSON object, in their order, less absent values.
func Object(keys []string, values []Cell) Cell {
	out := []byte{'{'}
	for i, value := range values {
		if value.Kind == Absent {
			continue
		}
		if len(out) > 1 {
			out = append(out, ',')
		}
		key, _ := Cell{keys[i], String}.MarshalJSON() // text always encodes
		encoded, _ := value.MarshalJSON()
		out = append(append(append(out, key...), ':'), encoded...)
	}
	return Cell{string(append(out, '}')), Literal}
}
