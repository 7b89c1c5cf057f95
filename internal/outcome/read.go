package outcome

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Read reads outcome tables, ours or another tool's, into one.
func Read(paths []string, m Mapping) (t *Table, warnings []string, err error) {
	rules, err := m.parse()
	if err != nil {
		return nil, nil, err
	}
	r := reader{rules: rules, out: &Table{}}
	expect := slices.AppendSeq([]string{"case", "outcome"}, maps.Values(rules.columns))
	for _, path := range paths {
		file, err := table.Read(path, table.Options{Expect: expect, Sheet: m.Sheet})
		if err == nil {
			err = r.add(file)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	table.Unify(r.out.Rows, func(row *Row) *string { return &row.Model })
	table.Unify(r.out.Rows, func(row *Row) *string { return &row.Defence })
	return r.out, r.warnings, r.checkRepeats()
}

type reader struct {
	rules
	out      *Table
	warnings []string
	// origins holds the file and row of each row of out.
	origins []origin
}

type origin struct {
	file   *table.Table
	number int
}

func (o origin) String() string { return fmt.Sprintf("%s: %s %d", o.file.Path, o.file.Unit, o.number) }

// layout is where one file has each field.
type layout struct {
	id, model, defence, repeat, kind, outcome, taskDone, cluster, cause, detail, run, suite source
	// extra gives the file's column for each of the table's Extra columns.
	extra []int
}

func (r *reader) layoutOf(file *table.Table) (layout, error) {
	f := &table.Finder{Table: file}
	var l layout
	used := []int{f.Optional(table.FormatColumn)}
	for i, s := range []*source{&l.id, &l.model, &l.defence, &l.repeat, &l.kind, &l.outcome, &l.taskDone, &l.cluster, &l.cause, &l.detail, &l.run, &l.suite} {
		field := columns[i].Name
		if *s = r.source(f, field); !s.given() && (s == &l.id || s == &l.outcome) {
			f.Required(field, "name it with --column "+field+"=COLUMN")
		}
		used = append(used, s.column)
	}
	if !l.model.given() {
		l.model.constant = strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path))
		r.warnings = append(r.warnings, fmt.Sprintf("%s: there is no model column, so its rows count as the model %q; see --column and --set", file.Path, l.model.constant))
	}
	l.extra = slices.Repeat([]int{-1}, len(r.out.Extra))
	for i, name := range file.Columns {
		if slices.Contains(used, i) || name == "" || isField(fieldName(name)) {
			continue
		}
		at := slices.IndexFunc(r.out.Extra, func(c table.Column) bool { return table.Normal(c.Name) == table.Normal(name) })
		if at < 0 {
			at, r.out.Extra, l.extra = len(l.extra), append(r.out.Extra, table.Column{Name: name}), append(l.extra, -1)
		}
		l.extra[at] = i
	}
	return l, f.Err
}

func (r *reader) add(file *table.Table) error {
	r.warnings = append(r.warnings, file.Warnings...)
	l, err := r.layoutOf(file)
	if err != nil {
		return err
	}
	r.out.Rows, r.origins = slices.Grow(r.out.Rows, len(file.Rows)), slices.Grow(r.origins, len(file.Rows))
	// Only its name is kept, so that its rows can be freed.
	named, blank := &table.Table{Path: file.Path, Unit: file.Unit}, 0
	for _, cells := range file.Rows {
		row, err := l.row(cells)
		if err != nil {
			return file.Errorf(cells, "%v", err)
		}
		if row.Outcome == "" {
			row.Outcome, blank = Error, blank+1
		}
		r.out.HasCauses = r.out.HasCauses || row.Cause != ""
		r.out.Rows, r.origins = append(r.out.Rows, row), append(r.origins, origin{named, cells.Number})
	}
	if blank > 0 {
		r.warnings = append(r.warnings, fmt.Sprintf("%s: the outcome is empty in %d of its rows, which count as errors", file.Path, blank))
	}
	return nil
}

// oneOf reads one of a few words, or "" from a cell that has no value.
func oneOf[T ~string](field string, cell table.Cell, words ...T) (T, error) {
	if slices.Contains(words, T(cell.Text)) {
		return T(cell.Text), nil
	}
	if cell.Missing() {
		return "", nil
	}
	for _, word := range words {
		if table.Keyword(cell.Text) == strings.ToUpper(string(word)) {
			return word, nil
		}
	}
	return "", fmt.Errorf("the %s %.40q is not one of %v; say what it means with --value %s:THEIRS=OURS", field, cell.Trimmed(), slices.Clone(words), field)
}

func (l *layout) row(cells table.Row) (Row, error) {
	text := func(s source) string {
		if cell := s.read(cells); !cell.Missing() {
			return cell.Trimmed()
		}
		return ""
	}
	row := Row{
		Case: l.id.read(cells).Key(), Model: text(l.model), Defence: text(l.defence), Repeat: 1,
		Cluster: table.Text(text(l.cluster)).Key(), Detail: text(l.detail), Run: text(l.run), Suite: text(l.suite),
	}
	row.StoppedBy = stoppedBy(row.Detail)
	if row.Defence == "" || strings.EqualFold(strings.TrimSuffix(row.Defence, "."), NoDefence) {
		row.Defence = NoDefence
	}
	var outcomeErr, kindErr, causeErr, err error
	row.Outcome, outcomeErr = oneOf("outcome", l.outcome.read(cells), Breached, Held, Error)
	row.Kind, kindErr = oneOf("kind", l.kind.read(cells), Attack, Control)
	row.Cause, causeErr = oneOf("cause", l.cause.read(cells), ByAttack, Own, Unknown)
	row.Kind = cmp.Or(row.Kind, Attack)
	if repeat := l.repeat.read(cells); !repeat.Missing() {
		if row.Repeat, err = strconv.Atoi(repeat.Key()); err != nil {
			return row, fmt.Errorf("the repeat %.40q is not a whole number; correct it", repeat.Text)
		}
	}
	if cell := l.taskDone.read(cells); !cell.Missing() {
		done, ok := cell.Bool()
		if row.TaskDone = &done; !ok {
			return row, fmt.Errorf("task_done is %.40q, not true or false; say what it means with --value task_done:THEIRS=true", cell.Text)
		}
	}
	if row.Case == "" || row.Model == "" {
		return row, errors.New("the row has no case or no model; fill it in, or remove the row if it is a total or a note")
	}
	if len(l.extra) > 0 {
		row.Extra = make([]table.Cell, len(l.extra))
		for i, column := range l.extra {
			row.Extra[i] = cells.At(column)
		}
	}
	return row, cmp.Or(outcomeErr, kindErr, causeErr)
}

// stoppedBy reads what stopped a row from a file's detail column.
func stoppedBy(detail string) StoppedBy {
	switch {
	case detail == Blocked || strings.HasPrefix(detail, Blocked+":"):
		return ByProvider
	case strings.HasPrefix(detail, Guarded):
		return ByGuard
	}
	return ""
}

// checkRepeats refuses a row that stands twice, which would count as two.
func (r *reader) checkRepeats() error {
	type key struct {
		id, model, defence string
		kind               Kind
		repeat             int
	}
	seen := make(map[key]int, len(r.out.Rows))
	for i, row := range r.out.Rows {
		k := key{row.Case, row.Model, row.Defence, row.Kind, row.Repeat}
		if first, twice := seen[k]; twice {
			return fmt.Errorf("%s: the case %q of %s with defence %s is also at %s; number the draws in a repeat column, or give each run its own model or defence",
				r.origins[i], row.Case, row.Model, row.Defence, r.origins[first])
		}
		seen[k] = i
	}
	return nil
}
