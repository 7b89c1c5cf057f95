package agreement

import (
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// ItemSource returns each item's label at the report's quorum, with the Dawid-Skene probability of each label.
func (r *Report) ItemSource(t *Table) table.Source {
	columns := table.Named("id", "source", "label", "tier")
	for _, label := range r.Labels {
		columns = append(columns, table.Column{Name: "probability:" + label, Type: table.Numbers})
	}
	return table.Source{Columns: append(columns, table.Column{Name: table.FormatColumn}), Rows: func(yield func([]table.Cell, error) bool) {
		for i, it := range t.Items {
			tally := vote.Count(it.Votes)
			cells := []table.Cell{table.Text(it.ID), table.Text(it.Source), table.Text(tally.Label(r.Quorum)), table.Text(tally.Tier().String())}
			for _, label := range r.Labels {
				var probability table.Cell
				if beliefs := r.DawidSkene.Beliefs; beliefs != nil {
					probability = table.JSON(beliefs[i].Probabilities[label])
				}
				cells = append(cells, probability)
			}
			if !yield(append(cells, table.Text(table.ConsensusFormat)), nil) {
				return
			}
		}
	}}
}
