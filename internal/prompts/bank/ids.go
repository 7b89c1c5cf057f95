package bank

import (
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// derivedID is the id of a prompt that came without one.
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

// givenIDs returns the ids in a table's column, and rejects one that stands twice.
func givenIDs(t *table.Table, column int) (idSet, error) {
	taken := idSet{}
	for _, row := range t.Rows {
		id := row.At(column).Key()
		if id == "" {
			continue
		}
		if taken[id] > 0 {
			first := slices.IndexFunc(t.Rows, func(r table.Row) bool { return r.At(column).Key() == id })
			const format = "the id %q is also on %s %d; give each row its own id, or remove the id column"
			return nil, t.Errorf(row, format, id, t.Unit, t.Rows[first].Number)
		}
		taken[id] = 1
	}
	return taken, nil
}

// assignIDs gives each row of a merge an id of its own.
// A given id is kept; if an earlier file has it too, the source goes before it.
func assignIDs(entries []*entry) {
	taken := idSet{}
	var needNew []*entry
	for _, e := range entries {
		if e.ID == "" || taken[e.ID] > 0 {
			needNew = append(needNew, e)
			continue
		}
		taken[e.ID] = 1
	}
	for _, e := range needNew {
		if e.ID == "" {
			e.ID = taken.claim(derivedID(e.Prompt))
			continue
		}
		prefix := e.Source + ":"
		e.ID = taken.claim(prefix + strings.TrimPrefix(e.ID, prefix))
	}
}
