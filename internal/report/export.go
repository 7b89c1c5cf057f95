package report

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/report/chart"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

// Table is text in rows.
type Table struct {
	// Names is the number of columns at the left that hold words. The rest hold figures.
	Names  int
	Header []string
	Rows   [][]string
	// Links, if set, has an address for the first cell of each row.
	Links []string
}

func (t *Table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

func (t *Table) drop(columns ...string) {
	for _, name := range columns {
		at := slices.Index(t.Header, name)
		t.Header = slices.Delete(t.Header, at, at+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, at, at+1)
		}
	}
}

func (t Table) line(cells []string, escape func(string) string, between string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return strings.Join(escaped, between)
}

func (t Table) markdown() []byte {
	text := fmt.Appendf(nil, "| %s |\n|%s%s\n", t.line(t.Header, term.Markdown, " | "), strings.Repeat("---|", t.Names), strings.Repeat("--:|", len(t.Header)-t.Names))
	for _, row := range t.Rows {
		text = fmt.Appendf(text, "| %s |\n", t.line(row, term.Markdown, " | "))
	}
	return text
}

func (t Table) latex() []byte {
	text := fmt.Appendf(nil, "%% Needs \\usepackage{booktabs}.\n\\begin{tabular}{%s%s}\n\\toprule\n%s \\\\\n\\midrule\n",
		strings.Repeat("l", t.Names), strings.Repeat("r", len(t.Header)-t.Names), t.line(t.Header, term.LaTeX, " & "))
	for _, row := range t.Rows {
		text = fmt.Appendf(text, "%s \\\\\n", t.line(row, term.LaTeX, " & "))
	}
	return append(text, "\\bottomrule\n\\end{tabular}\n"...)
}

// File is a figure in a form to use elsewhere.
type File struct {
	Name, Form, mediaType string
	Content               []byte
}

// URL returns the file as an address that holds it.
func (f File) URL() template.URL {
	return template.URL("data:" + f.mediaType + ";base64," + base64.StdEncoding.EncodeToString(f.Content))
}

// Files returns the figure's chart and table.
func (f *Figure) Files() (files []File) {
	if f.Chart != nil {
		files = append(files, File{f.Name + ".svg", "SVG", "image/svg+xml", chart.File(f.Chart, f.Title)})
	}
	return append(files,
		File{f.Name + ".md", "Markdown", "text/markdown", f.Table.markdown()}, File{f.Name + ".csv", "CSV", "text/csv", f.Table.csv()},
		File{f.Name + ".tex", "LaTeX", "application/x-tex", f.Table.latex()})
}

// notes holds what the exported files must not be read without.
func (p *Page) notes() (text []byte) {
	for _, part := range p.Parts {
		text = fmt.Appendf(text, "# %s\n\n%s\n\n", part.Title, term.Markdown(part.Subtitle))
		for _, sentence := range slices.Concat(part.Findings, part.Caveats, part.Method) {
			text = fmt.Appendf(text, "- %s\n", term.Markdown(sentence))
		}
		for _, section := range part.Sections {
			for _, f := range section.Figures {
				text = fmt.Appendf(text, "\n`%s`: %s\n", f.Name, term.Markdown(f.Title+". "+f.Note))
			}
		}
		text = append(text, '\n')
	}
	return text
}

// Export writes every figure's files in a folder, with their captions and caveats, and returns their paths.
func (p *Page) Export(folder string) ([]string, error) {
	files := []File{{Name: "notes.md", Content: p.notes()}}
	for _, figure := range p.Figures() {
		files = append(files, figure.Files()...)
	}
	return Export(folder, files)
}

// Export writes files in a folder, all of them or none, and returns their paths.
func Export(folder string, files []File) ([]string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	paths := make([]string, len(files))
	outputs := make([]table.File, len(files))
	for i, file := range files {
		paths[i] = filepath.Join(folder, file.Name)
		outputs[i] = table.FileOf(paths[i], file.Content)
	}
	if err := table.WriteFiles(outputs...); err != nil {
		return nil, err
	}
	return paths, nil
}
