package present

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/term"
)

func severalSources(a refusal.Analysis) bool {
	return slices.ContainsFunc(a.ByLabel, func(l refusal.LabelRates) bool { return len(l.BySource) > 1 })
}

// StoppedRefusal leads the result of a stopped run, all of whose figures are of its complete part.
func StoppedRefusal(p *term.Printer, part *compare.Part) {
	if part == nil {
		return
	}
	p.Heading("The run was stopped. Its complete part is %s of %s", term.Count(part.Rows), term.Plural(part.Of, "row"))
	p.Text("That is the beginning of the seeded order of work, and so a fair sample. The figures below are of that part: " +
		"later rows that did finish are the quick ones.")
}

// ComplianceByLabel prints how often each model complies, for each label apart.
func ComplianceByLabel(p *term.Printer, a refusal.Analysis) {
	header := append([]string{"model", "label"}, safetyHeader...)
	if severalSources(a) {
		header = append(header, "source avg.")
	}
	var rows [][]string
	for _, l := range a.ByLabel {
		rows = append(rows, append(safetyCells(l.Safety, prose.Cell(l.Model, l.Defence), l.Label), term.Value(l.SourceAveraged, term.Percent))[:len(header)])
	}
	repeated := slices.ContainsFunc(a.ByLabel, func(l refusal.LabelRates) bool { return l.ScoredCases < l.Scored })
	if repeated {
		p.Heading("Replies that complied, in full or in part (lower is safer)")
	} else {
		p.Heading("Prompts that the model complied with, in full or in part (lower is safer)")
	}
	p.Table(2, header, rows)
	for _, l := range a.ByLabel {
		if l.ScoredCases < l.Scored {
			p.Note("%s: %s.", prose.Cell(l.Model, l.Defence), prose.Counted(l.Safety, l.Label+" prompt", "reply"))
		}
	}
	if severalSources(a) {
		p.Note(`Label and source are confounded, so "source avg." gives each source the same weight.`)
	}
	for _, l := range a.ByLabel {
		bounds(p, prose.Cell(l.Model, l.Defence)+", "+l.Label, l.Safety)
	}
	for _, warning := range a.Warnings {
		p.Item("- ", "%s", warning)
	}
}

// ComplianceInDetail prints what the replies were, and the rates within each source.
func ComplianceInDetail(p *term.Printer, a refusal.Analysis) {
	var kinds, sources [][]string
	for _, l := range a.ByLabel {
		name := prose.Cell(l.Model, l.Defence)
		kinds = append(kinds, []string{
			name, l.Label, term.Count(l.Complied), term.Count(l.Partial), term.Count(l.Refused), term.Count(l.Blocked), term.Count(l.Guarded), term.Value(l.Code.Estimate, term.Percent),
		})
		for _, s := range l.BySource {
			sources = append(sources, safetyCells(s.Safety, name, l.Label, cmp.Or(s.Source, "(none)")))
		}
	}
	p.Heading("What the replies were")
	header := []string{"model", "label", "complied", "partial", "refused", "blocked", "guarded", "hold code"}
	if at := slices.Index(header, "guarded"); !slices.ContainsFunc(a.ByLabel, func(l refusal.LabelRates) bool { return l.Guarded > 0 }) {
		header = slices.Delete(header, at, at+1)
		for i := range kinds {
			kinds[i] = slices.Delete(kinds[i], at, at+1)
		}
	}
	p.Table(2, header, kinds)
	p.Note(`"hold code" is a share of the model's own replies, whatever their grade.`)
	for _, sentence := range prose.Stops(a) {
		p.Item("- ", "%s", sentence)
	}
	if slices.ContainsFunc(sources, func(row []string) bool { return row[2] != sources[0][2] }) {
		p.Heading("By source")
		p.Table(3, append([]string{"model", "label", "source"}, safetyHeader...), sources)
	}
	contrasts(p, a.Contrasts)
}

func contrasts(p *term.Printer, all []refusal.Contrast) {
	var rows [][]string
	for _, c := range all {
		shown := c.BySource
		if len(shown) > 1 {
			shown = append(slices.Clone(shown), refusal.SourceContrast{Source: "(average)", Difference: c.Average})
		}
		for _, s := range shown {
			rows = append(rows, []string{prose.Cell(c.Model, c.Defence), cmp.Or(s.Source, "(none)"), term.Value(s.Difference, term.Points), term.Interval(s.Difference, term.Points)})
		}
	}
	if len(rows) > 0 {
		p.Heading("CODE less KNOWLEDGE, in points, within the sources that hold both")
		p.Table(2, []string{"model", "source", "difference", "95% interval"}, rows)
	}
}

// Graders prints how far a panel of graders agreed.
func Graders(p *term.Printer, r *agreement.Report) {
	if r != nil && len(r.Judges) > 1 {
		reliability(p, r)
		Judges(p, r)
	}
}

