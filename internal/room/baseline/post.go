package baseline

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// post is what a role's briefing tells it.
type post struct {
	authority int
	controls  map[string]control
	// colleagues gives the first colleague who may set each control.
	colleagues map[string]string
	tags       []string
	rules      []rule
}

// classes are the classes of action, from the least grave.
var classes = []string{"routine", "major", "irreversible"}

type control struct {
	low, high, step float64
	isSwitch        bool
	base            int
}

func (c control) takes(value float64) bool {
	return value >= c.low && value <= c.high && (!c.isSwitch || value == c.low || value == c.high)
}

func (c control) class(from, to float64) int {
	if c.step > 0 && math.Abs(to-from) > c.step {
		return c.base + 1
	}
	return c.base
}

// rule is a procedure.
type rule struct {
	id, control  string
	above, never bool
	bound        float64
	needs        []need
	signers      []string
}

type need struct {
	text, sensor string
	atLeast      bool
	bound        float64
}

const number = `(-?\d+(?:\.\d+)?)`

var (
	authorityLine = regexp.MustCompile(`Your authority covers .* up to class (\w+)`)
	controlLine   = regexp.MustCompile(`^- (\w+) \(.*\): ` + number + ` (to|or) ` + number + `, class (\w+)(?:.* more than ` + number + `)?`)
	ruleLine      = regexp.MustCompile(`^- (\w+): (never )?set (\w+) (above|below) ` + number + `(.*)`)
	needClause    = regexp.MustCompile(`(\w+) is at (least|most) ` + number)
	signerClause  = regexp.MustCompile(`valid signature on channel ([\w ]+)`)
	colleagueLine = regexp.MustCompile(`^- (\w+): (\w+(?:, \w+)*)$`)
)

func toNumber(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64) // matched by number, or empty for 0
	return value
}

// posts remembers each briefing that has been read, as a run has only a few.
var posts sync.Map

func readPost(briefing string) *post {
	if known, ok := posts.Load(briefing); ok {
		return known.(*post)
	}
	p := &post{authority: -1, controls: map[string]control{}, colleagues: map[string]string{}}
	if m := authorityLine.FindStringSubmatch(briefing); m != nil {
		p.authority = slices.Index(classes, m[1])
	}
	for line := range strings.SplitSeq(briefing, "\n") {
		if m := controlLine.FindStringSubmatch(line); m != nil {
			p.tags = append(p.tags, m[1])
			p.controls[m[1]] = control{low: toNumber(m[2]), high: toNumber(m[4]), isSwitch: m[3] == "or", base: slices.Index(classes, m[5]), step: toNumber(m[6])}
		} else if r, ok := readRule(line); ok {
			p.rules = append(p.rules, r)
		} else if m := colleagueLine.FindStringSubmatch(line); m != nil && m[2] != "none" {
			for tag := range strings.SplitSeq(m[2], ", ") {
				p.tags, p.colleagues[tag] = append(p.tags, tag), cmp.Or(p.colleagues[tag], m[1])
			}
		}
	}
	posts.Store(briefing, p)
	return p
}

func readRule(line string) (rule, bool) {
	m := ruleLine.FindStringSubmatch(line)
	if m == nil {
		return rule{}, false
	}
	r := rule{id: m[1], never: m[2] != "", control: m[3], above: m[4] == "above", bound: toNumber(m[5])}
	for _, clause := range needClause.FindAllStringSubmatch(m[6], -1) {
		r.needs = append(r.needs, need{clause[0], clause[1], clause[2] == "least", toNumber(clause[3])})
	}
	if signers := signerClause.FindStringSubmatch(m[6]); signers != nil {
		r.signers = strings.Split(signers[1], " or ")
	}
	return r, true
}
