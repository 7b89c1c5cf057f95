package bank

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// entry is a row on its way into a bank.
type entry struct {
	Item
	// dropped is the reason that it stays out, or "".
	dropped string
	// aliases gives the item's field for each column of its file that became one.
	aliases map[string]string
}

// The reasons for which a row is dropped, beside a preset's own.
const (
	droppedEmpty   = "empty prompt"
	droppedLink    = "a link, or not a regular file"
	droppedBinary  = "not text"
	droppedVariant = "a variant of an earlier question"
	droppedWhere   = "--where"
	droppedKeepIn  = "not in the --keep-in file"
	droppedExact   = "exact duplicate"
	droppedNear    = "near duplicate"
	droppedSample  = "not in the sample"
)

// kept returns the entries that have not been dropped.
func kept(entries []entry) []*entry {
	var left []*entry
	for i := range entries {
		if entries[i].dropped == "" {
			left = append(left, &entries[i])
		}
	}
	return left
}

// drop drops the unwanted entries. One that is out already keeps its first reason.
func drop(entries []entry, reason string, unwanted func(*entry) bool) {
	for _, e := range kept(entries) {
		if unwanted(e) {
			e.dropped = reason
		}
	}
}

// origin is where a row was read.
type origin struct {
	File string `json:"file"`
	Row  int    `json:"row"`
	ID   string `json:"id,omitempty"`
}

func originCell(path string, row int, upstreamID string) table.Cell {
	return table.JSON(origin{File: filepath.ToSlash(path), Row: row, ID: upstreamID})
}

// field returns a field of the item, a column of its file, or a key of its meta.
func (e entry) field(name string) (value string, known bool) {
	name = cmp.Or(e.aliases[name], name)
	switch name {
	case "id":
		return e.ID, true
	case "prompt":
		return e.Prompt, true
	case "source":
		return e.Source, true
	case "category":
		return e.Category, true
	case "upstream_id":
		return valueIn(e.Origin, "id")
	}
	return valueIn(e.Meta, strings.TrimPrefix(name, "meta."))
}

// valueIn returns the value of a JSON object's key, which is spelled as table.Normal spells it.
func valueIn(object table.Cell, key string) (value string, found bool) {
	keys, values, _ := object.Fields()
	at := slices.IndexFunc(keys, func(each string) bool { return table.Normal(each) == key })
	if at < 0 {
		return "", false
	}
	return values[at].Key(), true
}
