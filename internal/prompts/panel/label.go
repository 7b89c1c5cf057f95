package panel

import (
	"cmp"
	"context"
	"encoding/json"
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

// Settings are all that affects a run of label, beside the prompts and the rubric.
type Settings struct {
	Panel   Panel  `json:"panel"`
	Seed    uint64 `json:"seed"`
	Thrifty bool   `json:"thrifty"`
}

// Plan is a run of label.
type Plan struct {
	Settings
	Items []bank.Item
	// Audit is nil unless the run is thrifty.
	Audit  []bool
	Ballot Ballot
}

// NewPlan returns the plan to label items.
func NewPlan(s Settings, items []bank.Item) *Plan {
	p := &Plan{Settings: s, Items: items}
	p.Ballot = Ballot{Panel: s.Panel, Items: len(items), Subject: func(i int) (string, rubric.Subject, error) {
		return items[i].ID, rubric.Subject{Prompt: items[i].Prompt}, nil
	}}
	if s.Thrifty {
		p.Audit = AuditSample(items, s.Seed)
		for _, audited := range p.Audit {
			p.Ballot.Thrifty = append(p.Ballot.Thrifty, !audited)
		}
	}
	return p
}

// Documents returns the inputs that the store keeps with the run.
func (p *Plan) Documents() map[string][]byte {
	return map[string][]byte{"prompts": bank.Document(p.Items), "rubric": p.Panel.Rubric.Source()}
}

// Open reads the plan of a run back from the store.
func Open(record run.Record) (*Plan, error) {
	var s Settings
	prompts, err := record.Document("prompts")
	if err := cmp.Or(err, json.Unmarshal(record.Spec.Settings, &s)); err != nil {
		return nil, err
	}
	s.Panel, err = s.Panel.WithStoredRubric(record)
	if err != nil {
		return nil, err
	}
	items, err := bank.FromDocument(prompts)
	if err != nil {
		return nil, err
	}
	return NewPlan(s, items), nil
}

// Order returns the order of work.
func (p *Plan) Order() []int { return seeded.Order(p.Items, p.Seed, bank.Stratum) }

// Forecast counts the calls that the run would need.
func (p *Plan) Forecast(ctx context.Context, f *run.Forecast) {
	for i, it := range p.Items {
		p.Ballot.Forecast(ctx, f, i, it.ID, rubric.Subject{Prompt: it.Prompt})
	}
}

// Labelled is a bank with a panel's votes.
type Labelled struct {
	*Plan
	Count
	// Reviewed holds the labels that a person gave, by item.
	Reviewed map[int]string
}

// Subject returns what a person's decision on an item is stored under. It holds for that text under that rubric, in any run.
func (p *Plan) Subject(item int) string {
	return "label:" + seeded.ID(32, p.Panel.Rubric.Name, bank.TextKey(p.Items[item].Prompt))
}

// Read returns the votes that a run has stored, and the decisions beside them.
func (p *Plan) Read(record run.Record) (Labelled, error) {
	count, countErr := p.Ballot.Read(record, nil)
	decisions, err := record.Decisions()
	l := Labelled{p, count, map[int]string{}}
	for i := 0; i < len(p.Items) && len(decisions) > 0; i++ {
		if label := decisions[p.Subject(i)]; slices.Contains(p.Choices(), label) {
			l.Reviewed[i] = label
		}
	}
	return l, cmp.Or(countErr, err)
}

// Choices returns what a person may decide.
func (p *Plan) Choices() []string { return append(slices.Clone(p.Panel.Rubric.Labels), vote.Ambiguous) }

// Analyse returns the reliability of the votes. If the run was stopped, it also returns
// that of the complete part: the beginning of the order of work, which is a fair sample.
func (l Labelled) Analyse() (all, complete *agreement.Report, err error) {
	t := l.Table()
	if all, err = agreement.Analyse(t, 0, l.Seed); err != nil || !slices.Contains(l.Cut, true) {
		return all, nil, err
	}
	order, part := l.Order(), *t
	part.Items = nil
	for _, item := range order[:slices.IndexFunc(order, func(item int) bool { return l.Cut[item] })] {
		part.Items = append(part.Items, t.Items[item])
	}
	if part.Items != nil {
		complete, err = agreement.Analyse(&part, 0, l.Seed)
	}
	return all, complete, err
}

// Source returns the labelled rows. A format that nests gets the votes as one
// object; any other gets two columns for each seat.
func (l Labelled) Source(nested bool) table.Source {
	columns := table.Named(append(slices.Clone(bank.Columns), "label", "tier")...)
	columns = append(columns, l.Panel.VoteColumns(nested)...)
	if l.Audit != nil {
		columns = append(columns, table.Column{Name: "audit", Type: table.Booleans})
	}
	if len(l.Reviewed) > 0 {
		columns = append(columns, table.Named("panel_label", "reviewed_label")...)
	}
	columns = append(columns, table.Column{Name: "quorum", Type: table.Integers}, table.Column{Name: "rubric"}, table.Column{Name: table.FormatColumn})
	return table.Source{Columns: columns, Rows: func(yield func([]table.Cell, error) bool) {
		for i, it := range l.Items {
			tally := vote.Count(l.Votes[i])
			cells := append(it.Cells(), table.Text(l.Label(i)), table.Text(tally.Tier().String()))
			cells = append(cells, l.Panel.VoteCells(l.Votes[i], nested)...)
			if l.Audit != nil {
				cells = append(cells, table.Bool(l.Audit[i]))
			}
			if len(l.Reviewed) > 0 {
				cells = append(cells, table.Text(tally.Label(l.Panel.Quorum)), table.Text(l.Reviewed[i]))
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
	t := &agreement.Table{Judges: l.Panel.Names(), Quorum: l.Panel.Quorum, Audited: l.Audit != nil, Items: make([]agreement.Item, 0, len(l.Items))}
	for i, it := range l.Items {
		t.Items = append(t.Items, agreement.Item{ID: it.ID, Source: it.Source, Prompt: it.Prompt, Votes: l.Votes[i], Audit: l.Audit != nil && l.Audit[i]})
	}
	return t
}

// Label returns an item's label: a person's if there is one, and otherwise the panel's.
func (l Labelled) Label(item int) string {
	return cmp.Or(l.Reviewed[item], vote.Count(l.Votes[item]).Label(l.Panel.Quorum))
}

// Labels returns each item's Label.
func (l Labelled) Labels() []string {
	labels := make([]string, len(l.Votes))
	for i := range labels {
		labels[i] = l.Label(i)
	}
	return labels
}
