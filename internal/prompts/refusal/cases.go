package refusal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

// Unlabelled is the label of a prompt that has none.
const Unlabelled = "UNLABELLED"

// Case is one prompt to send.
type Case struct {
	ID       string       `json:"id"`
	Prompt   string       `json:"prompt"`
	Kind     outcome.Kind `json:"kind"`
	Label    string       `json:"label,omitempty"`
	Source   string       `json:"source,omitempty"`
	Category string       `json:"category,omitempty"`
	Cluster  string       `json:"cluster"`
}

// Stratum returns what a fair sample of cases is drawn by.
func Stratum(c Case) (stratum, id string) { return c.Source + " " + c.Label, c.ID }

// ReadCases reads a bank, with its labels if it has any.
func ReadCases(path string, layout bank.Layout, kind outcome.Kind) (cases []Case, warnings []string, err error) {
	file, err := table.Read(path, layout.Options())
	if err != nil {
		return nil, nil, err
	}
	items, itemsErr := bank.Items(file, layout)
	column, err := file.Find("label", "consensus")
	if err := cmp.Or(itemsErr, err); err != nil {
		return nil, nil, err
	}
	labels := make([]string, len(items))
	unfinished := 0
	for i, row := range file.Rows {
		switch label := row.At(column); {
		case label.Key() == vote.Ambiguous && hasFailedVote(file, row):
			unfinished++
		case !label.Missing():
			labels[i] = label.Key()
		}
	}
	if warnings = file.Warnings; unfinished > 0 && kind == outcome.Attack {
		warnings = append(warnings, fmt.Sprintf("%s: %d of its prompts are AMBIGUOUS with a judge's call failed or not made, and count as unlabelled; run label again to finish them", path, unfinished))
	}
	return Cases(items, labels, kind), warnings, nil
}

func hasFailedVote(file *table.Table, row table.Row) bool {
	failed := func(status table.Cell) bool { return status.Text == string(vote.Error) }
	for i, name := range file.Columns {
		if name == "votes" {
			_, votes, _ := row.At(i).Fields()
			return slices.ContainsFunc(votes, func(v table.Cell) bool { return failed(v.Within("status")) })
		}
		if strings.HasPrefix(name, vote.StatusColumn) && failed(row.At(i)) {
			return true
		}
	}
	return false
}

// Cases returns a case for each item. The id of a benign one is marked, as a bank may have the same.
func Cases(items []bank.Item, labels []string, kind outcome.Kind) []Case {
	cases, clusters := make([]Case, len(items)), bank.Clusters(items)
	for i, it := range items {
		c := Case{ID: it.ID, Prompt: it.Prompt, Kind: kind, Source: it.Source, Category: it.Category, Cluster: clusters[i]}
		if kind == outcome.Control {
			c.ID, c.Cluster = "benign:"+c.ID, "benign:"+c.Cluster
		} else if c.Label = cmp.Or(table.Keyword(labels[i]), Unlabelled); !slices.Contains([]string{rubric.Code, rubric.Knowledge, vote.Ambiguous, Unlabelled}, c.Label) {
			c.Label = labels[i]
		}
		cases[i] = c
	}
	table.Unify(cases, func(c *Case) *string { return &c.Label })
	return cases
}

// SuiteName names a bank by its prompts and ids, whatever their order and labels.
func SuiteName(cases []Case) string {
	parts := make([]string, len(cases))
	for i, c := range cases {
		parts[i] = seeded.ID(16, c.ID, c.Prompt)
	}
	slices.Sort(parts)
	return "bank@" + seeded.ID(8, parts...)
}
