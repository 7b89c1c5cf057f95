// Package agreement says how far a panel's labels can be trusted.
//
// A judge that did not vote is missing data, never a label. Each statistic
// states the rows that it uses, and one that is undefined says why.
package agreement

import (
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/prompts/vote"
)

// Table holds the votes of several judges on each item.
type Table struct {
	Judges []string
	Items  []Item
	// Quorum is the one that the file was labelled with, or 0.
	Quorum int
	// Audited is set if some judges were skipped once a label was settled.
	Audited  bool
	Warnings []string
}

// Item is one row of votes, in the order of the judges.
type Item struct {
	ID, Source, Prompt string
	Votes              []vote.Vote
	// Audit marks a row that was chosen, before any vote, to get every judge.
	Audit bool
	// Unfinished is set if the run was stopped before every judge was asked.
	Unfinished bool
}

// Labels returns the labels that were given, sorted.
func (t *Table) Labels() []string {
	labels := map[string]bool{}
	for _, it := range t.Items {
		for _, v := range it.Votes {
			labels[v.Label] = true
			for _, draw := range v.Draws {
				labels[draw.Label] = true
			}
		}
	}
	delete(labels, "")
	return slices.Sorted(maps.Keys(labels))
}

// ratings returns every answer that one judge gave on one item.
func ratings(v vote.Vote) []vote.Vote {
	if v.Draws != nil {
		return v.Draws
	}
	return []vote.Vote{v}
}

// noVote stands in a row for a judge that did not vote.
const noVote = -1

// row is an item as the statistics see it.
type row struct {
	item   *Item
	labels []int // for each judge
	// weight is the number of items that the row stands for, and is 0 outside an audit sample.
	weight float64
}

func (r row) complete() bool { return !slices.Contains(r.labels, noVote) }

// rowsBySource returns the rows of each source, and the sources in sorted order.
func (t *Table) rowsBySource(labels []string) (sources []string, rows map[string][]row) {
	rows = map[string][]row{}
	for i := range t.Items {
		r := row{item: &t.Items[i], labels: make([]int, len(t.Judges)), weight: 1}
		for j, v := range r.item.Votes {
			if r.labels[j] = noVote; v.Status == vote.Voted {
				r.labels[j], _ = slices.BinarySearch(labels, v.Label)
			}
		}
		rows[r.item.Source] = append(rows[r.item.Source], r)
	}
	for source, members := range rows {
		if sources = append(sources, source); t.Audited {
			weighAudit(members)
		}
	}
	slices.Sort(sources)
	return sources, rows
}

func weighAudit(source []row) {
	audited := 0
	for _, r := range source {
		if r.item.Audit {
			audited++
		}
	}
	for i, r := range source {
		if source[i].weight = 0; r.item.Audit {
			source[i].weight = float64(len(source)) / float64(audited)
		}
	}
}
