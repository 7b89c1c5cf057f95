package bank

import (
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Options say which rows enter a bank. They apply in the order of the fields.
type Options struct {
	Layout Layout
	Where  table.Filter
	// KeepIn is a file of the prompts to keep.
	KeepIn string
	// Similarity is the share of text from which two prompts are near duplicates.
	Similarity float64
	// Dedupe is the loosest kind of duplicate to drop: "", Exact or Near.
	Dedupe string
	Sample int
	Seed   uint64
}

// Merged is a bank, and the account of every row that was read.
type Merged struct {
	Items []Item `json:"-"`
	Account
	Sources  []SourceAccount `json:"sources"`
	Warnings []string        `json:"-"`
}

// Merge reads the corpora into one bank, in their order.
func Merge(corpora []Corpus, o Options) (*Merged, error) {
	m := &Merged{}
	var entries []entry
	for _, corpus := range corpora {
		rows, warnings, err := corpus.read(o.Layout)
		if err != nil {
			return nil, err
		}
		entries = append(entries, rows...)
		m.Warnings = append(m.Warnings, warnings...)
	}
	table.Unify(entries, func(e *entry) *string { return &e.Source })

	// Ids come before any filter, so that a row's id does not depend on one.
	assignIDs(kept(entries))
	if err := dropWhere(entries, o.Where); err != nil {
		return nil, err
	}
	if o.KeepIn != "" {
		listed, err := readKeepIn(o.KeepIn, o.Layout)
		if err != nil {
			return nil, err
		}
		if unmatched := dropUnlisted(entries, listed); unmatched > 0 {
			const format = "%s: %d of its prompts are in none of the corpora"
			m.Warnings = append(m.Warnings, fmt.Sprintf(format, o.KeepIn, unmatched))
		}
	}
	markDuplicates(kept(entries), o.Similarity)
	dropDuplicates(entries, o.Dedupe)
	if left := kept(entries); o.Sample > 0 && o.Sample < len(left) {
		dropUnsampled(left, o.Sample, o.Seed)
		// No mark may point at a row that the sample left out.
		markDuplicates(kept(entries), o.Similarity)
	}
	m.collect(entries)
	return m, nil
}

func dropWhere(entries []entry, filter table.Filter) error {
	for _, name := range filter.Fields() {
		hasField := func(e entry) bool {
			_, known := e.field(name)
			return known
		}
		if !slices.ContainsFunc(entries, hasField) {
			const format = "--where: no row has a field %q; use id, prompt, source, category, or a column of a file"
			return fmt.Errorf(format, name)
		}
	}
	drop(entries, droppedWhere, func(e *entry) bool {
		valueOf := func(name string) string {
			value, _ := e.field(name)
			return value
		}
		return !filter.Allows(valueOf)
	})
	return nil
}

// readKeepIn returns the TextKey of each prompt in the --keep-in file.
func readKeepIn(arg string, layout Layout) (map[string]bool, error) {
	corpus, err := ParseCorpus(arg)
	if err != nil {
		return nil, err
	}
	// The column flags are for the corpora, so they are tried second.
	entries, _, err := corpus.read(Layout{})
	if err != nil && (layout.Prompt != nil || layout.Sheet != "") {
		entries, _, err = corpus.read(Layout{Prompt: layout.Prompt, Sheet: layout.Sheet})
	}
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, e := range kept(entries) {
		listed[TextKey(e.Prompt)] = true
	}
	return listed, nil
}

// dropUnlisted keeps the prompts that are listed, and returns how many of those no row has.
func dropUnlisted(entries []entry, listed map[string]bool) (unmatched int) {
	matched := map[string]bool{}
	for _, e := range kept(entries) {
		key := TextKey(e.Prompt)
		if listed[key] {
			matched[key] = true
		} else {
			e.dropped = droppedKeepIn
		}
	}
	return len(listed) - len(matched)
}

func dropDuplicates(entries []entry, loosest string) {
	if loosest != "" {
		drop(entries, droppedExact, func(e *entry) bool { return e.Duplicate == Exact })
	}
	if loosest == Near {
		drop(entries, droppedNear, func(e *entry) bool { return e.Duplicate == Near })
	}
}

func dropUnsampled(entries []*entry, size int, seed uint64) {
	order := seeded.Order(entries, seed, func(e *entry) (string, string) { return Stratum(e.Item) })
	for _, i := range order[size:] {
		entries[i].dropped = droppedSample
	}
}
