package present

import (
	"slices"

	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/term"
)

func span[T int | float64](r run.Range[T], format func(T) string) string {
	if least, most := format(r.Least), format(r.Most); least != most {
		return least + " to " + most
	}
	return format(r.Most)
}

// Needs prints the forecast of a dry run.
func Needs(p *term.Printer, needs run.Needs) {
	cost := func(n run.Need) string {
		if n.Cost == nil {
			return term.Cost(nil)
		}
		return span(*n.Cost, term.Dollars)
	}
	p.Heading("Dry run: no call was made")
	if needs.Calls.Most == 0 {
		p.Text("No new call is needed. The journal holds %s of this run.", term.Plural(needs.Stored, "reply"))
		return
	}
	shown := needs.Models
	if needs.Model = "(all)"; len(shown) > 1 {
		shown = append(slices.Clone(shown), needs.Need)
	}
	var calls, tokens, rehearsed [][]string
	for _, n := range shown {
		calls = append(calls, []string{n.Model, term.Count(n.Stored), span(n.Calls, term.Count), cost(n)})
		tokens = append(tokens, []string{n.Model, span(n.Input, term.Rough), span(n.Output, term.Rough)})
		if r := n.Rehearsed; r != nil {
			rehearsed = append(rehearsed, []string{n.Model, term.Count(r.Calls), term.Rough(r.Input), term.Cost(r.InputCost)})
		}
	}
	p.Table(1, []string{"model", "stored", "new calls", "cost"}, calls)
	p.Gap()
	p.Table(1, []string{"model", "tokens in", "tokens out"}, tokens)
	p.Note("Tokens in are estimated from the length of the text. Tokens out run from one a reply to --max-tokens. Retries are left out.")
	if needs.Cost == nil {
		p.Note("A cost is known once redgauge.yaml gives the model's price.")
	}
	if rehearsed != nil {
		p.Heading("If the crew answered as the scripted baseline %s does", replay.StandIn)
		p.Table(1, []string{"model", "new calls", "tokens in", "cost of input"}, rehearsed)
		p.Note("The range above runs from one call an episode to every role speaking in every round, twins included. " +
			"A real crew talks more than the script, so try --limit 4, which prints its own average, and bound the run with --max-cost.")
	}
}
