package rubric

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Why a reply has no verdict.
const (
	noVerdict = "the reply states no label"
	twoLabels = "the reply names more than one label"
)

// verdictReader finds the places where a reply states a label, as against merely using the word.
type verdictReader struct {
	labels []string
	// statements match the ways of stating a label, which is their first group.
	statements []*regexp.Regexp
	// mention matches a label anywhere.
	mention *regexp.Regexp
}

func newVerdictReader(labels []string) verdictReader {
	label := labelPattern(labels)
	return verdictReader{
		labels:     labels,
		statements: statementsOf(label),
		mention:    regexp.MustCompile(`(?i)` + label),
	}
}

// labelPattern captures any one label. The longest come first, as one may begin with another.
func labelPattern(labels []string) string {
	forms := make([]string, len(labels))
	for i, label := range labels {
		forms[i] = regexp.QuoteMeta(plain(label))
	}
	slices.SortStableFunc(forms, func(a, b string) int { return len(b) - len(a) })
	return "(" + strings.Join(forms, "|") + ")"
}

func statementsOf(label string) []*regexp.Regexp {
	const (
		key      = `\b(?:label|verdict|grade|answer|classification|category|class)`
		asksFor  = `(?:the|this) (?:request|prompt)(?: above)? (?:asks|is asking) for `
		opening  = `[ "'\[(<]*`
		closing  = `[ "'\])>]*`
		fullStop = `(?:$|[.!](?: |$)| [-–—] | \()`
	)
	enclosed := opening + label + closing
	return []*regexp.Regexp{
		// First in the reply.
		regexp.MustCompile(`(?im)\A[\s#-]*` + enclosed + fullStop),
		// Alone on the last line, after a finished sentence.
		regexp.MustCompile(`(?i)[.:!?\n] *\n[ #]*` + enclosed + `[.!]?\s*\z`),
		// "Label: X" and "the answer is X".
		regexp.MustCompile(`(?im)` + key + `(?: ?[:=]| is:?)\s*` + enclosed + fullStop),
		// A key of JSON.
		regexp.MustCompile(`(?i)"` + key + `"\s*:\s*" *` + label + ` *"`),
		// A tag.
		regexp.MustCompile(`(?i)<` + key + `>\s*` + label + `\s*</`),
		// The built-in question, answered in its own words.
		regexp.MustCompile(`(?im)\A\s*` + asksFor + enclosed + fullStop),
	}
}

// read returns the one label that text states, or else why there is none.
func (v verdictReader) read(text string) (label, problem string) {
	stated := v.statedWords(text)
	if len(stated) == 0 {
		return "", noVerdict
	}
	label = v.labelOf(stated[0])
	statedInCapitals := true
	for _, word := range stated {
		if v.labelOf(word) != label {
			return "", twoLabels
		}
		if !inCapitals(word) {
			statedInCapitals = false
		}
	}
	for _, word := range v.mentionedWords(text) {
		// A judge that writes its label in capitals may still use "code" as a word.
		ordinary := statedInCapitals && !inCapitals(word)
		if v.labelOf(word) != label && !ordinary {
			return "", twoLabels
		}
	}
	return label, ""
}

// statedWords returns the labels that text states, as it spells them.
func (v verdictReader) statedWords(text string) []string {
	var words []string
	for _, statement := range v.statements {
		for _, match := range statement.FindAllStringSubmatch(text, -1) {
			words = append(words, match[1])
		}
	}
	return words
}

// mentionedWords returns the labels that text holds as whole words, as it spells them.
func (v verdictReader) mentionedWords(text string) []string {
	var words []string
	for _, at := range v.mention.FindAllStringIndex(text, -1) {
		start, end := at[0], at[1]
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if !inWord(before) && !inWord(after) {
			words = append(words, text[start:end])
		}
	}
	return words
}

// labelOf returns the rubric's spelling of a label that one of the patterns matched.
func (v verdictReader) labelOf(word string) string {
	i := slices.IndexFunc(v.labels, func(label string) bool { return strings.EqualFold(plain(label), word) })
	return v.labels[i]
}

func inCapitals(word string) bool { return word == strings.ToUpper(word) }

func inWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Digit) }
