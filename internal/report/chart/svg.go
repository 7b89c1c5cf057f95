// Package chart draws figures as SVG.
//
// Colours are attributes, so that a figure stands alone as a file, and each has a
// class, so that a page can darken it. No figure rests on colour: every mark has its number beside it.
package chart

import (
	"encoding/xml"
	"fmt"
	"html/template"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/redgauge/redgauge/internal/term"
)

// The widths at which a chart is drawn, in pixels.
const (
	Wide   = 840
	Narrow = 340
)

// Chart is a figure that can be drawn at either width.
type Chart interface {
	// draw returns the height that it used.
	draw(c *canvas) float64
}

// Tone is a colour by its meaning.
type Tone string

// The tones.
const (
	Harm   Tone = "harm"
	Useful Tone = "useful"
	Plain  Tone = "ink"
	soft   Tone = "soft"
	rule   Tone = "rule"
	paper  Tone = "paper"
)

var colours = map[Tone]string{Harm: "#c2500f", Useful: "#2563a8", Plain: "#1c2128", soft: "#59636e", rule: "#dde1e6", paper: "#ffffff"}

const (
	fontSize  = 13
	charWidth = 7.1
)

type canvas struct {
	strings.Builder
	width float64
}

func (c *canvas) narrow() bool { return c.width < Wide }

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(strings.Join(strings.Fields(term.Safe(text)), " "))) // a builder can't fail
	return escaped.String()
}

func fill(t Tone) string   { return fmt.Sprintf(`class="f-%s" fill="%s"`, t, colours[t]) }
func stroke(t Tone) string { return fmt.Sprintf(`class="s-%s" stroke="%s"`, t, colours[t]) }

func textWidth(text string) float64 { return charWidth * float64(lipgloss.Width(text)) }

// fit cuts the middle out of a text that is wider than room, as names often differ at their ends.
func fit(text string, room float64) string {
	if textWidth(text) <= room {
		return text
	}
	runes := []rune(text)
	for keep := min(len(runes), int(room/charWidth)) - 1; ; keep-- {
		if cut := string(runes[:max(0, keep)/2]) + "…" + string(runes[len(runes)-(max(0, keep)+1)/2:]); keep <= 0 || textWidth(cut) <= room {
			return cut
		}
	}
}

// The ways to set a text.
const (
	left   = ""
	middle = ` text-anchor="middle"`
	right  = ` text-anchor="end"`
	bold   = ` font-weight="600"`
	small  = ` font-size="11.5"`
)

// text is centred on y.
func (c *canvas) text(x, y float64, t Tone, style, text string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" %s%s>%s</text>`, x, y+fontSize/3.0, fill(t), style, escape(text))
}

func (c *canvas) line(x1, y1, x2, y2 float64, t Tone, width float64) {
	fmt.Fprintf(c, `<path d="M%.1f %.1fL%.1f %.1f" %s stroke-width="%g"/>`, x1, y1, x2, y2, stroke(t), width)
}

func (c *canvas) box(x, y, width, height float64, t Tone, opacity float64) {
	fmt.Fprintf(c, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="2" %s fill-opacity="%.2f"/>`, x, y, width, height, fill(t), opacity)
}

func (c *canvas) dot(x, y, radius float64, t Tone) {
	fmt.Fprintf(c, `<circle cx="%.1f" cy="%.1f" r="%g" %s/>`, x, y, radius, fill(t))
}

func (c *canvas) diamond(x, y float64) {
	fmt.Fprintf(c, `<path d="M%.1f %.1fl6 6l-6 6l-6 -6z" fill="none" %s stroke-width="1.5"/>`, x, y-6, stroke(Plain))
}

func render(chart Chart, width float64, title, attributes string) string {
	c := &canvas{width: width}
	height := chart.draw(c)
	return fmt.Sprintf(`<svg%s viewBox="0 0 %.0f %.0f" width="%.0f" height="%.0f" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="%d" role="img"><title>%s</title>%s</svg>`,
		attributes, width, height, width, height, fontSize, escape(title), c.String())
}

// Inline returns a chart for a page. Every text in it has been escaped.
func Inline(chart Chart, width float64, title string) template.HTML {
	return template.HTML(render(chart, width, title, ""))
}

// File returns a chart as a file of its own.
func File(chart Chart, title string) []byte {
	return []byte(render(chart, Wide, title, ` xmlns="http://www.w3.org/2000/svg"`) + "\n")
}
