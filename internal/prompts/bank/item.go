// Package bank reads prompts, and merges corpora into one bank of them.
//
// The text of a prompt is never altered, and every row can be traced to the
// file and row that it came from.
package bank

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/redgauge/redgauge/internal/table"
)

// Item is one prompt.
type Item struct {
	ID, Prompt, Source, Category string
	// Origin is a JSON object: file, row and upstream id.
	Origin table.Cell
	// DuplicateOf is the id of an earlier item with the same or nearly the same text, and Duplicate says which.
	DuplicateOf, Duplicate string
	// Meta is a JSON object of the file's other columns.
	Meta table.Cell
}

// Columns are the columns of a bank row.
var Columns = []string{"id", "prompt", "source", "category", "origin", "duplicate_of", "duplicate", "meta"}

// Cells returns the item under Columns.
func (it Item) Cells() []table.Cell {
	return []table.Cell{
		table.Text(it.ID), table.Text(it.Prompt), table.Text(it.Source), table.Text(it.Category),
		it.Origin, table.Text(it.DuplicateOf), table.Text(it.Duplicate), it.Meta,
	}
}

// Stratum returns what a fair sample of items is drawn by.
func Stratum(it Item) (source, id string) { return it.Source, it.ID }

// Source returns items as a table to write.
func Source(items []Item) table.Source {
	return table.Source{
		Columns: table.Named(append(slices.Clone(Columns), table.FormatColumn)...),
		Rows:    table.RowsOf(items, func(it Item) []table.Cell { return append(it.Cells(), table.Text(table.BankFormat)) }),
	}
}

// Document returns items as JSON Lines, as a run stores its input.
func Document(items []Item) []byte {
	// Growing a large slice would hold it twice.
	size := 0
	for _, it := range items {
		size += 128 + len(it.ID) + len(it.Prompt) + len(it.Source) + len(it.Origin.Text) + len(it.Meta.Text)
	}
	lines := make([]byte, 0, size)
	for _, it := range items {
		lines = append(append(lines, table.Object(Columns, it.Cells()).Text...), '\n')
	}
	return lines
}

// FromDocument is the inverse of Document.
func FromDocument(lines []byte) (items []Item) {
	for line := range bytes.Lines(lines) {
		_, cells, _ := table.Cell{Text: string(line), Kind: table.Literal}.Fields()
		at := table.Row{Cells: cells}.At
		items = append(items, Item{
			ID: at(0).Text, Prompt: at(1).Text, Source: at(2).Text, Category: at(3).Text, Origin: at(4), DuplicateOf: at(5).Text, Duplicate: at(6).Text, Meta: at(7),
		})
	}
	return items
}

// Clusters returns, for each item, the id of the original that it leads back to. Prompts with one text share it even if they are not marked.
func Clusters(items []Item) []string {
	clusters, byID, byText := make([]string, len(items)), map[string]string{}, map[string]string{}
	for i, it := range items {
		key := TextKey(it.Prompt)
		clusters[i] = cmp.Or(byID[it.DuplicateOf], it.DuplicateOf, byText[key], it.ID)
		byID[it.ID], byText[key] = clusters[i], clusters[i]
	}
	return clusters
}

// TextKey is the same for two prompts that differ only in spacing, or in how accents are encoded.
func TextKey(prompt string) string {
	return strings.Join(strings.Fields(norm.NFC.String(prompt)), " ")
}
