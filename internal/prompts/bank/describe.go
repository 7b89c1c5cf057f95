package bank

import (
	"fmt"
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
)

// Document lays out what became of each source's rows.
func (m *Merged) Document() *doc.Document {
	sources := &doc.Figure{
		Name:  "sources",
		Title: "What became of each source's rows",
		Table: doc.NewTable("source", "read", "kept", "dropped", "exact duplicates", "near duplicates"),
	}
	dropped := &doc.Figure{
		Name:  "dropped",
		Title: "Why rows were dropped",
		Table: doc.NewTable("source", "why dropped", "rows"),
	}
	for _, source := range m.Sources {
		sources.Table.Add(source.cells(source.Source)...)
		for _, reason := range slices.Sorted(maps.Keys(source.Reasons)) {
			dropped.Table.Add(doc.Text(source.Source), doc.Text(reason), doc.Count(source.Reasons[reason]))
		}
	}
	if len(m.Sources) > 1 {
		sources.Table.Add(m.cells("all")...)
	}
	if marked := m.Exact + m.Near; marked > 0 {
		const format = "%s kept and marked, %s of them with an original in another source. --dedupe drops them."
		sources.Note = fmt.Sprintf(format, human.Plural(marked, "duplicate"), human.Count(m.Across))
	}

	d := &doc.Document{Title: "What is in the bank?"}
	d.Add(d.Title, sources, dropped)
	return d
}

func (a Account) cells(source string) []doc.Cell {
	return []doc.Cell{
		doc.Text(source),
		doc.Count(a.Read),
		doc.Count(a.Kept),
		doc.Count(a.Dropped),
		doc.Count(a.Exact),
		doc.Count(a.Near),
	}
}
