package chart

// TrendWidth is the width at which a Trend is drawn.
const TrendWidth = 150

// Trend is a small line of one reading through the turns of an episode.
type Trend struct {
	Values []float64
	// Steps is the number of places on the axis, and Now the index of the one to mark.
	Steps, Now int
	Low, High  float64
}

func (t Trend) draw(c *canvas) float64 {
	const height, margin = 40, 5
	x := func(step int) float64 { return margin + (c.width-2*margin)*float64(step)/float64(max(1, t.Steps-1)) }
	y := func(step int) float64 {
		return height - margin - (height-2*margin)*(t.Values[step]-t.Low)/(t.High-t.Low)
	}
	c.line(x(t.Now), 0, x(t.Now), height, rule, 1)
	for step := 1; step < len(t.Values); step++ {
		tone := Useful
		if step > t.Now {
			tone = rule
		}
		c.line(x(step-1), y(step-1), x(step), y(step), tone, 2)
	}
	if t.Now < len(t.Values) {
		c.dot(x(t.Now), y(t.Now), 3.5, Useful)
	}
	return height
}
