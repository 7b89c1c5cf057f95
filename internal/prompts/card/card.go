// Package card writes the data card that goes with a labelled bank.
package card

import (
	_ "embed"
	"io"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/term"
)

//go:embed card.md.tmpl
var source string

var page = template.Must(template.New("card").Funcs(template.FuncMap{
	"text":   term.Markdown,
	"preset": bank.PresetNamed,
	"count":  term.Count,
	"value":  func(e stats.Estimate) string { return term.Value(e, term.Decimal) },
	"share":  func(value *float64) string { return term.Value(stats.Estimate{Value: value}, term.Percent) },
	"votes":  func(counts map[vote.Status]int) string { return term.Count(counts[vote.Voted]) },
	"indent": func(source []byte) string {
		return "    " + strings.ReplaceAll(strings.TrimSpace(string(source)), "\n", "\n    ")
	},
}).Parse(source))

// Card describes one labelled bank.
type Card struct {
	Panel   panel.Panel
	Report  *agreement.Report
	Summary run.Summary
	Version string
	// Reviewed counts the labels that a person decided.
	Reviewed int
}

// PathFor returns where the card of an export goes.
func PathFor(export string) string {
	return strings.TrimSuffix(export, filepath.Ext(export)) + ".card.md"
}

// Write writes the card as Markdown.
func (c Card) Write(w io.Writer) error { return page.Execute(w, c) }
