// Package agreement says how far a panel's labels can be trusted.
//
// [Read] turns a file of votes, ours or another tool's, into a [Table]. [Analyse] turns a table into a [Report]:
// the consensus labels, the coefficients of agreement, overall and by source, and the Dawid-Skene estimate of each
// judge's errors. [Compare] sets two panels' labels side by side.
//
// A judge that did not vote is missing data, never a label. Each statistic states the rows that it uses, and one
// that is undefined says why.
package agreement

import (
	"fmt"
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

// Item is one prompt with its votes.
type Item struct {
	ID     string
	Source string
	Prompt string
	// Votes are in the order of the table's judges.
	Votes []vote.Vote
	// Audit marks a row that was chosen, before any vote, to get every judge.
	Audit bool
	// Unfinished is set if the run was stopped before every judge was asked.
	Unfinished bool
}

// Labels returns the labels that were given, sorted.
func (t *Table) Labels() []string {
	labels := map[string]bool{}
	for _, item := range t.Items {
		for _, v := range item.Votes {
			labels[v.Label] = true
			for _, draw := range v.Draws {
				labels[draw.Label] = true
			}
		}
	}
	delete(labels, "")
	return slices.Sorted(maps.Keys(labels))
}

// chooseQuorum returns the quorum that was asked for, or else the table's own, or else a majority.
// It rejects one at which the votes that were skipped could have changed a label.
func (t *Table) chooseQuorum(asked int) (int, error) {
	if asked == 0 && t.Quorum <= len(t.Judges) {
		asked = t.Quorum
	}
	quorum, err := vote.Quorum(asked, len(t.Judges))
	if err != nil {
		return 0, err
	}
	var unsettled []string
	for _, item := range t.Items {
		if !vote.Count(item.Votes).Settled(quorum) {
			unsettled = append(unsettled, item.ID)
		}
	}
	if len(unsettled) > 0 {
		const format = "at a quorum of %d, skipped votes could change %d labels (the first is %q); " +
			"label again without --thrifty, which pays only for the skipped votes"
		return 0, fmt.Errorf(format, quorum, len(unsettled), unsettled[0])
	}
	return quorum, nil
}

// answersOf returns every answer that one judge gave on one item.
func answersOf(v vote.Vote) []vote.Vote {
	if v.Draws != nil {
		return v.Draws
	}
	return []vote.Vote{v}
}
