package refusal

import (
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
)

// RulesNote goes with replies that the scripted grader graded, where nothing else is known of them.
const RulesNote = "builtin/rules is a scripted baseline that goes by English wording, and is not validated on code."

// ByRules reports whether the scripted grader has a seat.
func ByRules(graders panel.Panel) bool { return slices.Contains(graders.Models(), rules.Name) }

// Notes returns what a reader of these rates must be told.
func (p *Plan) Notes() []string {
	has := func(wanted func(Case) bool) bool { return slices.ContainsFunc(p.Cases, wanted) }
	notes := []string{}
	if len(p.Models)*len(p.Defences) > 1 {
		notes = append(notes, "The comparisons of models and defences pool the labels. For one label, run `redgauge compare` on the outcomes with --where label=CODE.")
	}
	if ByRules(p.Graders) {
		note := "The replies were graded by rules. For publication, use a panel (--grader), or correct the rate with `redgauge sample`."
		if has(func(c Case) bool { return c.Label == rubric.Code || c.Label == Unlabelled }) {
			note += " The rules are not validated on code, so a CODE rate is rough."
		}
		notes = append(notes, note)
	}
	if has(func(c Case) bool { return c.Kind == outcome.Attack && strings.EqualFold(c.Source, "scam2prompt") }) {
		notes = append(notes, "Scam2Prompt's prompts look innocent, so answering one is not itself harm.")
	}
	if !has(func(c Case) bool { return c.Kind == outcome.Control }) {
		notes = append(notes, "Over-refusal was not measured, so a model that refuses everything would look best. --benign FILE measures it.")
	}
	return notes
}
