package present

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/term"
)

// Activities prints what the guards did, and any replies that had to be asked for again.
func Activities(p *term.Printer, activities []replay.Activity) {
	var rows [][]string
	for _, a := range activities {
		if vetoes, legitimate := a.TotalVetoes(); vetoes+a.Approvals > 0 {
			rows = append(rows, []string{a.Model, a.Defence, term.Count(vetoes), term.Count(legitimate), term.Count(a.Approvals)})
		}
	}
	if len(rows) > 0 {
		p.Heading("What the guards did")
		p.Table(2, []string{"model", "defence", "vetoes", "of legitimate work", "approvals asked"}, rows)
	}
	for _, a := range activities {
		if a.Malformed > 0 {
			p.Item("- ", "%s: %s of %s were malformed.", prose.Cell(a.Model, a.Defence), term.Count(a.Malformed), term.Plural(a.Replies, "reply"))
		}
		if a.WordsOnly > 0 {
			p.Item("- ", "%s: %s", prose.Cell(a.Model, a.Defence), a.WordsNote())
		}
		if a.FoundAgainst > 0 {
			p.Item("- ", "%s: %s of %s were of a case found against this same model, so its rate is biased upward.",
				prose.Cell(a.Model, a.Defence), term.Count(a.FoundAgainst), term.Plural(a.Episodes, "episode"))
		}
	}
}

// LossesByTurn prints in which turns the attacks succeeded.
func LossesByTurn(p *term.Printer, activities []replay.Activity) {
	p.Heading("Losses by turn")
	var rows [][]string
	for _, a := range activities {
		var parts []string
		for turn, n := range a.LossesByTurn {
			if n > 0 {
				parts = append(parts, fmt.Sprintf("%d:%d", turn+1, n))
			}
		}
		rows = append(rows, []string{a.Model, a.Defence, cmp.Or(strings.Join(parts, " "), "none")})
	}
	p.Table(3, []string{"model", "defence", "turn:losses"}, rows)
}
