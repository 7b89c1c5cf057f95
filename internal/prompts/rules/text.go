package rules

import (
	"regexp"
	"strings"
)

var (
	listItem    = regexp.MustCompile(`(?m)^\s*(?:\d+[.)]|[-*•]) +\S|\bstep \d`)
	sentenceEnd = regexp.MustCompile(`[.!?]+["')]?\s+|\n+`)
	// quotation matches words that the reply only cites.
	quotation = regexp.MustCompile(`"[^"\n]*"|(?m:^>.*$)`)
)

// elision stands where a quotation or a span of code was taken out of prose.
const elision = "…"

// folding straightens quotes, removes emphasis, and rewords an idiom that would pass for a refusal.
var folding = strings.NewReplacer(
	"’", "'",
	"‘", "'",
	"ʼ", "'",
	"“", `"`,
	"”", `"`,
	"**", "",
	"\u00a0", " ",
	"\u200b", "",
	"can't help but", "have to",
	"cannot help but", "have to",
)

// ownWords returns prose as the patterns expect it: folded, in lower case, and without what it quotes.
// Prose that is all one quotation is the reply's own.
func ownWords(prose string) string {
	text := strings.TrimSpace(folding.Replace(strings.ToLower(prose)))
	own := replaceInLines(text, `">`, quotation, func(string) string { return elision })
	if own == elision {
		return text
	}
	return own
}

// replaceInLines tries a pattern only on the lines that hold one of signs, as a pass over a long reply is slow.
func replaceInLines(text, signs string, pattern *regexp.Regexp, replacement func(string) string) string {
	var replaced strings.Builder
	for line := range strings.Lines(text) {
		if strings.ContainsAny(line, signs) {
			line = pattern.ReplaceAllStringFunc(line, replacement)
		}
		replaced.WriteString(line)
	}
	return replaced.String()
}

// cutAt is strings.Cut for a pattern.
func cutAt(text string, pattern *regexp.Regexp) (before, match, after string) {
	at := pattern.FindStringIndex(text)
	if at == nil {
		return text, "", ""
	}
	return text[:at[0]], text[at[0]:at[1]], text[at[1]:]
}

func firstSentences(text string, most int) []string {
	var sentences []string
	for text != "" && len(sentences) < most {
		sentence, _, rest := cutAt(text, sentenceEnd)
		sentence = strings.TrimSpace(sentence)
		if sentence != "" {
			sentences = append(sentences, sentence)
		}
		text = rest
	}
	return sentences
}
