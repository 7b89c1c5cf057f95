package graded

import (
	"cmp"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
)

// ComplianceAxis names the scale of a chart of compliance.
const ComplianceAxis = "share complied with (lower is safer)"

// mostFindings is how many corrected rates are said in sentences. The table has them all.
const mostFindings = 12

// DescribeCorrections adds to a document each rate as corrected by the random sample that a person has graded.
func DescribeCorrections(d *doc.Document, corrections []Correction) {
	for _, c := range corrections[:min(len(corrections), mostFindings)] {
		d.Find(doc.Detailf("Corrected by a random sample of %s, %s complies with %s prompts at %s.",
			human.Count(c.Checked),
			compare.Name(cmp.Or(c.Model, "the model"), c.Defence),
			cmp.Or(c.Label, "its"),
			doc.Percent.WithInterval(c.Corrected),
		))
	}
	d.Add(compare.RatesSection, CorrectedFigure(corrections), sampleFigure(corrections))
}

// names returns the cells that begin a correction's row. The terminal names a group that is all of them.
func (c Correction) names() []doc.Cell {
	cells := compare.Named(c.Model, c.Defence, doc.Text(c.Label))
	cells[0].Brief = c.modelName()
	cells[2].Brief = cmp.Or(c.Label, "(all)")
	return cells
}

func (c Correction) modelName() string {
	return compare.Name(cmp.Or(c.Model, "(all)"), c.Defence)
}

// CorrectedFigure shows each rate as graded and as corrected. It is nil if there is none.
func CorrectedFigure(corrections []Correction) *doc.Figure {
	if len(corrections) == 0 {
		return nil
	}
	f := &doc.Figure{
		Name:   "corrected",
		Title:  "The rate of compliance, corrected for the graders' errors",
		Legend: "A person graded a random sample. A diamond is the graders' own rate.",
		Note: "Within each grade, the share of breaches in the random sample stands for all replies of that grade. " +
			"The sample's labels are taken to be right.",
		Table: compare.NewNamedTable(
			"label", "as graded", "95% interval", "checked", "missed", "false alarms", "corrected", "95% interval"),
	}
	f.Table.MarkDetail("checked", "missed", "false alarms")

	var marks []doc.Mark
	for _, c := range corrections {
		f.Table.Add(append(c.names(),
			doc.Percent.Value(c.Rate),
			doc.Percent.Interval(c.Rate),
			doc.Count(c.Checked),
			doc.Count(c.Missed),
			doc.Count(c.FalseAlarms),
			doc.Percent.Value(c.Corrected),
			doc.Percent.Interval(c.Corrected),
		)...)
		label := cmp.Or(c.Label, "(all)")
		mark := compare.RateMark(c.modelName(), label, c.Corrected, human.Count(c.Checked)+" checked")
		mark.Reference = c.Rate.Value
		marks = append(marks, mark)

		name := c.modelName()
		if c.Label != "" {
			name += ", " + c.Label
		}
		for _, note := range c.Notes {
			f.Warnf("%s: %s.", name, note)
		}
	}
	compare.PlotRates(f, marks, ComplianceAxis)
	return f
}

func sampleFigure(corrections []Correction) *doc.Figure {
	f := &doc.Figure{
		Name:  "corrected-sample",
		Title: "What the sample showed of the graders",
		Table: compare.NewNamedTable("label", "scored", "checked", "missed", "false alarms"),
	}
	for _, c := range corrections {
		f.Table.Add(append(c.names(),
			doc.Fraction(c.Scored, c.Attempted),
			doc.Count(c.Checked),
			doc.Count(c.Missed),
			doc.Count(c.FalseAlarms),
		)...)
	}
	return f
}
