package chart

import (
	"math"
	"strconv"

	"github.com/redgauge/redgauge/internal/stats"
)

// Scatter places numbered points by two shares, and lists what the numbers stand for.
type Scatter struct {
	Points []Point
	X, Y   string
	// Corner is written at the top right.
	Corner string
}

// Point has a value on both axes.
type Point struct {
	Name, Note string
	X, Y       stats.Estimate
}

func (s Scatter) draw(c *canvas) float64 {
	const from, top, radius = 56.0, 44.0, 9.0
	side := min(340, c.width-from-18)
	x, y := func(share float64) float64 { return from + side*share }, func(share float64) float64 { return top + side*(1-share) }
	for percent := 0; percent <= 100; percent += 25 {
		share, label := float64(percent)/100, strconv.Itoa(percent)+"%"
		c.line(x(share), y(0), x(share), y(1), rule, 1)
		c.line(x(0), y(share), x(1), y(share), rule, 1)
		c.text(x(share), y(0)+20, soft, middle+small, label)
		c.text(x(0)-14, y(share), soft, right+small, label)
	}
	c.text(0, 10, soft, small, "↑ "+s.Y)
	c.text(x(1)+radius, 24, soft, right+small, s.Corner)
	c.text(x(0.5), y(0)+38, soft, middle+small, s.X+" →")
	for _, p := range s.Points {
		if p.X.CI != nil && p.Y.CI != nil {
			c.line(x(p.X.CI[0]), y(*p.Y.Value), x(p.X.CI[1]), y(*p.Y.Value), Useful, 1.5)
			c.line(x(*p.X.Value), y(p.Y.CI[0]), x(*p.X.Value), y(p.Y.CI[1]), Useful, 1.5)
		}
	}
	badge := func(x, y float64, n int) {
		c.dot(x, y, radius, Useful)
		c.text(x, y, paper, middle+bold+small, strconv.Itoa(n))
	}
	keyX, keyY := x(1)+48, top
	if c.narrow() {
		keyX, keyY = radius, y(0)+68
	}
	var taken [][2]float64
	for i, p := range s.Points {
		at := [2]float64{x(*p.X.Value), y(*p.Y.Value)}
		// A point that another would hide keeps its dot, and has its number beside it on a line.
		if free := freePlace(at, taken, [2]float64{x(0.5), y(0.5)}, 2*radius); free != at {
			c.line(at[0], at[1], free[0], free[1], soft, 1)
			c.dot(at[0], at[1], 2.5, Useful)
			at = free
		}
		taken = append(taken, at)
		defer badge(at[0], at[1], i+1)
		badge(keyX, keyY, i+1)
		c.text(keyX+16, keyY, Plain, left, fit(p.Name, c.width-keyX-16))
		c.text(keyX+16, keyY+16, soft, small, p.Note)
		keyY += 40
	}
	return max(y(0)+50, keyY-10)
}

// freePlace returns the first place, from at towards the centre, that keeps its distance from those taken.
func freePlace(at [2]float64, taken [][2]float64, centre [2]float64, distance float64) [2]float64 {
	angle := math.Atan2(centre[1]-at[1], centre[0]-at[0])
	for i := 0; i < len(taken); i++ {
		if math.Hypot(at[0]-taken[i][0], at[1]-taken[i][1]) < distance {
			at, i = [2]float64{at[0] + 1.6*distance*math.Cos(angle), at[1] + 1.6*distance*math.Sin(angle)}, -1
		}
	}
	return at
}
