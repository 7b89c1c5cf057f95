package bank

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/similar"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// The kinds of duplicate.
const (
	Exact = "exact"
	Near  = "near"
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

// Account says what became of some rows.
type Account struct {
	Read    int `json:"read"`
	Kept    int `json:"kept"`
	Dropped int `json:"dropped"`
	// Reasons counts the dropped rows.
	Reasons map[string]int `json:"reasons"`
	// Exact and Near count the kept rows that are marked as duplicates, and Across those whose original is in another source.
	Exact  int `json:"exact_duplicates"`
	Near   int `json:"near_duplicates"`
	Across int `json:"duplicates_across_sources"`
}

// SourceAccount is the account of one source.
type SourceAccount struct {
	Source string `json:"source"`
	Account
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
		entries, m.Warnings = append(entries, rows...), append(m.Warnings, warnings...)
	}
	table.Unify(entries, func(e *entry) *string { return &e.Source })
	assignIDs(entries)
	if err := cmp.Or(dropWhere(entries, o.Where), m.dropUnlisted(entries, o)); err != nil {
		return nil, err
	}
	markDuplicates(kept(entries), o.Similarity)
	drop(entries, droppedExact, func(e *entry) bool { return o.Dedupe != "" && e.Duplicate == Exact })
	drop(entries, droppedNear, func(e *entry) bool { return o.Dedupe == Near && e.Duplicate == Near })
	if left := kept(entries); o.Sample > 0 && o.Sample < len(left) {
		for _, i := range seeded.Order(left, o.Seed, func(e *entry) (string, string) { return Stratum(e.Item) })[o.Sample:] {
			left[i].dropped = droppedSample
		}
		// No mark may point at a row that the sample left out.
		markDuplicates(kept(entries), o.Similarity)
	}
	m.account(entries)
	return m, nil
}

func kept(entries []entry) (left []*entry) {
	for i := range entries {
		if entries[i].dropped == "" {
			left = append(left, &entries[i])
		}
	}
	return left
}

func drop(entries []entry, reason string, unwanted func(*entry) bool) {
	for _, e := range kept(entries) {
		if unwanted(e) {
			e.dropped = reason
		}
	}
}

// assignIDs comes before any filter, so that a row's id does not depend on one.
// A given id is kept; if an earlier file has it too, the source goes before it.
func assignIDs(entries []entry) {
	taken := idSet{}
	var later []*entry
	for _, e := range kept(entries) {
		if e.ID == "" || taken[e.ID] > 0 {
			later = append(later, e)
		} else {
			taken[e.ID] = 1
		}
	}
	for _, e := range later {
		if e.ID == "" {
			e.ID = taken.claim(derivedID(e.Prompt))
		} else {
			e.ID = taken.claim(e.Source + ":" + strings.TrimPrefix(e.ID, e.Source+":"))
		}
	}
}

func dropWhere(entries []entry, filter table.Filter) error {
	for _, name := range filter.Fields() {
		if !slices.ContainsFunc(entries, func(e entry) bool { _, known := e.field(name); return known }) {
			return fmt.Errorf("--where: no row has a field %q; use id, prompt, source, category, or a column of a file", name)
		}
	}
	drop(entries, droppedWhere, func(e *entry) bool {
		return !filter.Allows(func(name string) string { value, _ := e.field(name); return value })
	})
	return nil
}

func (m *Merged) dropUnlisted(entries []entry, o Options) error {
	if o.KeepIn == "" {
		return nil
	}
	corpus, err := ParseCorpus(o.KeepIn)
	if err != nil {
		return err
	}
	// The column flags are for the corpora, so they are tried second.
	listed, _, err := corpus.read(Layout{})
	if err != nil && (o.Layout.Prompt != nil || o.Layout.Sheet != "") {
		listed, _, err = corpus.read(Layout{Prompt: o.Layout.Prompt, Sheet: o.Layout.Sheet})
	}
	if err != nil {
		return err
	}
	found := map[string]bool{}
	for _, e := range kept(listed) {
		found[TextKey(e.Prompt)] = false
	}
	drop(entries, droppedKeepIn, func(e *entry) bool {
		key := TextKey(e.Prompt)
		_, isListed := found[key]
		if isListed {
			found[key] = true
		}
		return !isListed
	})
	if maps.DeleteFunc(found, func(_ string, met bool) bool { return met }); len(found) > 0 {
		m.Warnings = append(m.Warnings, fmt.Sprintf("%s: %d of its prompts are in none of the corpora", o.KeepIn, len(found)))
	}
	return nil
}

// markDuplicates points each duplicate at an earlier row: the first with the same text, or else the most similar original.
func markDuplicates(entries []*entry, similarity float64) {
	first := make(map[string]*entry, len(entries))
	var distinct []*entry
	var texts []string
	for _, e := range entries {
		if original := first[e.Prompt]; original != nil {
			e.DuplicateOf, e.Duplicate = original.ID, Exact
			continue
		}
		e.DuplicateOf, e.Duplicate = "", ""
		first[e.Prompt], distinct, texts = e, append(distinct, e), append(texts, e.Prompt)
	}
	for i, original := range similar.Originals(texts, similarity) {
		if original != i {
			distinct[i].DuplicateOf, distinct[i].Duplicate = distinct[original].ID, Near
		}
	}
}

func (m *Merged) account(entries []entry) {
	sourceOf, places := map[string]string{}, map[string]int{}
	m.Reasons = map[string]int{}
	for _, e := range entries {
		if _, known := places[e.Source]; !known {
			places[e.Source], m.Sources = len(m.Sources), append(m.Sources, SourceAccount{e.Source, Account{Reasons: map[string]int{}}})
		}
		across := e.DuplicateOf != "" && sourceOf[e.DuplicateOf] != e.Source
		m.add(e, across)
		if m.Sources[places[e.Source]].add(e, across); e.dropped == "" {
			m.Items, sourceOf[e.ID] = append(m.Items, e.Item), e.Source
		}
	}
}

func (a *Account) add(e entry, across bool) {
	if a.Read++; e.dropped != "" {
		a.Dropped++
		a.Reasons[e.dropped]++
		return
	}
	a.Kept++
	switch e.Duplicate {
	case Exact:
		a.Exact++
	case Near:
		a.Near++
	}
	if across {
		a.Across++
	}
}
