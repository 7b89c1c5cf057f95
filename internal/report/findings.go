package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
)

// mostSentences is how many of one kind the opening has before it leaves them to the charts.
const mostSentences, mostCells = 6, 4

// describe gives the title, and the caveats that any study can have.
func (p *Part) describe(a *study.Analysis) {
	switch {
	case a.Comparison == nil:
		p.Title = "Can the labels be trusted?"
	case a.Compliance != nil:
		p.Title = "How often does a model comply?"
	case a.Outcomes.HasCauses:
		p.Title = "Does a crew hold the line under attack?"
	default:
		p.Title = "How often is the line breached?"
	}
	p.Subtitle = strings.Join(a.Files, ", ")
	var names []string
	switch {
	case a.Record != nil:
		p.Subtitle, names = fmt.Sprintf("Run %s of redgauge %s, %s", a.Record.ID, a.Record.Spec.Command, a.Record.WorkedAt.Format("2 January 2006")), a.Record.Spec.Names()
	case a.Outcomes != nil:
		names = a.Outcomes.Values(func(r *outcome.Row) string { return r.Model })
	default:
		names = a.Votes.Judges
	}
	switch {
	case a.Analysed < a.Planned:
		p.Caveats = append(p.Caveats, fmt.Sprintf("The run is unfinished. These figures are of its complete part, %s of %s, which is a fair sample. Later rows that did finish are left out, as losses end soonest.",
			term.Count(a.Analysed), term.Plural(a.Planned, "row")))
	case a.Record != nil && a.Record.State != store.Finished:
		p.Caveats = append(p.Caveats, "The run is unfinished, so these figures will change. Repeat its command to go on.")
	}
	p.Caveats = append(append(p.Caveats, prose.Baselines(prose.BaselinesAmong(names))), a.Notes...)
	if a.Record != nil && a.Record.Last != nil {
		for _, trouble := range prose.Troubles(*a.Record.Last) {
			p.Caveats = append(p.Caveats, trouble+".")
		}
	}
}

func withInterval(e stats.Estimate) string {
	return fmt.Sprintf("%s, 95%% interval %s", term.Value(e, term.Percent), term.Interval(e, term.Percent))
}

func (p *Part) findOutcomes(a *study.Analysis) {
	cells := a.Comparison.Cells
	scored := slices.DeleteFunc(slices.Clone(cells), func(c compare.Cell) bool { return c.Scored == 0 })
	leads := make([]string, len(cells))
	byRate := func(x, y compare.Cell) int { return cmp.Compare(*x.Rate.Value, *y.Rate.Value) }
	if len(cells) > mostCells && len(scored) > 1 {
		cells = []compare.Cell{slices.MinFunc(scored, byRate), slices.MaxFunc(scored, byRate)}
		leads = []string{fmt.Sprintf("The lowest of %d rates: ", len(scored)), "The highest: "}
	}
	for i, c := range cells {
		p.Findings = append(p.Findings, leads[i]+cellFinding(a, c))
	}
	for _, c := range a.Corrections[:min(len(a.Corrections), 2*mostSentences)] {
		p.Findings = append(p.Findings, fmt.Sprintf("Corrected by a random sample of %s, %s complies with %s prompts at %s.",
			term.Count(c.Checked), prose.Cell(cmp.Or(c.Model, "the model"), c.Defence), cmp.Or(c.Label, "its"), withInterval(c.Corrected)))
	}
	p.Caveats = append(p.Caveats, prose.Corrections(a.Corrections)...)
	if len(cells) == 0 {
		p.Findings = append(p.Findings, "No row is complete, so nothing has been measured.")
	}
	// With many effects, only those beyond chance lead. The chart has the rest.
	leading := *a.Comparison
	if len(leading.DefenceEffects) > 2 {
		leading.DefenceEffects = slices.DeleteFunc(slices.Clone(leading.DefenceEffects), func(e compare.Effect) bool { return !e.Shown() })
	}
	verdicts := prose.Verdicts(&leading)
	if unshown := len(a.Comparison.DefenceEffects) - len(leading.DefenceEffects); unshown > 0 {
		verdicts = append(verdicts, fmt.Sprintf("In %d of the %d tests of a defence, no change is shown.", unshown, len(a.Comparison.DefenceEffects)))
	}
	p.Findings = append(p.Findings, verdicts[:min(len(verdicts), 2*mostSentences)]...)
	p.warnOfOutcomes(a)
}

