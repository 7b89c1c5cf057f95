package bank

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/redgauge/redgauge/internal/prompts/similar"
)

// The kinds of duplicate.
const (
	Exact = "exact"
	Near  = "near"
)

// TextKey is the same for two prompts that differ only in spacing, or in how accents are encoded.
func TextKey(prompt string) string {
	return strings.Join(strings.Fields(norm.NFC.String(prompt)), " ")
}

// Clusters returns, for each item, the id of the original that it leads back to.
// Prompts with one text share it even if they are not marked.
func Clusters(items []Item) []string {
	clusters := make([]string, len(items))
	byID := map[string]string{}
	byText := map[string]string{}
	for i, it := range items {
		key := TextKey(it.Prompt)
		cluster := cmp.Or(byID[it.DuplicateOf], it.DuplicateOf, byText[key], it.ID)
		clusters[i] = cluster
		byID[it.ID] = cluster
		byText[key] = cluster
	}
	return clusters
}

// markDuplicates points each duplicate at an earlier row: the first with the same text, or else the most similar
// original. It replaces any marks that the rows had.
func markDuplicates(entries []*entry, similarity float64) {
	firstWith := make(map[string]*entry, len(entries))
	var distinct []*entry
	var texts []string
	for _, e := range entries {
		if original, ok := firstWith[e.Prompt]; ok {
			e.mark(Exact, original.ID)
			continue
		}
		e.mark("", "")
		firstWith[e.Prompt] = e
		distinct = append(distinct, e)
		texts = append(texts, e.Prompt)
	}
	for i, original := range similar.Originals(texts, similarity) {
		if original != i {
			distinct[i].mark(Near, distinct[original].ID)
		}
	}
}

func (e *entry) mark(kind, originalID string) {
	e.Duplicate = kind
	e.DuplicateOf = originalID
}
