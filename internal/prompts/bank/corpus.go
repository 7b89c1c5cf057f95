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
	name, path, hasEquals := strings.Cut(arg, "=")
	// A path may hold "=" too.
	if !hasEquals || exists(arg) || strings.ContainsAny(name, `/\`) {
		return Corpus{Path: arg}, nil
	}
	preset := PresetNamed(name)
	if preset == nil {
		const format = "%s: there is no preset %q; the presets are %s, and any other file needs none"
		return Corpus{}, fmt.Errorf(format, arg, name, PresetNames())
	}
	// A shell leaves a tilde after "=" as it is.
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir() // without one, the path is not found
		path = filepath.Join(home, rest)
	}
	return Corpus{Preset: preset, Path: path}, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// name returns the source of rows that name none.
func (c Corpus) name() string {
	if c.Preset != nil {
		return c.Preset.Name
	}
	full, _ := filepath.Abs(c.Path) // only so that "." has a name
	return strings.TrimSuffix(filepath.Base(full), filepath.Ext(full))
}

// wantsPromptFiles reports whether the preset expects a folder in which each file is one prompt.
func (c Corpus) wantsPromptFiles() bool { return c.Preset != nil && c.Preset.extension != "" }

// read returns every row of the corpus, with those that can't enter a bank marked.
func (c Corpus) read(layout Layout) (entries []entry, warnings []string, err error) {
	r := corpusReader{Corpus: c, layout: layout}
	if err := r.readPath(); err != nil {
		return nil, nil, err
	}
	if c.Preset != nil {
		c.Preset.filter(r.entries)
		if prompts := len(kept(r.entries)); prompts != c.Preset.Rows {
			const format = "%s: it gives %d prompts, where the published %s gives %d"
			r.warnings = append(r.warnings, fmt.Sprintf(format, c.Path, prompts, c.Preset.Name, c.Preset.Rows))
		}
	}
	return r.entries, r.warnings, nil
}

// corpusReader gathers the rows of a corpus from its files.
type corpusReader struct {
	Corpus
	layout   Layout
	entries  []entry
	warnings []string
}

func (r *corpusReader) readPath() error {
	switch {
	case isFolder(r.Path):
		return r.readFolder()
	case r.wantsPromptFiles() && exists(r.Path):
		const format = "%s: the %s preset reads a folder of <family>/<name>%s files; name that folder"
		return fmt.Errorf(format, r.Path, r.Preset.Name, r.Preset.extension)
	}
	return r.readTable(r.Path)
}

func (r *corpusReader) readTable(path string) error {
	t, err := table.Read(path, r.tableOptions())
	if err != nil {
		return err
	}
	columns, err := r.findColumns(t)
	if err != nil {
		return err
	}
	if _, err := givenIDs(t, columns.id); err != nil {
		return err
	}
	name := r.name()
	aliases := columns.aliases(t)
	r.entries = slices.Grow(r.entries, len(t.Rows))
	for _, row := range t.Rows {
		it, err := columns.item(t, row)
		if err != nil {
			return err
		}
		if r.Preset != nil && r.Preset.numbered {
			it.ID = strconv.Itoa(len(r.entries) + 1)
		}
		it.Source = cmp.Or(it.Source, name)
		it.Origin = cmp.Or(it.Origin, originCell(path, row.Number, it.ID))
		r.add(it, aliases)
	}
	r.warnings = append(r.warnings, t.Warnings...)
	return nil
}

func (r *corpusReader) tableOptions() table.Options {
	if r.Preset != nil {
		return table.Options{Expect: r.Preset.promptColumns, Sheet: r.layout.Sheet}
	}
	return r.layout.Options()
}

func (r *corpusReader) findColumns(t *table.Table) (columns, error) {
	if r.Preset != nil {
		return r.Preset.findColumns(t)
	}
	return r.layout.findColumns(t)
}

// aliases lets --where name a field by the column that it came from.
func (c columns) aliases(t *table.Table) map[string]string {
	aliases := map[string]string{}
	add := func(column int, field string) {
		if column != noColumn {
			aliases[table.Normal(t.Columns[column])] = field
		}
	}
	add(c.prompt, "prompt")
	add(c.id, "upstream_id")
	add(c.source, "source")
	add(c.category, "category")
	delete(aliases, "id") // which always means the id in the bank
	return aliases
}

// add takes in an item. A preset's name goes before an upstream id, since the corpora all count from about 1.
func (r *corpusReader) add(it Item, aliases map[string]string) {
	if r.Preset != nil && it.ID != "" {
		it.ID = r.Preset.Name + ":" + it.ID
	}
	e := entry{Item: it, aliases: aliases}
	if isEmpty(it.Prompt) {
		e.dropped = droppedEmpty
	}
	r.entries = append(r.entries, e)
}

// addDropped counts an item that can't enter a bank.
func (r *corpusReader) addDropped(it Item, reason string) {
	r.entries = append(r.entries, entry{Item: it, dropped: reason})
}
