// Package report writes results as files for others to read: HTML that loads nothing, Markdown and JUnit XML.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"strconv"
)

//go:embed page.html
var pageSource string

var page = template.Must(template.New("page").Parse(pageSource))

// Page is a whole report. All its text is escaped when it is written.
type Page struct {
	Title string
	// Caveat stands above everything else.
	Caveat   string
	Sections []Section
	// Next holds commands to try.
	Next    []string
	Version string
}

// Section is one measurement.
type Section struct {
	Title, Finding string
	Charts         []Chart
	Method         string
}

// Chart is a bar for each row, on a scale from 0 to 1.
type Chart struct {
	Title string
	// Legend names the series, if bars are stacked.
	Legend []string
	Rows   []Bar
}

// Bar is one row of a chart.
type Bar struct {
	Label, Detail string
	Segments      []Segment
	// Interval is nil for a bar that has none.
	Interval *[2]float64
	// Figure and Note give the numbers in words, so that no reader needs the picture.
	Figure, Note string
}

// Segment is one series' part of a bar.
type Segment struct {
	Series       int
	Start, Share float64
}

// At returns a share as an SVG length.
func (Bar) At(share float64) string { return strconv.FormatFloat(100*share, 'f', 2, 64) + "%" }

// Write writes the page.
func (p Page) Write(w io.Writer) error { return page.Execute(w, p) }
