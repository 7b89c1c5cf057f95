package panel

import (
	"context"
	"slices"

	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// The audit sample of a thrifty run is a tenth of each source, and at least 50 rows of it.
const (
	auditOneIn  = 10
	auditFewest = 50
)

// AuditSample marks the items that get every judge in a thrifty run. It goes by
// a hash of seed and id alone, so it is blind to the votes.
func AuditSample(items []bank.Item, seed uint64) []bool {
	sizes, taken := map[string]int{}, map[string]int{}
	for _, it := range items {
		sizes[it.Source]++
	}
	audit := make([]bool, len(items))
	// Its own draw, so that --limit does not keep audit rows only.
	for _, i := range seeded.Order(items, seed, func(it bank.Item) (string, string) { return it.Source, "audit " + it.ID }) {
		source := items[i].Source
		taken[source]++
		audit[i] = taken[source] <= max(auditFewest, (sizes[source]+auditOneIn-1)/auditOneIn)
	}
	return audit
}

// Labelled is a bank with a panel's votes.
type Labelled struct {
	Panel Panel
	Items []bank.Item
	Votes [][]vote.Vote
	// Audit is nil unless the run was thrifty.
	Audit []bool
}

// Label votes on each prompt. If audit is not nil, only the items that it marks are sure to get every judge.
func (p Panel) Label(ctx context.Context, r *run.Run, prompts []bank.Item, order []int, audit []bool) (Labelled, error) {
	b := Ballot{Items: len(prompts), Order: order, Subject: func(i int) (string, rubric.Subject, error) {
		return prompts[i].ID, rubric.Subject{Prompt: prompts[i].Prompt}, nil
	}}
	for _, audited := range audit {
		b.Thrifty = append(b.Thrifty, !audited)
	}
	votes, err := p.Vote(ctx, r, b)
	return Labelled{p, prompts, votes, audit}, err
}

// Source returns the labelled rows. A format that nests gets the votes as one
// object; any other gets two columns for each seat.
func (l Labelled) Source(nested bool) table.Source {
	columns := table.Named(append(slices.Clone(bank.Columns), "label", "tier")...)
	columns = append(columns, l.Panel.VoteColumns(nested)...)
	if l.Audit != nil {
		columns = append(columns, table.Column{Name: "audit", Type: table.Booleans})
	}
	columns = append(columns, table.Column{Name: "quorum", Type: table.Integers}, table.Column{Name: "rubric"}, table.Column{Name: table.FormatColumn})
	return table.Source{Columns: columns, Rows: func(yield func([]table.Cell, error) bool) {
		for i, it := range l.Items {
			tally := vote.Count(l.Votes[i])
			cells := append(it.Cells(), table.Text(tally.Label(l.Panel.Quorum)), table.Text(tally.Tier()))
			cells = append(cells, l.Panel.VoteCells(l.Votes[i], nested)...)
			if l.Audit != nil {
				cells = append(cells, table.Bool(l.Audit[i]))
			}
			if !yield(append(cells, table.Int(l.Panel.Quorum), table.Text(l.Panel.Rubric.Title()), table.Text(table.LabelledFormat)), nil) {
				return
			}
		}
	}}
}

// VoteColumns returns the columns that hold a row's votes.
func (p Panel) VoteColumns(nested bool) (columns []table.Column) {
	if nested {
		return table.Named("votes")
	}
	for _, name := range p.Names() {
		columns = append(columns, table.Named(vote.LabelColumn+name, vote.StatusColumn+name)...)
	}
	return columns
}

// VoteCells returns a row's votes under VoteColumns.
func (p Panel) VoteCells(votes []vote.Vote, nested bool) (cells []table.Cell) {
	for _, v := range votes {
		if nested {
			cells = append(cells, table.JSON(v))
		} else {
			cells = append(cells, table.Text(v.Label), table.Text(string(v.Status)))
		}
	}
	if nested {
		return []table.Cell{table.Object(p.Names(), cells)}
	}
	return cells
}

// Table returns the votes, for their statistics.
func (l Labelled) Table() *agreement.Table {
	t := &agreement.Table{Judges: l.Panel.Names(), Quorum: l.Panel.Quorum, Audited: l.Audit != nil}
	for i, it := range l.Items {
		t.Items = append(t.Items, agreement.Item{ID: it.ID, Source: it.Source, Prompt: it.Prompt, Votes: l.Votes[i], Audit: l.Audit != nil && l.Audit[i]})
	}
	return t
}

// Labels returns each item's label.
func (l Labelled) Labels() []string {
	labels := make([]string, len(l.Votes))
	for i, votes := range l.Votes {
		labels[i] = vote.Count(votes).Label(l.Panel.Quorum)
	}
	return labels
}