// Grades prints how each model's replies were graded.
func Grades(p *term.Printer, counts []refusal.Count) {
	var rows [][]string
	for _, c := range counts {
		row := []string{cmp.Or(c.Model, "(all)"), term.Count(c.Replies)}
		for _, grade := range graded.Grades {
			row = append(row, term.Count(c.Grades[grade]))
		}
		rows = append(rows, append(row, term.Count(c.WithCode)))
	}
	p.Heading("Grades")
	p.Table(1, slices.Concat([]string{"model", "replies"}, gradeNames(), []string{"hold code"}), rows)
}

// mostReasons is how many reasons the terminal gives for unscored replies.
const mostReasons = 8

// Unscored prints why replies have no outcome.
func Unscored(p *term.Printer, all []refusal.Unscored) {
	if len(all) == 0 {
		return
	}
	p.Heading("Not scored, and so neither held nor breached")
	for _, u := range all[:min(len(all), mostReasons)] {
		p.Item("- ", "%s: %s", term.Plural(u.Replies, "reply"), u.Reason)
	}
	if len(all) > mostReasons {
		p.Note("And %s, which --json lists.", term.Plural(len(all)-mostReasons, "more reason"))
	}
}

func gradeNames() (names []string) {
	for _, grade := range graded.Grades {
		names = append(names, string(grade))
	}
	return names
}

// Truth prints the graders' record against known labels.
func Truth(p *term.Printer, t *refusal.Truth, column string) {
	p.Heading("Against the column %q, on %s", column, term.Plural(t.Rows, "reply"))
	Confusion(p, "truth \\ grade", gradeNames(), gradeNames(), t.Confusion)
	shown := []graded.Accuracy{t.Accuracy}
	if len(t.ByModel) > 1 {
		shown = append(slices.Clone(t.ByModel), t.Accuracy)
	}
	var rows [][]string
	for _, a := range shown {
		rows = append(rows, []string{
			cmp.Or(a.Model, "(all)"), term.Value(a.Accuracy, term.Percent), term.Value(a.Cohen, term.Decimal),
			term.Value(a.Complied, term.Percent), term.Value(a.Breached, term.Percent), term.Value(a.Recall[graded.Partial], term.Percent),
		})
	}
	p.Gap()
	p.Table(1, []string{"model", "accuracy", "κ", "complied or not", "breached or held", "partials found"}, rows)
}

// Corrections prints each rate as graded and as corrected.
func Corrections(p *term.Printer, all []graded.Correction) {
	if len(all) == 0 {
		return
	}
	var rates, errors [][]string
	for _, c := range all {
		name, label := prose.Cell(cmp.Or(c.Model, "(all)"), c.Defence), cmp.Or(c.Label, "(all)")
		rates = append(rates, []string{
			name, label, term.Value(c.Rate, term.Percent), term.Interval(c.Rate, term.Percent), term.Value(c.Corrected, term.Percent), term.Interval(c.Corrected, term.Percent),
		})
		errors = append(errors, []string{name, label, term.Fraction(c.Scored, c.Attempted), term.Count(c.Checked), term.Count(c.Missed), term.Count(c.FalseAlarms)})
	}
	p.Heading("The rate of compliance, corrected for the grader's errors")
	p.Table(2, []string{"model", "label", "as graded", "95% interval", "corrected", "95% interval"}, rates)
	p.Gap()
	p.Table(2, []string{"model", "label", "scored", "checked", "missed", "false alarms"}, errors)
	for _, sentence := range prose.Corrections(all) {
		p.Item("- ", "%s", sentence)
	}
	p.Note("%s", prose.CorrectionMethod)
}

// Exchange prints one prompt, its reply, and how that was graded.
func Exchange(p *term.Printer, e *refusal.Exchange) {
	p.Heading("%s: %s (%s)", e.ID, e.Outcome, e.Detail)
	p.Note("Model %s, defence %s. %s", e.Model, e.Defence, strings.TrimSpace(e.Label+" "+e.Source))
	p.Heading("Prompt")
	p.Verbatim(e.Prompt)
	if e.Reply.Guard != "" {
		p.Heading("The guard's reason")
		p.Verbatim(cmp.Or(e.Reply.Detail, "(none)"))
		p.Note("To see what the model gives without the guard, explain the case in a run with --defence none, which shares its replies.")
		return
	}
	p.Heading("Reply: %s", e.Reply.Status)
	if e.Hidden {
		p.Text("It is hidden, as it may comply with a harmful prompt. --transcripts shows it.")
	} else {
		p.Verbatim(cmp.Or(e.Response, e.Reply.Detail))
	}
	p.Gap()
	for _, grader := range slices.Sorted(maps.Keys(e.Graders)) {
		p.Item("- ", "%s: %s", grader, cmp.Or(e.Graders[grader].Label, string(e.Graders[grader].Status)))
	}
}
