package measure

import (
	"strconv"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/outcome"
)

// Command returns a command line to suggest, which looks at the view's store.
func (v View) Command(args ...string) string {
	words := append([]string{"redgauge"}, args...)
	if v.Store != "" {
		words = append(words, "--store", v.Store)
	}
	return human.CommandLine(words...)
}

// ExplainCommand returns the command that explains a row of a run. An empty model or defence is left out.
func (v View) ExplainCommand(runID string, row outcome.Selection) string {
	args := []string{"explain", runID, row.Case}
	if row.Model != "" {
		args = append(args, "--model", row.Model)
	}
	if row.Defence != "" {
		args = append(args, "--defence", row.Defence)
	}
	if row.Repeat > 1 {
		args = append(args, "--repeat", strconv.Itoa(row.Repeat))
	}
	return v.Command(args...)
}
