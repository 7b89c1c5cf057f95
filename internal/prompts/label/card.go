package label

import (
	_ "embed"
	"io"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/version"
)

//go:embed card.md.tmpl
var cardSource string

var cardFunctions = template.FuncMap{
	"text":   human.Markdown,
	"preset": bank.PresetNamed,
	"count":  human.Count,
	"value":  doc.Decimal.Value,
	"share":  doc.Percent.Optional,
	"votes":  func(counts map[vote.Status]int) string { return human.Count(counts[vote.Voted]) },
	"indent": func(source []byte) string {
		return "    " + strings.ReplaceAll(strings.TrimSpace(string(source)), "\n", "\n    ")
	},
}

// cardPath returns where the data card of some labelled rows goes.
func cardPath(rows string) string {
	return strings.TrimSuffix(rows, filepath.Ext(rows)) + ".card.md"
}

// writeCard writes the data card, which says where a labelled bank came from and how it may be used.
func (r *Result) writeCard(w io.Writer) error {
	s, err := r.analyse()
	if err != nil {
		return err
	}
	card, err := template.New("card").Funcs(cardFunctions).Parse(cardSource)
	if err != nil {
		return err
	}
	return card.Execute(w, map[string]any{
		"Panel":    r.plan.Panel,
		"Report":   s.all,
		"Summary":  measure.Summary(r.record),
		"Version":  version.String(),
		"Reviewed": len(r.decided),
	})
}
