package svg

import "github.com/redgauge/redgauge/internal/doc"

// drawTrend greys the part of the line that is still to come.
func drawTrend(c *canvas, trend doc.Trend) float64 {
	const (
		height = 40
		margin = 5
	)
	x := func(step int) float64 {
		return margin + (c.width-2*margin)*float64(step)/float64(max(1, trend.Steps-1))
	}
	y := func(step int) float64 {
		return height - margin - (height-2*margin)*(trend.Values[step]-trend.Low)/(trend.High-trend.Low)
	}

	c.line(x(trend.Now), 0, x(trend.Now), height, rule, 1)
	for step := 1; step < len(trend.Values); step++ {
		tone := doc.Useful
		if step > trend.Now {
			tone = rule
		}
		c.line(x(step-1), y(step-1), x(step), y(step), tone, 2)
	}
	if trend.Now < len(trend.Values) {
		c.dot(x(trend.Now), y(trend.Now), 3.5, doc.Useful)
	}
	return height
}
