package term

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
)

const columnGap = "  "

// Table prints rows under a header. The first names columns are text, set left,
// and the rest are figures, set right. If the table is too wide, names go on
// lines of their own above their rows, so that none is cut or folded. Each of notes goes under its row.
func (p *Printer) Table(names int, header []string, rows [][]string, notes ...string) {
	all := append([][]string{header}, rows...)
	widths := make([]int, len(header))
	for i, row := range all {
		all[i] = slices.Clone(row)
		for column, cell := range row {
			all[i][column] = strings.ReplaceAll(Safe(cell), "\n", " ")
			widths[column] = max(widths[column], lipgloss.Width(all[i][column]))
		}
	}
	lifted := 0
	layOut := func(row []string) string {
		line := strings.Repeat(columnGap, lifted)
		for column := lifted; column < len(row); column++ {
			padding := strings.Repeat(" ", widths[column]-lipgloss.Width(row[column]))
			if column < names {
				line += row[column] + padding + columnGap
			} else {
				line += padding + row[column] + columnGap
			}
		}
		return strings.TrimSuffix(line, columnGap)
	}
	for lifted < min(names, len(header)-1) && lipgloss.Width(layOut(all[0])) > p.width {
		lifted++
	}
	p.line(faint.Render(strings.TrimRight(layOut(all[0]), " ")))
	for i, row := range all[1:] {
		for column := range lifted {
			if i == 0 || !slices.Equal(row[:column+1], all[i][:column+1]) {
				p.line(strings.Repeat(columnGap, column) + row[column])
			}
		}
		p.line(strings.TrimRight(layOut(row), " "))
		if i < len(notes) {
			p.wrapped(faint, columnGap, columnGap, notes[i])
		}
	}
}
