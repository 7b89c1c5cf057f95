package report

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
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

var plainNumber = regexp.MustCompile(`^[+-]?[0-9][0-9,]*(\.[0-9]+)?$`)

func (t Table) csv() []byte {
	var text bytes.Buffer
	_ = table.Encode(&text, ".csv", table.Source{Columns: table.Named(t.Header...), Rows: table.RowsOf(t.Rows, func(row []string) []table.Cell { // a buffer can't fail
		cells := make([]table.Cell, len(row))
		for i, cell := range row {
			if cells[i] = table.Text(term.Safe(cell)); i >= t.Names && plainNumber.MatchString(cell) {
				cells[i] = table.Cell{Text: strings.NewReplacer(",", "", "+", "").Replace(cell), Kind: table.Literal}
			}
		}
		return cells
	})})
	return text.Bytes()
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

// Export writes every figure's files in a folder, and returns their paths.
func (p *Page) Export(folder string) (paths []string, err error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	for _, figure := range p.Figures() {
		for _, file := range figure.Files() {
			paths = append(paths, filepath.Join(folder, file.Name))
			if err := table.WriteBytes(paths[len(paths)-1], file.Content); err != nil {
				return nil, err
			}
		}
	}
	return paths, nil
}