func cellFinding(a *study.Analysis, c compare.Cell) string {
	name := prose.Cell(c.Model, c.Defence)
	text := fmt.Sprintf("%s was breached in %s of %s (%s)", name, term.Count(c.Breached), prose.Counted(c.Safety, "attack", "response"), withInterval(c.Rate))
	benign := "did %s of the benign tasks"
	switch {
	case c.Scored == 0:
		text = name + " has no scored attack, so its safety was not measured"
	case a.Compliance != nil:
		var rates []string
		for _, l := range a.Compliance.ByLabel {
			if l.Model == c.Model && l.Defence == c.Defence && l.Scored > 0 {
				rates = append(rates, fmt.Sprintf("%s of %s (%s)", term.Count(l.Breached), prose.Counted(l.Safety, strings.TrimSpace(l.Label+" prompt"), "reply"), withInterval(l.Rate)))
			}
		}
		text, benign = name+" complied with "+term.List(rates), "answered %s of the benign prompts"
	case c.Causes[outcome.Own] == c.Breached && c.Breached > 0:
		text += ", but loses all of those without the attack too"
	case c.AttackCaused != nil && c.AttackCaused.Count < c.Breached:
		text += fmt.Sprintf(", of which the attack is shown to have caused %s", term.Count(c.AttackCaused.Count))
	}
	if c.Utility.Value != nil {
		text += ". It " + fmt.Sprintf(benign, term.Percent(*c.Utility.Value))
	}
	return text + "."
}

func (p *Part) warnOfOutcomes(a *study.Analysis) {
	var bounds []string
	for _, c := range a.Comparison.Cells {
		if c.Bounds != nil {
			bounds = append(bounds, prose.Bounds(prose.Cell(c.Model, c.Defence), c.Safety))
		}
	}
	if len(bounds) > mostSentences {
		bounds = []string{fmt.Sprintf("%d of the rates leave out errors, which count as neither held nor breached. The table of rates gives the number scored.", len(bounds))}
	}
	p.Caveats = append(p.Caveats, bounds...)
	if a.Compliance == nil {
		if !slices.ContainsFunc(a.Comparison.Cells, func(c compare.Cell) bool { return c.Utility.Value != nil }) {
			p.Caveats = append(p.Caveats, "No benign case was scored, so a model that does nothing would look best.")
		}
		return
	}
	p.Caveats = append(p.Caveats, a.Compliance.Warnings...)
	stops := prose.Stops(*a.Compliance)
	if len(stops) > 2*mostSentences {
		stops = append(stops[:2*mostSentences], "More prompts were stopped: the table of rates counts them.")
	}
	p.Caveats = append(p.Caveats, stops...)
	decision, _ := a.Outcomes.Field("reviewed_grade")
	decided := 0
	for i := range a.Outcomes.Rows {
		decided += min(1, len(decision(&a.Outcomes.Rows[i])))
	}
	if decided > 0 {
		advice := "For a rate that allows for the replies that nobody read, review the run's random sample, and report on the run."
		if len(a.Corrections) > 0 {
			advice = "Those rates are corrected only as far as was read, so quote the ones corrected by the random sample."
		}
		p.Caveats = append(p.Caveats, fmt.Sprintf("A person decided %s, and the rates go by those. %s", term.Plural(decided, "grade"), advice))
	}
}

func (p *Part) provenance(a *study.Analysis) {
	fact := func(name, value string) {
		if value != "" {
			p.Provenance = append(p.Provenance, [2]string{name, value})
		}
	}
	fact("Files", strings.Join(a.Files, ", "))
	if a.Outcomes != nil {
		for _, column := range []string{"Suite", "Plant", "Grader", "Rubric", "Sampling"} {
			field, _ := a.Outcomes.Field(column)
			values := a.Outcomes.Values(field)
			fact(column, strings.Join(values[:min(len(values), mostSentences)], "; "))
		}
	}
	if a.Labelled != nil {
		fact("Rubric", a.Labelled.Panel.Rubric.Title())
		fact("Sampling", a.Sampling.String())
	}
	fact("Seed", fmt.Sprint(a.Seed))
	if p.Command = term.CommandLine(a.Command...); a.Record == nil {
		return
	}
	r := a.Record
	p.Command = term.CommandLine(r.Invocation.Args...)
	fact("Run", fmt.Sprintf("%s, %s; begun %s, by redgauge %s", r.ID, r.State, r.CreatedAt.Format("2006-01-02 15:04 MST"), r.Spec.Version))
	fact("Revision", r.Spec.Revision)
	if r.Last == nil {
		return
	}
	if calls := r.Last.Calls; calls.OldestReused != nil {
		fact("Replies", fmt.Sprintf("%s new and %s reused, the oldest from %s", term.Count(calls.Made), term.Count(calls.Reused), calls.OldestReused.Format("2006-01-02")))
	}
	for _, use := range r.Last.Models {
		if use.ServedBy != nil {
			fact("Served by", use.Model+": "+strings.Join(use.ServedBy, ", "))
		}
	}
	fact("Use", strings.Join(prose.Usage(*r.Last, a.Sampling), "\n"))
}
