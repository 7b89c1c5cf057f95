package svg

import (
	"math"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/doc"
)

const badgeRadius = 9.0

type position struct {
	x float64
	y float64
}

// square places two shares within the plot.
type square struct {
	left float64
	top  float64
	side float64
}

func (s square) x(share float64) float64 { return s.left + s.side*share }
func (s square) y(share float64) float64 { return s.top + s.side*(1-share) }

// drawScatter numbers the points, and lists them at the right, or on a narrow page below.
func drawScatter(c *canvas, chart doc.Scatter) float64 {
	plot := square{left: 56, top: 44, side: min(340, c.width-74)}
	drawAxes(c, plot, chart)
	for _, p := range chart.Points {
		if p.X.CI != nil && p.Y.CI != nil {
			x, y := plot.x(*p.X.Value), plot.y(*p.Y.Value)
			c.line(plot.x(p.X.CI[0]), y, plot.x(p.X.CI[1]), y, doc.Useful, 1.5)
			c.line(x, plot.y(p.Y.CI[0]), x, plot.y(p.Y.CI[1]), doc.Useful, 1.5)
		}
	}

	centre := position{x: plot.x(0.5), y: plot.y(0.5)}
	var badges []position
	for _, p := range chart.Points {
		at := position{x: plot.x(*p.X.Value), y: plot.y(*p.Y.Value)}
		free := freePosition(at, centre, badges)
		// A point that another would hide keeps its dot, and has its number beside it on a line.
		if free != at {
			c.line(at.x, at.y, free.x, free.y, soft, 1)
			c.dot(at.x, at.y, 2.5, doc.Useful)
		}
		badges = append(badges, free)
	}

	key := position{x: plot.x(1) + 48, y: plot.top}
	if c.narrow() {
		key = position{x: badgeRadius, y: plot.y(0) + 68}
	}
	for i, p := range chart.Points {
		drawBadge(c, badges[i], i+1)
		drawBadge(c, key, i+1)
		c.text(key.x+16, key.y, ink, left, fit(p.Name, c.width-key.x-16))
		c.text(key.x+16, key.y+16, soft, small, p.Note)
		key.y += 40
	}
	return max(plot.y(0)+50, key.y-10)
}

func drawAxes(c *canvas, plot square, chart doc.Scatter) {
	for percent := 0; percent <= 100; percent += 25 {
		share := float64(percent) / 100
		label := strconv.Itoa(percent) + "%"
		c.line(plot.x(share), plot.y(0), plot.x(share), plot.y(1), rule, 1)
		c.line(plot.x(0), plot.y(share), plot.x(1), plot.y(share), rule, 1)
		c.text(plot.x(share), plot.y(0)+20, soft, middle+small, label)
		c.text(plot.x(0)-14, plot.y(share), soft, right+small, label)
	}
	c.text(0, 10, soft, small, "↑ "+chart.Y)
	c.text(plot.x(1)+badgeRadius, 24, soft, right+small, chart.Corner)
	c.text(plot.x(0.5), plot.y(0)+38, soft, middle+small, chart.X+" →")
}

func drawBadge(c *canvas, at position, number int) {
	c.dot(at.x, at.y, badgeRadius, doc.Useful)
	c.text(at.x, at.y, paper, middle+bold+small, strconv.Itoa(number))
}

// freePosition returns the first position, from at towards the centre, where a badge hides no other.
func freePosition(at, centre position, taken []position) position {
	const step = 3.2 * badgeRadius
	angle := math.Atan2(centre.y-at.y, centre.x-at.x)
	overlaps := func(other position) bool {
		return math.Hypot(at.x-other.x, at.y-other.y) < 2*badgeRadius
	}
	for slices.ContainsFunc(taken, overlaps) {
		at.x += step * math.Cos(angle)
		at.y += step * math.Sin(angle)
	}
	return at
}
