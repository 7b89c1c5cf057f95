// Package demo holds the harmless, model-written prompts that `redgauge demo` labels.
package demo

import (
	_ "embed"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/table"
)

//go:embed prompts.csv
var prompts []byte

// Prompts returns the sample prompts.
func Prompts() ([]bank.Item, error) {
	var layout bank.Layout
	t, err := table.Parse("prompts.csv", prompts, layout.Options())
	if err != nil {
		return nil, err
	}
	return bank.Items(t, layout)
}
