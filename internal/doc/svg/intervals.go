package svg

import "github.com/redgauge/redgauge/internal/doc"

// axis places the values of a scale between two distances from the left edge.
type axis struct {
	doc.Scale
	from float64
	to   float64
}

func (a axis) x(value float64) float64 {
	low := a.Ticks[0]
	high := a.Ticks[len(a.Ticks)-1]
	value = min(max(value, low), high)
	return a.from + (a.to-a.from)*(value-low)/(high-low)
}

// drawIntervals puts each mark's label at the left, and its numbers at the right.
// On a narrow page they go above and below it.
func drawIntervals(c *canvas, chart doc.Intervals) float64 {
	var labelWidth, valueWidth, noteWidth float64
	for _, mark := range chart.Marks {
		labelWidth = max(labelWidth, textWidth(mark.Label))
		valueWidth = max(valueWidth, textWidth(mark.Text))
		noteWidth = max(noteWidth, textWidth(mark.Note))
	}
	labelWidth = min(labelWidth, 230)
	noteWidth *= 0.93 // notes are set small

	scale := axis{Scale: chart.Scale, from: labelWidth + 22, to: c.width - valueWidth - noteWidth - 42}
	if c.narrow() {
		scale.from = 16
		scale.to = c.width - 20
	}

	y := 0.0
	group := ""
	for i, mark := range chart.Marks {
		if mark.Group != "" && mark.Group != group {
			if i > 0 {
				y += 6
			}
			c.text(0, y+12, ink, bold, fit(mark.Group, 0.95*c.width))
			y += 24
		}
		group = mark.Group

		if c.narrow() {
			c.text(0, y+10, ink, left, fit(mark.Label, c.width-valueWidth-12))
			c.text(c.width, y+10, ink, right+bold, mark.Text)
			c.text(c.width, y+44, soft, right+small, mark.Note)
			drawTicks(c, scale, y+28, 8)
			drawMark(c, scale, y+28, mark, chart.Bars)
			y += 56
			continue
		}
		c.text(0, y+12, ink, left, fit(mark.Label, labelWidth))
		c.text(c.width-noteWidth-10, y+12, ink, right+bold, mark.Text)
		c.text(c.width-noteWidth, y+12, soft, small, mark.Note)
		drawTicks(c, scale, y+12, 12)
		drawMark(c, scale, y+12, mark, chart.Bars)
		y += 24
	}

	for _, tick := range scale.Ticks {
		c.text(scale.x(tick), y+11, soft, middle+small, scale.Format(tick))
	}
	c.text((scale.from+scale.to)/2, y+29, soft, middle+small, chart.Axis)
	return y + 40
}

func drawTicks(c *canvas, scale axis, y, halfHeight float64) {
	for _, tick := range scale.Ticks {
		tone := rule
		if tick == 0 {
			tone = soft
		}
		c.line(scale.x(tick), y-halfHeight, scale.x(tick), y+halfHeight, tone, 1)
	}
}

func drawMark(c *canvas, scale axis, y float64, mark doc.Mark, asBar bool) {
	if mark.CI != nil {
		c.line(scale.x(mark.CI[0]), y, scale.x(mark.CI[1]), y, mark.Tone, 2)
		for _, end := range mark.CI {
			c.line(scale.x(end), y-4, scale.x(end), y+4, mark.Tone, 1.5)
		}
	}
	switch {
	case mark.Value == nil:
	case asBar:
		c.box(scale.x(0), y-7, scale.x(*mark.Value)-scale.x(0), 14, mark.Tone, 0.55)
	default:
		c.dot(scale.x(*mark.Value), y, 5, mark.Tone)
		if mark.Hollow {
			c.dot(scale.x(*mark.Value), y, 3.2, paper)
		}
	}
	if mark.Reference != nil {
		c.diamond(scale.x(*mark.Reference), y)
	}
}
