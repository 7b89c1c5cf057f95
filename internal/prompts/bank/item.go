// Package bank reads prompts, and merges corpora into one bank of them.
//
// The text of a prompt is never altered, and every row can be traced to the
// file and row that it came from.
package bank

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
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

// storedItem is a line of a Document, which leaves out what is empty.
type storedItem struct {
	ID          string          `json:"id"`
	Prompt      string          `json:"prompt"`
	Source      string          `json:"source"`
	Category    string          `json:"category"`
	Origin      json.RawMessage `json:"origin"`
	DuplicateOf string          `json:"duplicate_of"`
	Duplicate   string          `json:"duplicate"`
	Meta        json.RawMessage `json:"meta"`
}

// FromDocument is the inverse of Document.
func FromDocument(lines []byte) ([]Item, error) {
	var items []Item
	// A decoder, since an origin may be spread over several lines.
	decoder := json.NewDecoder(bytes.NewReader(lines))
	for decoder.More() {
		var stored storedItem
		if err := decoder.Decode(&stored); err != nil {
			return nil, fmt.Errorf("stored prompt %d is damaged (%w); restore a copy of the store", len(items)+1, err)
		}
		items = append(items, Item{
			ID:          stored.ID,
			Prompt:      stored.Prompt,
			Source:      stored.Source,
			Category:    stored.Category,
			Origin:      objectCell(stored.Origin),
			DuplicateOf: stored.DuplicateOf,
			Duplicate:   stored.Duplicate,
			Meta:        objectCell(stored.Meta),
		})
	}
	return items, nil
}

func objectCell(raw json.RawMessage) table.Cell {
	if raw == nil {
		return table.Cell{}
	}
	return table.Cell{Text: string(raw), Kind: table.Literal}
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
