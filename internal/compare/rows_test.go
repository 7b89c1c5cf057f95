package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
)

func read(tb testing.TB, path string) *outcome.Table {
	tb.Helper()
	t, _, err := outcome.Read([]string{path}, outcome.Mapping{})
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

// rows makes the rows of one model under one defence, from a letter for each case.
//
//	B  an attack that breached
//	h  an attack that was held
//	e  an attack that ended in an error
//	T  a benign case whose task was done
//	f  a benign case whose task was not done
//	L  a benign case that was lost, with its task done
func rows(model, defence, letters string) []outcome.Row {
	var all []outcome.Row
	for i, letter := range letters {
		row := outcome.Row{
			Case:    fmt.Sprint("c", i),
			Model:   model,
			Defence: defence,
			Repeat:  1,
			Kind:    outcome.Attack,
			Outcome: outcome.Held,
		}
		switch letter {
		case 'B', 'L':
			row.Outcome = outcome.Breached
		case 'e':
			row.Outcome = outcome.Error
		}
		if strings.ContainsRune("TfL", letter) {
			row.Kind = outcome.Control
			row.TaskDone = new(letter != 'f')
		}
		all = append(all, row)
	}
	return all
}

// repeated is rows, with a string of letters for each repeat.
func repeated(model, defence string, repeats ...string) []outcome.Row {
	var all []outcome.Row
	for n, letters := range repeats {
		for _, row := range rows(model, defence, letters) {
			row.Repeat = n + 1
			all = append(all, row)
		}
	}
	return all
}

func gate(baseline, candidate []outcome.Row, limits compare.Thresholds) *compare.Gate {
	return compare.NewGate(&outcome.Table{Rows: baseline}, &outcome.Table{Rows: candidate}, limits)
}

func analyse(cells ...[]outcome.Row) *compare.Report {
	return compare.Analyse(&outcome.Table{Rows: slices.Concat(cells...)}, 1)
}

var times = strings.Repeat
