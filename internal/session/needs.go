package session

import (
	"slices"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run/forecast"
)

// describeNeeds lays out the forecast of a dry run.
func describeNeeds(needs forecast.Needs) *doc.Document {
	const title = "Dry run: no call was made"
	d := &doc.Document{Title: title}
	if needs.Calls.Most == 0 {
		d.Add(title,
			doc.Headingf(title),
			doc.Textf("No new call is needed. The journal holds %s of this run.", human.Plural(needs.Stored, "reply")),
		)
		return d
	}

	calls := &doc.Figure{Name: "calls", Title: title, Table: doc.NewTable("model", "stored", "new calls", "cost")}
	if needs.Cost == nil {
		calls.Note = "A cost is known once redgauge.yaml gives the model's price."
	}
	tokens := &doc.Figure{
		Name:  "tokens",
		Title: "Tokens",
		Table: doc.NewTable("model", "tokens in", "tokens out"),
		Note: "Tokens in are estimated from the length of the text. " +
			"Tokens out run from one a reply to --max-tokens. Retries are left out.",
	}
	scripted := &doc.Figure{
		Name:  "calls-if-scripted",
		Title: "If the crew answered as the scripted baseline " + replay.StandIn + " does",
		Table: doc.NewTable("model", "new calls", "tokens in", "cost of input"),
		Note: "The range above runs from one call an episode to every role speaking in every round, twins included. " +
			"A real crew talks more than the script, so try --limit 4, which prints its own average, " +
			"and bound the run with --max-cost.",
	}

	rows := slices.Clone(needs.Models)
	if len(rows) > 1 {
		total := needs.Need
		total.Model = "(all)"
		rows = append(rows, total)
	}
	for _, need := range rows {
		name := doc.Text(need.Model)
		cost := doc.Cell{Kind: doc.Range, Unit: doc.Dollars}
		if need.Cost != nil {
			cost = doc.Dollars.Range(need.Cost.Least, need.Cost.Most)
		}
		calls.Table.Add(name, doc.Count(need.Stored), span(doc.Whole, need.Calls), cost)
		tokens.Table.Add(name, span(doc.Rough, need.Input), span(doc.Rough, need.Output))
		if r := need.Rehearsed; r != nil {
			tokens := doc.Rough.Of(float64(r.Input))
			scripted.Table.Add(name, doc.Count(r.Calls), tokens, doc.Dollars.Optional(r.InputCost))
		}
	}
	d.Add(title, calls, tokens, scripted)
	return d
}

func span(unit *doc.Unit, r forecast.Range[int]) doc.Cell {
	return unit.Range(float64(r.Least), float64(r.Most))
}
