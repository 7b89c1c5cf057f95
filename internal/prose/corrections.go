package prose

import (
	"cmp"

	"github.com/redgauge/redgauge/internal/prompts/graded"
)

// CorrectionMethod says how a corrected rate comes about.
const CorrectionMethod = "Within each grade, the share of breaches in the random sample stands for all replies " +
	"of that grade. The sample's labels are taken to be right."

// Corrections returns what a reader of some corrected rates must be told.
func Corrections(all []graded.Correction) (sentences []string) {
	for _, c := range all {
		name := Cell(cmp.Or(c.Model, "(all)"), c.Defence)
		if c.Label != "" {
			name += ", " + c.Label
		}
		for _, note := range c.Notes {
			sentences = append(sentences, name+": "+note+".")
		}
	}
	return sentences
}
