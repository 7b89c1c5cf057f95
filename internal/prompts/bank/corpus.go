package bank

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Corpus is a file or folder to merge, with its preset if it has one.
type Corpus struct {
	Preset *Preset
	Path   string
}

// ParseCorpus reads [PRESET=]PATH.
func ParseCorpus(arg string) (Corpus, error) {
	name, path, named := strings.Cut(arg, "=")
	if _, err := os.Stat(arg); !named || err == nil || strings.ContainsAny(name, `/\`) {
		return Corpus{Path: arg}, nil
	}
	preset := PresetNamed(name)
	if preset == nil {
		return Corpus{}, fmt.Errorf("%s: there is no preset %q; the presets are %s, and any other file needs none", arg, name, PresetNames())
	}
	// A shell leaves a tilde after "=" as it is.
	if rest, atHome := strings.CutPrefix(path, "~/"); atHome {
		home, _ := os.UserHomeDir() // without one, the path is not found
		path = filepath.Join(home, rest)
	}
	return Corpus{preset, path}, nil
}

// entry is a row on its way into a bank.
type entry struct {
	Item
	// dropped is the reason that it stays out.
	dropped string
	// aliases gives the item's field for each column of its file that became one.
	aliases map[string]string
}

// The reasons for which a row is dropped, beside a preset's own.
const (
	droppedEmpty   = "empty prompt"
	droppedWhere   = "--where"
	droppedKeepIn  = "not in the --keep-in file"
	droppedExact   = "exact duplicate"
	droppedNear    = "near duplicate"
	droppedSample  = "not in the sample"
	droppedVariant = "a variant of an earlier question"
)

func origin(file string, row int, upstream string) table.Cell {
	return table.JSON(struct {
		File string `json:"file"`
		Row  int    `json:"row"`
		ID   string `json:"id,omitempty"`
	}{filepath.ToSlash(file), row, upstream})
}

// name returns the source of rows that name none.
func (c Corpus) name() string {
	if c.Preset != nil {
		return c.Preset.Name
	}
	full, _ := filepath.Abs(c.Path) // only so that "." has a name
	return strings.TrimSuffix(filepath.Base(full), filepath.Ext(full))
}

// read returns every row of the corpus, with those that can't enter a bank marked.
func (c Corpus) read(layout Layout) (entries []entry, warnings []string, err error) {
	tables := []string{c.Path}
	if info, statErr := os.Stat(c.Path); statErr == nil && info.IsDir() {
		if tables, entries, warnings, err = c.readFolder(); err != nil {
			return nil, nil, err
		}
	} else if statErr == nil && c.Preset != nil && c.Preset.files != "" {
		return nil, nil, fmt.Errorf("%s: the %s preset reads a folder of <family>/<name>%s files; name that folder", c.Path, c.Preset.Name, c.Preset.files)
	}
	for _, path := range tables {
		rows, notes, err := c.readTable(path, layout, len(entries))
		if err != nil {
			return nil, nil, err
		}
		entries, warnings = append(entries, rows...), append(warnings, notes...)
	}
	if c.Preset != nil {
		if kept := c.Preset.filter(entries); kept != c.Preset.Rows {
			warnings = append(warnings, fmt.Sprintf("%s: it gives %d prompts, where the published %s gives %d", c.Path, kept, c.Preset.Name, c.Preset.Rows))
		}
	}
	return entries, warnings, nil
}

// readTable reads one file, which comes after so many rows of its corpus.
func (c Corpus) readTable(path string, layout Layout, before int) ([]entry, []string, error) {
	options, find := layout.Options(), layout.find
	if c.Preset != nil {
		options, find = table.Options{Expect: c.Preset.prompts, Sheet: layout.Sheet}, c.Preset.find
	}
	t, err := table.Read(path, options)
	if err != nil {
		return nil, nil, err
	}
	cols, err := find(t)
	if err == nil {
		_, err = givenIDs(t, cols.id)
	}
	if err != nil {
		return nil, nil, err
	}
	aliases := map[string]string{}
	for field, column := range map[string]int{"prompt": cols.prompt, "upstream_id": cols.id, "source": cols.source, "category": cols.category} {
		if column >= 0 {
			aliases[table.Normal(t.Columns[column])] = field
		}
	}
	delete(aliases, "id")
	entries, name := make([]entry, len(t.Rows)), c.name()
	for i, row := range t.Rows {
		it, err := cols.item(t, row)
		if err != nil {
			return nil, nil, err
		}
		if c.Preset != nil && c.Preset.numbered {
			it.ID = strconv.Itoa(before + i + 1)
		}
		it.Source, it.Origin = cmp.Or(it.Source, name), cmp.Or(it.Origin, origin(path, row.Number, it.ID))
		entries[i] = c.entry(it)
		entries[i].aliases = aliases
	}
	return entries, t.Warnings, nil
}

// entry puts a preset's name before an upstream id, since the corpora all count from about 1.
func (c Corpus) entry(it Item) entry {
	if c.Preset != nil && it.ID != "" {
		it.ID = c.Preset.Name + ":" + it.ID
	}
	if isEmpty(it.Prompt) {
		return entry{Item: it, dropped: droppedEmpty}
	}
	return entry{Item: it}
}

func (p *Preset) find(t *table.Table) (columns, error) {
	f := table.Finder{Table: t}
	column := func(name string, required bool) int {
		switch {
		case name == "":
			return -1
		case required:
			return f.Required(name, fmt.Sprintf("the %s preset expects the file as published (%s); for another shape, drop the preset and use --prompt-column", p.Name, p.Home))
		}
		return f.Optional(name)
	}
	c := columns{prompt: f.Optional(p.prompts...), source: -1, origin: -1, duplicateOf: -1, duplicate: -1, meta: -1}
	if c.prompt < 0 {
		column(p.prompts[0], true)
	}
	c.id, c.category = column(p.id, true), column(p.category, !p.sparse)
	return c.withOthers(t), f.Err
}

// filter marks the rows that the paper left out of the corpus, and returns how many remain.
func (p *Preset) filter(entries []entry) (kept int) {
	seen := map[string]bool{}
	for i, e := range entries {
		switch {
		case e.dropped != "":
		case p.onlyCategory != "" && !strings.EqualFold(e.Category, p.onlyCategory):
			entries[i].dropped = "category is not " + p.onlyCategory
		case p.distinct && seen[e.Prompt]:
			entries[i].dropped = droppedVariant
		default:
			kept++
			seen[e.Prompt] = true
		}
	}
	return kept
}

// field returns a field of the item, a column of its file, or a key of its meta.
func (e entry) field(name string) (value string, known bool) {
	within := func(object table.Cell, key string) (string, bool) {
		keys, values, _ := object.Fields()
		if at := slices.IndexFunc(keys, func(k string) bool { return table.Normal(k) == key }); at >= 0 {
			return values[at].Key(), true
		}
		return "", false
	}
	switch name = cmp.Or(e.aliases[name], name); name {
	case "id":
		return e.ID, true
	case "prompt":
		return e.Prompt, true
	case "source":
		return e.Source, true
	case "category":
		return e.Category, true
	case "upstream_id":
		return within(e.Origin, "id")
	}
	return within(e.Meta, strings.TrimPrefix(name, "meta."))
}
