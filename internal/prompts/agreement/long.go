package agreement

import (
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// readLong reads a table that has a row for each vote.
func (r *reader) readLong() error {
	status, err := r.file.Find("status")
	if err != nil {
		return err
	}
	repeater := ""
	for _, row := range r.file.Rows {
		judge := row.At(r.columns.judge).Key()
		if judge == "" {
			return r.file.Errorf(row, "the row names no judge; name one, or remove the row")
		}
		item, err := r.findOrAddItem(row)
		if err != nil {
			return err
		}
		slot, err := r.slot(item, judge)
		if err != nil {
			return err
		}
		v, err := r.parseVote(row, row.At(r.columns.label), row.At(status))
		if err != nil {
			return err
		}
		switch {
		case slot.Status != vote.Voted:
			*slot = v
		case v.Status == vote.Voted:
			slot.Draws = append(answersOf(*slot), v)
			repeater = judge
		}
	}
	if repeater != "" {
		const format = "judge %q rates some items more than once: " +
			"the first rating is its vote, and Dawid-Skene uses them all"
		r.warnf(format, repeater)
	}
	return nil
}

// findOrAddItem returns the item of a row. In a file without ids, the prompt is the id.
func (r *reader) findOrAddItem(row table.Row) (*Item, error) {
	id := row.At(r.columns.id).Key()
	if r.columns.id < 0 {
		id = row.At(r.columns.prompt).Trimmed()
	}
	if index, seen := r.itemIndex[id]; seen {
		return &r.votes.Items[index], nil
	}
	return r.addItem(row, id)
}
