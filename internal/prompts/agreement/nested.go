package agreement

import (
	"encoding/json"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// readNested reads a table in which one column holds an object of judges and their votes.
func (r *reader) readNested() error {
	for _, row := range r.file.Rows {
		item, err := r.newItem(row)
		if err != nil {
			return err
		}
		object := row.At(r.columns.nested)
		judges, values, isObject := object.Fields()
		if !isObject && !object.Missing() {
			const format = "%q is not an object of judges and their votes"
			return r.file.Errorf(row, format, r.file.Columns[r.columns.nested])
		}
		for i, judge := range judges {
			label, status := splitVote(values[i])
			if err := r.setVote(item, judge, row, label, status); err != nil {
				return err
			}
		}
	}
	return nil
}

// splitVote reads a vote as we write it, which is an object. Any other value is a bare label.
func splitVote(value table.Cell) (label, status table.Cell) {
	if value.Kind != table.Literal {
		return value, table.Cell{}
	}
	var v vote.Vote
	if err := json.Unmarshal([]byte(value.Text), &v); err != nil {
		return value, table.Cell{}
	}
	return table.Text(v.Label), table.Text(string(v.Status))
}
