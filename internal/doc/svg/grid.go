package svg

import "github.com/redgauge/redgauge/internal/doc"

// drawGrid puts each row's name at its left, or on a narrow page above it.
func drawGrid(c *canvas, grid doc.Grid) float64 {
	labelWidth := 0.0
	if !c.narrow() {
		for _, name := range grid.Rows {
			labelWidth = max(labelWidth, textWidth(name))
		}
		labelWidth = min(labelWidth, 0.34*c.width) + 12
	}
	tileWidth := min(130, (c.width-labelWidth)/float64(len(grid.Columns)))

	for column, name := range grid.Columns {
		centre := labelWidth + tileWidth*(float64(column)+0.5)
		c.text(centre, 11, soft, middle+small, fit(name, tileWidth/0.85))
	}

	y := 24.0
	for row, name := range grid.Rows {
		if c.narrow() {
			c.text(0, y+9, ink, left, fit(name, c.width))
			y += 20
		} else {
			c.text(0, y+16, ink, left, fit(name, labelWidth-10))
		}
		for column, tile := range grid.Tiles[row] {
			if tile.Text != "" {
				drawTile(c, labelWidth+tileWidth*float64(column), y, tileWidth, tile, grid.Tone)
			}
		}
		y += 32
	}
	return y + 4
}

func drawTile(c *canvas, x, y, width float64, tile doc.Tile, tone doc.Tone) {
	// The shade stops where the text would be hard to read.
	opacity := 0.05 + 0.5*min(max(tile.Shade, 0), 1)
	c.box(x+1, y+1, width-2, 30, tone, opacity)

	text := tile.Text
	withNote := text + " · " + tile.Note
	if tile.Note != "" && textWidth(withNote) < width+12 {
		text = withNote
	}
	c.text(x+width/2, y+16, ink, middle, fit(text, width))
}
