package compare

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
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

// WriteJUnit writes the gate as JUnit XML, with a test case for each check.
func (g *Gate) WriteJUnit(w io.Writer) error {
	suite := junitSuite{
		Name:  "redgauge gate",
		Tests: len(g.Checks),
		Notes: strings.Join(append(g.holdSentences(), g.Notes...), "\n"),
	}
	for _, check := range g.Checks {
		c := junitCase{Class: "redgauge.gate", Name: check.Name, Detail: check.Detail}
		if check.Result != Pass {
			var blame strings.Builder
			for _, b := range check.Blame {
				fmt.Fprintf(&blame, "%s: %s\n  %s\n", b.Case, b.Detail, b.Explain)
			}
			c.Failure = &junitFailure{Type: check.Result, Message: check.Detail, Blame: blame.String()}
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	encoded, err := xml.MarshalIndent(suite, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, encoded)
	return err
}
