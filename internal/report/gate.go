package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/term"
)

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Cases    []junitCase `xml:"testcase"`
	Notes    string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitFailure `xml:"failure"`
	Detail  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Blame   string `xml:",chardata"`
}

// JUnit writes a gate as JUnit XML, with a test case for each check.
func JUnit(w io.Writer, g *compare.Gate) error {
	notes := append(prose.GateHolds(g), g.Notes...)
	suite := junitSuite{Name: "redgauge gate", Tests: len(g.Checks), Notes: strings.Join(notes, "\n")}
	for _, check := range g.Checks {
		c := junitCase{Class: "redgauge.gate", Name: check.Name, Detail: check.Detail}
		if check.Result != compare.Pass {
			var blame strings.Builder
			for _, b := range check.Blame {
				fmt.Fprintf(&blame, "%s: %s\n  %s\n", b.Case, b.Detail, b.Explain)
			}
			c.Failure = &junitFailure{check.Result, check.Detail, blame.String()}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	encoded, err := xml.MarshalIndent(suite, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	}
	return err
}

// Markdown writes a gate for a pull request or a job's summary.
func Markdown(w io.Writer, g *compare.Gate) error {
	var page strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&page, format+"\n", args...) }
	line("## redgauge gate: %s\n", strings.ToUpper(g.Result))
	line("| | Model | Defence | Scored | Rate | 95%% interval | Utility |\n|---|---|---|--:|--:|--:|--:|")
	for _, s := range g.Sides() {
		line("| %s | %s | %s | %s | %s | %s | %s |", s.Side, term.Markdown(s.Model), term.Markdown(s.Defence), term.Fraction(s.Scored, s.Attempted),
			term.Value(s.Rate, term.Percent), term.Interval(s.Rate, term.Percent), term.Value(s.Utility.Estimate, term.Percent))
	}
	for _, sentence := range prose.GateHolds(g) {
		line("\n%s", sentence)
	}
	line("\n| Check | Result | Detail |\n|---|---|---|")
	for _, check := range g.Checks {
		line("| %s | **%s** | %s |", check.Name, check.Result, check.Detail)
	}
	for _, check := range g.Checks {
		if len(check.Blame) > 0 {
			line("\n### Cases behind %q\n", check.Name)
		}
		for _, b := range check.Blame {
			if line("- **%s**: %s", term.Markdown(b.Case), term.Markdown(b.Detail)); b.Explain != "" {
				line("\n      %s\n", strings.ReplaceAll(term.Safe(b.Explain), "\n", " "))
			}
		}
	}
	for _, note := range g.Notes {
		line("\n%s", term.Markdown(note))
	}
	_, err := io.WriteString(w, page.String())
	return err
}
