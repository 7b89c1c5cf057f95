// Package latex writes a document's tables for a paper, in the style of the booktabs package.
package latex

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
)

// Figure returns a figure's table as a tabular environment.
func Figure(f *doc.Figure) []byte {
	var alignment strings.Builder
	for column := range f.Table.Columns {
		if f.Table.IsNumeric(column) {
			alignment.WriteString("r")
		} else {
			alignment.WriteString("l")
		}
	}

	var file bytes.Buffer
	fmt.Fprintln(&file, `% Needs \usepackage{booktabs}.`)
	fmt.Fprintf(&file, "\\begin{tabular}{%s}\n", alignment.String())
	fmt.Fprintln(&file, `\toprule`)
	fmt.Fprintln(&file, line(f.Table.Header()))
	fmt.Fprintln(&file, `\midrule`)
	for _, row := range f.Table.Rows {
		fmt.Fprintln(&file, line(row.Strings()))
	}
	fmt.Fprintln(&file, `\bottomrule`)
	fmt.Fprintln(&file, `\end{tabular}`)
	return file.Bytes()
}

func line(cells []string) string {
	for i, cell := range cells {
		cells[i] = escape(cell)
	}
	return strings.Join(cells, " & ") + ` \\`
}

var special = strings.NewReplacer(
	// These begin a command, a group or a comment.
	`\`, `\textbackslash{}`,
	"{", `\{`,
	"}", `\}`,
	"$", `\$`,
	"&", `\&`,
	"#", `\#`,
	"%", `\%`,
	"_", `\_`,
	"~", `\textasciitilde{}`,
	"^", `\textasciicircum{}`,
	// At the start of a row, these would be read as an argument of the \\ before it.
	"[", "{[}",
	"]", "{]}",
	"*", "{*}",
	// The default font sets these as other signs, or joins them.
	"<", `\textless{}`,
	">", `\textgreater{}`,
	"|", `\textbar{}`,
	`"`, "''",
	"`", "{`}",
	"--", "-{}-",
	// Our own tables use these, and pdfLaTeX lacks them.
	"κ", `$\kappa$`,
	"α", `$\alpha$`,
	"×", `$\times$`,
	"…", `\ldots{}`,
	"\uFFFD", "?",
)

// escape keeps a user's text on one line, and from becoming a command.
func escape(text string) string {
	words := strings.Fields(human.Safe(text))
	for i, word := range words {
		rest, opensQuotation := strings.CutPrefix(word, `"`)
		words[i] = special.Replace(rest)
		if opensQuotation {
			words[i] = "``" + words[i]
		}
	}
	return strings.Join(words, " ")
}
