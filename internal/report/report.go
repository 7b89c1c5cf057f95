// Package report writes results as files for others to read: HTML that loads nothing and runs no script,
// its charts as SVG, its tables as Markdown, CSV and LaTeX, and a gate as Markdown and JUnit XML.
package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/redgauge/redgauge/internal/report/chart"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/version"
)

var (
	//go:embed page.html
	pageSource string
	// Style is the style sheet of a report.
	//
	//go:embed report.css
	Style string
)

// Templates returns a new set that defines "page", and "part" and "table" for other pages to use.
func Templates() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{"safe": term.Safe, "withCode": withCode}).Parse(pageSource))
}

var ownCommand = regexp.MustCompile("`(redgauge [a-z]+)`")

// withCode escapes a sentence, and sets the commands that it names as code.
func withCode(sentence string) template.HTML {
	return template.HTML(ownCommand.ReplaceAllString(template.HTMLEscapeString(term.Safe(sentence)), "<code>$1</code>"))
}

var templates = sync.OnceValue(Templates)

// Page is a whole report.
type Page struct {
	Title string
	// Lead, if set, stands above the parts.
	Lead  string
	Parts []*Part
}

// Part is the report of one study.
type Part struct {
	Title, Subtitle   string
	Findings, Caveats []string
	Sections          []Section
	Method            []string
	Provenance        [][2]string
	// Command repeats the study.
	Command string
}

// Section answers one question.
type Section struct {
	Title   string
	Figures []*Figure
}

// Figure is a chart with the table of its numbers, or a table alone.
type Figure struct {
	// Name is for its files and its anchor.
	Name, Title, Note string
	Chart             chart.Chart
	Table             Table
}

// Wide returns the chart for a wide page.
func (f *Figure) Wide() template.HTML { return chart.Inline(f.Chart, chart.Wide, f.Title) }

// Narrow returns the chart for a phone.
func (f *Figure) Narrow() template.HTML { return chart.Inline(f.Chart, chart.Narrow, f.Title) }

// Options say what a report may show.
type Options struct {
	// Replies includes those that comply with a harmful prompt.
	Replies bool
	// Link, if set, gives the address of a row in the viewer.
	Link func(row int) string
}

// NewPart lays out what an analysis shows.
func NewPart(a *study.Analysis, opts Options) (*Part, error) {
	p := &Part{}
	p.describe(a)
	if a.Comparison != nil {
		p.outcomes(a)
	}
	if a.Agreement != nil && (a.Votes != nil || len(a.Agreement.Judges) > 1) {
		p.agreement(a)
	}
	err := p.examples(a, opts)
	p.provenance(a)
	p.Caveats = slices.DeleteFunc(p.Caveats, func(caveat string) bool { return caveat == "" })
	return p, err
}

// add puts a figure in the section of that title, unless it has nothing to show.
func (p *Part) add(section string, f *Figure) {
	if len(f.Table.Rows) == 0 {
		return
	}
	at := slices.IndexFunc(p.Sections, func(s Section) bool { return s.Title == section })
	if at < 0 {
		at, p.Sections = len(p.Sections), append(p.Sections, Section{Title: section})
	}
	p.Sections[at].Figures = append(p.Sections[at].Figures, f)
}

// NewPage returns a page of parts, whose figures each have a name of their own.
func NewPage(title string, parts ...*Part) *Page {
	page, taken := &Page{Title: title, Parts: parts}, map[string]int{}
	for _, f := range page.Figures() {
		if taken[f.Name]++; taken[f.Name] > 1 {
			f.Name += "-" + strconv.Itoa(taken[f.Name])
		}
	}
	return page
}

// Figures returns every figure, in order.
func (p *Page) Figures() (all []*Figure) {
	for _, part := range p.Parts {
		for _, section := range part.Sections {
			all = append(all, section.Figures...)
		}
	}
	return all
}

// Write writes the page. All its text is escaped.
func (p *Page) Write(w io.Writer) error {
	// The template drops nothing from a sheet of this type, so the hash holds.
	style := strings.ReplaceAll(Style, "\r", "")
	hash := sha256.Sum256([]byte(style))
	return templates().Execute(w, map[string]any{
		"Page": p, "Style": template.CSS(style), "Version": version.String(),
		"Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'",
	})
}
