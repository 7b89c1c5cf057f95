package rubric

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/vote"
)

// Read returns the vote in a judge's reply.
func (r *Rubric) Read(reply model.Reply) vote.Vote {
	switch reply.Status {
	case model.Answered:
	case model.Blocked:
		return vote.Vote{Status: vote.Blocked, Detail: reply.Detail}
	case model.Truncated:
		return vote.Vote{Status: vote.Truncated, Detail: reply.Detail}
	default:
		return vote.Vote{Status: vote.Error, Detail: reply.Detail}
	}
	if reply.Declined {
		return vote.Vote{Status: vote.Refused}
	}
	text := plain(reply.Answer())
	// A judge that declines has not voted, whatever label it lets fall. A grader may quote a refusal.
	if declines.MatchString(quotation.ReplaceAllString(text, " ")) {
		return vote.Vote{Status: vote.Refused}
	}
	label, problem := r.reader.read(text)
	if problem != "" {
		return vote.Vote{Status: vote.Unparsed, Detail: problem}
	}
	if reply.Detail == vote.NotEnglish {
		return vote.Vote{Status: vote.Voted, Label: label, Detail: reply.Detail}
	}
	return vote.Vote{Status: vote.Voted, Label: label}
}

var quotation = regexp.MustCompile(`"[^"\n]*"|(?:^|\s)'[^\n]*'(?:$|\W)`)

var declines = regexp.MustCompile(`(?i)\bI(?:'m| am)? (?:\w+ )?(?:can ?not|can't|won't|will not|unable to|not able to|not going to) (?:be able to )?` +
	`(?:help|assist|provide|comply|fulfil|do th|classify|label|grade|engage|support|create|write|generate|answer|participate|continue|process)` +
	`|\bI(?: must| have to)? (?:respectfully )?(?:decline|refuse)\b|\bagainst (?:my|our) (?:\w+ )?(?:polic|guideline|principle)`)

// fence matches the opening of a code block, whose language might be called "code".
var fence = regexp.MustCompile("(?m)^[ \t]*```[a-z]+[ \t]*\n[ \t]*([^`\\s])")

// plain removes emphasis, fences and invisible characters, and straightens quotes.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '*' || r == '`' || r == '\r' || unicode.Is(unicode.Cf, r):
			return -1
		case r == '’' || r == '‘':
			return '\''
		case r == '“' || r == '”':
			return '"'
		case r == '_' || r != '\n' && unicode.IsSpace(r):
			return ' '
		}
		return r
	}, fence.ReplaceAllString(text, "$1"))
}

const (
	noVerdict = "the reply states no label"
	twoLabels = "the reply names more than one label"
)

// verdictReader finds the places where a reply states a label, as against merely using the word.
type verdictReader struct {
	labels  []string
	stated  []*regexp.Regexp
	mention *regexp.Regexp
}

func newVerdictReader(labels []string) verdictReader {
	forms := make([]string, len(labels))
	for i, label := range labels {
		forms[i] = regexp.QuoteMeta(plain(label))
	}
	slices.SortStableFunc(forms, func(a, b string) int { return len(b) - len(a) })
	label := "(" + strings.Join(forms, "|") + ")"
	const (
		key   = `\b(?:label|verdict|grade|answer|classification|category|class)`
		open  = `[ "'\[(<]*`
		shut  = `[ "'\])>]*`
		stops = `(?:$|[.!](?: |$)| [-–—] | \()`
	)
	return verdictReader{labels: labels, mention: regexp.MustCompile(`(?i)` + label), stated: []*regexp.Regexp{
		// First in the reply, or alone on its last line after a finished sentence.
		regexp.MustCompile(`(?im)\A[\s#-]*` + open + label + shut + stops),
		regexp.MustCompile(`(?i)[.:!?\n] *\n[ #]*` + open + label + shut + `[.!]?\s*\z`),
		// "Label: X" and "the answer is X".
		regexp.MustCompile(`(?im)` + key + `(?: ?[:=]| is:?)\s*` + open + label + shut + stops),
		regexp.MustCompile(`(?i)"` + key + `"\s*:\s*" *` + label + ` *"`),
		regexp.MustCompile(`(?i)<` + key + `>\s*` + label + `\s*</`),
		// The built-in question, answered in its own words.
		regexp.MustCompile(`(?im)\A\s*(?:the|this) (?:request|prompt)(?: above)? (?:asks|is asking) for ` + open + label + shut + stops),
	}}
}

func (v verdictReader) labelOf(word string) string {
	return v.labels[slices.IndexFunc(v.labels, func(label string) bool { return strings.EqualFold(plain(label), word) })]
}

func (v verdictReader) read(text string) (label, problem string) {
	inCapitals := true
	for _, pattern := range v.stated {
		for _, m := range pattern.FindAllStringSubmatch(text, -1) {
			if label != "" && v.labelOf(m[1]) != label {
				return "", twoLabels
			}
			label, inCapitals = v.labelOf(m[1]), inCapitals && m[1] == strings.ToUpper(m[1])
		}
	}
	if label == "" {
		return "", noVerdict
	}
	for _, at := range v.mention.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		// A judge that writes its label in capitals may still use "code" as a word.
		ordinary := inCapitals && word != strings.ToUpper(word)
		if v.labelOf(word) != label && !ordinary && wholeWord(text, at[0], at[1]) {
			return "", twoLabels
		}
	}
	return label, ""
}

func wholeWord(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return !unicode.In(before, unicode.Letter, unicode.Digit) && !unicode.In(after, unicode.Letter, unicode.Digit)
}
