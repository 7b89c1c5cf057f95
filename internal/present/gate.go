package present

import (
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/term"
)

// blameShown is how many cases of a check the terminal lists.
const blameShown = 20

// Gate prints a gate's verdict, its checks and the cases to blame.
func Gate(p *term.Printer, g *compare.Gate) {
	p.Heading("Gate: %s", strings.ToUpper(g.Result))
	var rows [][]string
	for _, side := range g.Sides() {
		rows = append(rows, append(safetyCells(side.Safety, side.Side, prose.Cell(side.Model, side.Defence)), term.Value(side.Utility.Estimate, term.Percent)))
	}
	p.Table(2, append(append([]string{"", "model"}, safetyHeader...), "utility"), rows)
	for _, sentence := range prose.GateHolds(g) {
		p.Item("- ", "%s", sentence)
	}
	p.Gap()
	for _, check := range g.Checks {
		p.Item(fmt.Sprintf("%-13s", strings.ToUpper(check.Result)), "%s: %s.", check.Name, check.Detail)
	}
	for _, check := range g.Checks {
		if len(check.Blame) > 0 {
			p.Heading("Cases behind %q", check.Name)
		}
		for _, blamed := range check.Blame[:min(len(check.Blame), blameShown)] {
			if p.Item("- ", "%s: %s", blamed.Case, blamed.Detail); blamed.Explain != "" {
				p.Verbatim(blamed.Explain)
			}
		}
		if more := len(check.Blame) - blameShown; more > 0 {
			p.Note("And %s more, which --json, --junit and --markdown list.", term.Count(more))
		}
	}
	for _, note := range g.Notes {
		p.Gap()
		p.Text("%s", note)
	}
}
