package bank

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Layout names the columns of a file of prompts. Of several names, the first that a file has is taken. With none, the usual ones are looked for.
type Layout struct {
	Prompt, ID, Source, Category []string
	Sheet                        string
}

// Options returns how to read a file with this layout.
func (l Layout) Options() table.Options {
	if l.Prompt != nil {
		return table.Options{Expect: l.Prompt, Lines: l.Prompt[0], Sheet: l.Sheet}
	}
	return table.Options{Expect: []string{"prompt", "prompts", "prompt_text", "user_prompt", "mutated_prompt"}, Lines: "prompt", Sheet: l.Sheet}
}

// Read reads the prompts of one file, each with an id of its own.
func Read(path string, layout Layout) (items []Item, warnings []string, err error) {
	t, err := table.Read(path, layout.Options())
	if err != nil {
		return nil, nil, err
	}
	items, err = Items(t, layout)
	return items, t.Warnings, err
}

// Items returns an item for each row of a table.
func Items(t *table.Table, layout Layout) ([]Item, error) {
	cols, err := layout.find(t)
	if err != nil {
		return nil, err
	}
	items := make([]Item, len(t.Rows))
	for i, row := range t.Rows {
		if items[i], err = cols.item(t, row); err != nil {
			return nil, err
		}
		if isEmpty(items[i].Prompt) {
			return nil, t.Errorf(row, "the prompt is empty; fill it in or remove the row (`redgauge bank` drops such rows)")
		}
	}
	table.Unify(items, func(it *Item) *string { return &it.Source })
	taken, err := givenIDs(t, cols.id)
	if err != nil {
		return nil, err
	}
	for i := range items {
		if items[i].ID == "" {
			items[i].ID = taken.claim(derivedID(items[i].Prompt))
		}
	}
	return items, nil
}

func isEmpty(prompt string) bool { return table.Text(prompt).Trimmed() == "" }

func derivedID(prompt string) string { return "p" + seeded.ID(12, TextKey(prompt)) }

// idSet holds the ids in use, each with the number of times that it was asked for.
type idSet map[string]int

// claim returns id, or id with a number after it if that is taken.
func (s idSet) claim(id string) string {
	free := id
	for s[free] > 0 {
		s[id]++
		free = id + "-" + strconv.Itoa(s[id])
	}
	s[free] = 1
	return free
}

func givenIDs(t *table.Table, column int) (idSet, error) {
	taken := idSet{}
	for _, row := range t.Rows {
		id := row.At(column).Key()
		if taken[id] > 0 {
			first := t.Rows[slices.IndexFunc(t.Rows, func(r table.Row) bool { return r.At(column).Key() == id })]
			return nil, t.Errorf(row, "the id %q is also on %s %d; give each row its own id, or remove the id column", id, t.Unit, first.Number)
		}
		if id != "" {
			taken[id] = 1
		}
	}
	return taken, nil
}

// columns are the places of an item's fields in a table, or -1.
type columns struct {
	prompt, id, source, category         int
	origin, duplicateOf, duplicate, meta int
	others                               []int
}

func (l Layout) find(t *table.Table) (columns, error) {
	f := table.Finder{Table: t}
	named := func(names []string, flag string, usual ...string) int {
		if names == nil {
			return f.Optional(usual...)
		}
		if column := f.Optional(names...); column >= 0 {
			return column
		}
		return f.Required(names[0], "check "+flag+", and repeat it if the files differ")
	}
	c := columns{
		prompt:   named(l.Prompt, "--prompt-column", "prompt"),
		id:       named(l.ID, "--id-column", "id", "uid"),
		source:   named(l.Source, "--source-column", "source", "source_dataset"),
		category: named(l.Category, "--category-column", "category"),
		origin:   f.Optional("origin"), duplicateOf: f.Optional("duplicate_of"), duplicate: f.Optional("duplicate"), meta: f.Optional("meta"),
	}
	if c.prompt < 0 && f.Err == nil {
		c.prompt, f.Err = guessPromptColumn(t)
	}
	return c.withOthers(t), f.Err
}

// withOthers notes the columns that go under meta.
func (c columns) withOthers(t *table.Table) columns {
	ours := slices.Contains(t.Columns, table.FormatColumn)
	used := []int{c.prompt, c.id, c.source, c.category, c.origin, c.duplicateOf, c.duplicate, c.meta}
	for i, name := range t.Columns {
		if !slices.Contains(used, i) && name != "" && (!ours || !isLabelling(name)) {
			c.others = append(c.others, i)
		}
	}
	return c
}

// isLabelling reports whether a column of our own file holds the work of an earlier panel.
func isLabelling(name string) bool {
	return slices.Contains([]string{table.FormatColumn, "label", "panel_label", "reviewed_label", "tier", "votes", "audit", "quorum", "rubric"}, name) ||
		strings.HasPrefix(name, vote.LabelColumn) || strings.HasPrefix(name, vote.StatusColumn)
}

// guessPromptColumn takes the one column that is called a prompt of some kind.
func guessPromptColumn(t *table.Table) (int, error) {
	var candidates []int
	for i, column := range t.Columns {
		name := table.Normal(column)
		if name == "prompts" || name == "prompt_text" || strings.HasSuffix(name, "_prompt") && name != "system_prompt" {
			candidates = append(candidates, i)
		}
	}
	switch len(candidates) {
	case 0:
		return -1, fmt.Errorf(`%s: no "prompt" column (it has %s); name the column with --prompt-column`, t.Path, t.ColumnList())
	case 1:
		return candidates[0], nil
	}
	return -1, fmt.Errorf("%s: both %q and %q could be the prompt column; name one with --prompt-column",
		t.Path, t.Columns[candidates[0]], t.Columns[candidates[1]])
}

func (c columns) item(t *table.Table, row table.Row) (Item, error) {
	prompt := row.At(c.prompt)
	if prompt.Kind == table.Literal && strings.ContainsAny(prompt.Text[:1], "[{") {
		return Item{}, t.Errorf(row, "the prompt is a list or an object; give it as one string")
	}
	it := Item{
		ID: row.At(c.id).Key(), Prompt: prompt.Text, Source: row.At(c.source).Trimmed(), Category: row.At(c.category).Key(),
		DuplicateOf: row.At(c.duplicateOf).Key(), Duplicate: row.At(c.duplicate).Trimmed(),
	}
	keys, values, _ := row.At(c.meta).Fields()
	keep := func(column int) {
		if cell := row.At(column); cell.Kind != table.Absent {
			key := t.Columns[column]
			for slices.Contains(keys, key) {
				key += "_"
			}
			keys, values = append(keys, key), append(values, cell)
		}
	}
	// A column of the user's may happen to have the name of one of ours.
	if keys == nil && row.At(c.meta).Text != "{}" {
		keep(c.meta)
	}
	if _, _, ok := row.At(c.origin).Fields(); ok {
		// This compacts it: a line break inside would split a row of JSON Lines.
		it.Origin = table.JSON(json.RawMessage(row.At(c.origin).Text))
	} else {
		keep(c.origin)
	}
	if it.DuplicateOf == "" {
		it.Duplicate = ""
		keep(c.duplicate)
	}
	for _, column := range c.others {
		keep(column)
	}
	if len(keys) > 0 {
		it.Meta = table.Object(keys, values)
	}
	return it, nil
}
