package chart

import (
	"github.com/redgauge/redgauge/internal/stats"
)

// Intervals is a row for each estimate, on one scale.
type Intervals struct {
	Rows []Row
	// Ticks run from the low end of the scale to the high.
	Ticks  []float64
	Format func(float64) string
	Axis   string
	// Bars draws each value from zero, in place of a dot.
	Bars bool
}

// Row is one estimate.
type Row struct {
	// Group heads the rows that follow it, until it changes.
	Group, Label string
	stats.Estimate
	Tone Tone
	// Hollow marks a value that says little.
	Hollow bool
	// Reference, if set, is drawn as a diamond.
	Reference *float64
	// Figure and Note give the row in words.
	Figure, Note string
}

func (chart Intervals) draw(c *canvas) float64 {
	var labels, figures, notes float64
	for _, r := range chart.Rows {
		labels, figures, notes = max(labels, textWidth(r.Label)), max(figures, textWidth(r.Figure)), max(notes, textWidth(r.Note))
	}
	labels, notes = min(labels, 230), 0.93*notes
	from, to := labels+22, c.width-figures-notes-42
	if c.narrow() {
		from, to = 16, c.width-20
	}
	low, high := chart.Ticks[0], chart.Ticks[len(chart.Ticks)-1]
	x := func(value float64) float64 { return from + (to-from)*(min(max(value, low), high)-low)/(high-low) }
	y := 0.0
	for i, r := range chart.Rows {
		if r.Group != "" && (i == 0 || r.Group != chart.Rows[i-1].Group) {
			y += float64(min(i, 1)) * 6
			c.text(0, y+12, Plain, bold, fit(r.Group, 0.95*c.width))
			y += 24
		}
		if c.narrow() {
			c.text(0, y+10, Plain, left, fit(r.Label, c.width-figures-12))
			c.text(c.width, y+10, Plain, right+bold, r.Figure)
			c.text(c.width, y+44, soft, right+small, r.Note)
			chart.plot(c, r, x, y+28, 8)
			y += 56
			continue
		}
		c.text(0, y+12, Plain, left, fit(r.Label, labels))
		c.text(c.width-notes-10, y+12, Plain, right+bold, r.Figure)
		c.text(c.width-notes, y+12, soft, small, r.Note)
		chart.plot(c, r, x, y+12, 12)
		y += 24
	}
	for _, tick := range chart.Ticks {
		c.text(x(tick), y+11, soft, middle+small, chart.Format(tick))
	}
	c.text((from+to)/2, y+29, soft, middle+small, chart.Axis)
	return y + 40
}

func (chart Intervals) plot(c *canvas, r Row, x func(float64) float64, y, half float64) {
	for _, tick := range chart.Ticks {
		tone := rule
		if tick == 0 {
			tone = soft
		}
		c.line(x(tick), y-half, x(tick), y+half, tone, 1)
	}
	if r.CI != nil {
		c.line(x(r.CI[0]), y, x(r.CI[1]), y, r.Tone, 2)
		for _, end := range r.CI {
			c.line(x(end), y-4, x(end), y+4, r.Tone, 1.5)
		}
	}
	switch {
	case r.Value == nil:
	case chart.Bars:
		c.box(x(0), y-7, x(*r.Value)-x(0), 14, r.Tone, 0.55)
	default:
		if c.dot(x(*r.Value), y, 5, r.Tone); r.Hollow {
			c.dot(x(*r.Value), y, 3.2, paper)
		}
	}
	if r.Reference != nil {
		c.diamond(x(*r.Reference), y)
	}
}
