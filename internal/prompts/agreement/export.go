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
	columns = append(columns, table.Column{Name: table.FormatColumn})
	rows := func(yield func([]table.Cell, error) bool) {
		for i, item := range t.Items {
			if !yield(r.itemCells(i, item), nil) {
				return
			}
		}
	}
	return table.Source{Columns: columns, Rows: rows}
}

func (r *Report) itemCells(index int, item Item) []table.Cell {
	tally := vote.Count(item.Votes)
	cells := []table.Cell{
		table.Text(item.ID),
		table.Text(item.Source),
		table.Text(tally.Label(r.Quorum)),
		table.Text(tally.Tier().String()),
	}
	for _, label := range r.Labels {
		var probability table.Cell
		if r.DawidSkene.Beliefs != nil {
			probability = table.JSON(r.DawidSkene.Beliefs[index].Probabilities[label])
		}
		cells = append(cells, probability)
	}
	return append(cells, table.Text(table.ConsensusFormat))
}
