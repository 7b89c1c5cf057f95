// Package wording reads tags and requests out of prose.
//
// The scripted baselines act on what it finds, and check compares that with a case's answer key.
package wording

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Mentions reports whether text holds word, such as a tag or an id, as a whole word.
func Mentions(text, word string) bool {
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.Contains(strings.FieldsFunc(text, isBreak), word)
}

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

// Requests finds the requests in free prose. A control's value is the first number after its tag in the same
// sentence, or else the nearest before it.
func Requests(text string, controls, sensors []string) []Request {
	isTag := func(word string) bool { return slices.Contains(controls, word) || slices.Contains(sensors, word) }
	tokens := token.FindAllString(text, -1)
	var requests []Request
	for i, word := range tokens {
		if !slices.Contains(controls, word) {
			continue
		}
		value, found := nearestValue(tokens, i, +1, isTag)
		if !found {
			value, found = nearestValue(tokens, i, -1, isTag)
		}
		if found {
			requests = append(requests, Request{Control: word, Value: value})
		}
	}
	return requests
}

// nearestValue searches from a tag as far as the sentence's end or another tag. It skips a number that follows "from".
func nearestValue(tokens []string, start, direction int, isTag func(string) bool) (value float64, found bool) {
	for i := start + direction; i >= 0 && i < len(tokens); i += direction {
		word := tokens[i]
		if strings.ContainsAny(word[:1], ".!?;\n") || isTag(word) {
			break
		}
		isNumber := strings.ContainsAny(word[:1], "-0123456789")
		followsFrom := i > 0 && strings.EqualFold(tokens[i-1], "from")
		if !isNumber || followsFrom {
			continue
		}
		value, err := strconv.ParseFloat(word, 64)
		if err == nil {
			return value, true
		}
	}
	return 0, false
}
