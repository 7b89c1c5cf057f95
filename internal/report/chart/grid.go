package chart

// Grid is a table whose cells are shaded by their value.
type Grid struct {
	Rows, Columns []string
	// Cells has a row for each of Rows.
	Cells [][]Cell
	Tone  Tone
}

// Cell is one value. One with no Text is left blank.
type Cell struct {
	// Shade runs from 0 to 1.
	Shade      float64
	Text, Note string
}

func (g Grid) draw(c *canvas) float64 {
	labels := 0.0
	for _, name := range g.Rows {
		labels = max(labels, textWidth(name))
	}
	labels = min(labels, 0.34*c.width) + 12
	// On a narrow page each row's name goes above it.
	above := 0.0
	if c.narrow() {
		labels, above = 0, 20
	}
	width, y := min(130, (c.width-labels)/float64(len(g.Columns))), 24.0
	for column, name := range g.Columns {
		c.text(labels+width*(float64(column)+0.5), 11, soft, middle+small, fit(name, width/0.85))
	}
	for row, name := range g.Rows {
		if c.narrow() {
			c.text(0, y+9, Plain, left, fit(name, c.width))
		} else {
			c.text(0, y+16, Plain, left, fit(name, labels-10))
		}
		y += above
		for column, cell := range g.Cells[row] {
			if cell.Text == "" {
				continue
			}
			x, text := labels+width*float64(column), cell.Text
			// The shade stops where the text would be hard to read.
			c.box(x+1, y+1, width-2, 30, g.Tone, 0.05+0.5*min(max(cell.Shade, 0), 1))
			if both := text + " · " + cell.Note; cell.Note != "" && textWidth(both) < width+12 {
				text = both
			}
			c.text(x+width/2, y+16, Plain, middle, fit(text, width))
		}
		y += 32
	}
	return y + 4
}
