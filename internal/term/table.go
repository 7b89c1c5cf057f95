package term

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

const (
	columnGap = 2
	// narrowestName is the width below which a name is not folded to make a table fit.
	narrowestName = 14
)

// Table prints rows under a header. The first names columns are text, set left
// and folded if the table is too wide; the rest are figures, set right.
func (p *Printer) Table(names int, header []string, rows [][]string) {
	all := append([][]string{header}, rows...)
	widths := make([]int, len(header))
	for i, row := range all {
		all[i] = slices.Clone(row)
		for column, cell := range row {
			all[i][column] = strings.ReplaceAll(Safe(cell), "\n", " ")
			widths[column] = max(widths[column], lipgloss.Width(all[i][column]))
		}
	}
	total := columnGap * (len(widths) - 1)
	for _, width := range widths {
		total += width
	}
	for ; total > p.width && names > 0; total-- {
		widest := slices.Index(widths, slices.Max(widths[:names]))
		if widths[widest] <= narrowestName {
			break
		}
		widths[widest]--
	}
	for i, row := range all {
		cells := make([]string, 0, 2*len(row))
		for column, cell := range row {
			style := lipgloss.NewStyle().Width(widths[column])
			if column >= names {
				style = style.Align(lipgloss.Right)
			}
			cells = append(cells, style.Render(cell), strings.Repeat(" ", columnGap))
		}
		for line := range strings.SplitSeq(lipgloss.JoinHorizontal(lipgloss.Top, cells...), "\n") {
			if line = strings.TrimRight(line, " "); i == 0 {
				line = faint.Render(line)
			}
			p.line(line)
		}
	}
}
