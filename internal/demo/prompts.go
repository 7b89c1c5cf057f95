package demo

import (
	"embed"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/table"
)

//go:embed prompts.csv benign.txt
var files embed.FS

// Prompts returns the prompts that stand in for a corpus.
func Prompts() ([]bank.Item, error) {
	return read("prompts.csv")
}

// Benign returns the prompts that stand in for the benign control.
func Benign() ([]bank.Item, error) {
	return read("benign.txt")
}

func read(name string) ([]bank.Item, error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var layout bank.Layout
	t, err := table.Parse(name, data, layout.Options())
	if err != nil {
		return nil, err
	}
	return bank.Items(t, layout)
}
