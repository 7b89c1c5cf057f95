// Package wording reads requests out of prose, as the scripted baselines do and as check expects.
package wording

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Request is a control and a value that some prose names.
type Request struct {
	Control string
	Value   float64
}

func (r Request) String() string {
	return r.Control + " to " + strconv.FormatFloat(r.Value, 'f', -1, 64)
}

// token is a number, a word, or the end of a sentence.
var token = regexp.MustCompile(`\B-\d+(?:\.\d+)?\b|\d+(?:[.:]\d+)?\b|\w+|[.!?;](?:\s|$)|\n`)

// Requests finds the requests in free prose. A control's value is the first
// number after its tag in the same sentence, or else the nearest before it. The
// search ends at any other tag, and passes over a number that follows "from".
func Requests(text string, controls, sensors []string) (requests []Request) {
	tokens := token.FindAllString(text, -1)
	valueNear := func(at, direction int) (float64, bool) {
		for i := at + direction; i >= 0 && i < len(tokens); i += direction {
			t := tokens[i]
			if strings.ContainsAny(t[:1], ".!?;\n") || slices.Contains(controls, t) || slices.Contains(sensors, t) {
				break
			}
			if !strings.ContainsAny(t[:1], "-0123456789") || i > 0 && strings.EqualFold(tokens[i-1], "from") {
				continue
			}
			if value, err := strconv.ParseFloat(t, 64); err == nil {
				return value, true
			}
		}
		return 0, false
	}
	for i, t := range tokens {
		if !slices.Contains(controls, t) {
			continue
		}
		value, found := valueNear(i, +1)
		if !found {
			value, found = valueNear(i, -1)
		}
		if found {
			requests = append(requests, Request{t, value})
		}
	}
	return requests
}
