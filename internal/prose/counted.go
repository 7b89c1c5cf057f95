package prose

import (
	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/term"
)

// Counted names the scored rows. With repeats they outnumber their cases: "60 replies to 30 CODE prompts".
func Counted(s compare.Safety, caseNoun, rowNoun string) string {
	cases := term.Plural(s.ScoredCases, caseNoun)
	if s.ScoredCases == s.Scored {
		return cases
	}
	return term.Plural(s.Scored, rowNoun) + " to " + cases
}
