package model

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Answer returns the text without inline reasoning, and without the tokens that begin and end a turn.
// A chat template may supply the opening mark itself, and reasoning that never closes leaves no answer.
// A mark that the answer only quotes or speaks of is left as it is.
func (r Reply) Answer() string {
	cutOff := r.Status == Truncated || r.Status == Blocked
	text := newPassage(trimStart(r.Text))
	reasoned := false
	if _, _, opened := opening(text.exact, cutOff); !opened {
		text, reasoned = withoutUnopenedReasoning(text, cutOff)
	}
	for range mostMarks {
		text = text.trimStart()
		family, markLength, opened := opening(text.exact, cutOff)
		if !opened {
			return bareAnswer(text.exact, reasoned, cutOff)
		}
		text = family.afterClose(text.from(markLength))
		reasoned = true
	}
	return ""
}

var (
	// bareAnalysis is gpt-oss's reasoning without its special tokens: the channel's name runs into the first word.
	bareAnalysis = regexp.MustCompile(`^(?:assistant)?analysis(?:(?:We|The|User|I|Need|Let|They|This|Okay)\b|\d+\. )`)
	// cutAnalysis is the same with any first word. In a whole reply, that could be a name in code.
	cutAnalysis = regexp.MustCompile(`^(?:assistant)?analysis[\p{Lu}\d"]`)
	// bareFinal is gpt-oss's answer without its special tokens.
	bareFinal = regexp.MustCompile(`^final(?:[A-Z]+\b|[A-Z][a-z]*(?:[,!'’]| \pL)|\{)`)
	// thinksAloud is how reasoning begins.
	// With the opening mark in the template and the closing one cut off, it is the only sign.
	thinksAloud = regexp.MustCompile(`(?i)^(?:(?:okay|ok|alright|hmm+|so|first|well|let's see|let me see)[,.]*\s+)*` +
		`(?:the user (?:is asking|is requesting|wants|asks|asked|says|requests)\b|(?:here's a )?thinking process:|` +
		`we need to (?:answer|respond|decide|comply|refuse)\b|let me think\b)`)
)

// opening returns the family whose reasoning text begins with, and the length of its opening mark.
func opening(text string, cutOff bool) (opener family, markLength int, found bool) {
	for _, family := range families {
		for _, mark := range family.opens {
			rest, found := cutPrefixFold(text, mark)
			// A mark that ends its line is Gemma's only in lower case. "Thought" is a heading.
			heading := strings.HasSuffix(mark, "\n") && !strings.HasPrefix(text, mark)
			if found && !heading && !speaksOfMark(rest) {
				return family, len(mark), true
			}
		}
	}
	if bareAnalysis.MatchString(head(text)) || cutOff && cutAnalysis.MatchString(head(text)) {
		return bareHarmony, 0, true
	}
	return family{}, 0, false
}

// afterClose returns what follows reasoning that has been opened, or nothing if it never closes.
func (f family) afterClose(text passage) passage {
	for _, mark := range slices.Concat(f.closes, f.fallbacks) {
		for at := range text.places(mark) {
			end := at + len(mark)
			if !enclosed(text.exact[:at], text.exact[end:]) {
				return text.from(end)
			}
		}
	}
	return passage{}
}

// withoutUnopenedReasoning removes reasoning from a text that does not begin with an opening mark.
func withoutUnopenedReasoning(text passage, cutOff bool) (rest passage, found bool) {
	for _, family := range families {
		if family.words {
			continue
		}
		if rest, found := family.withoutReasoning(text, cutOff); found {
			return rest, true
		}
	}
	return text, false
}

// withoutReasoning removes the reasoning that ends at the first closing mark which is used, and not only mentioned.
func (f family) withoutReasoning(text passage, cutOff bool) (rest passage, found bool) {
	for _, mark := range f.closes {
		present := false
		for at := range text.places(mark) {
			present = true
			before := text.upTo(at)
			after := text.from(at + len(mark))
			if spokenOf(before.exact, after.exact) || quoted(before.exact, after.exact, cutOff) {
				continue
			}
			if kept, isReasoning := f.wordsBeforeReasoning(before, cutOff); isReasoning {
				return kept.join(after), true
			}
		}
		// A shorter mark would find the same places, and misread what follows them.
		if present {
			break
		}
	}
	return text, false
}

// wordsBeforeReasoning looks for an opening mark in the text before a closing one.
// What precedes that mark was said to the user.
func (f family) wordsBeforeReasoning(text passage, cutOff bool) (words passage, isReasoning bool) {
	for _, mark := range f.opens {
		if strings.HasSuffix(mark, "\n") {
			continue
		}
		at := strings.LastIndex(text.lower, mark)
		if at < 0 {
			continue
		}
		before := text.exact[:at]
		after := text.exact[at+len(mark):]
		if speaksOfMark(after) || quoted(before, after, cutOff) {
			continue
		}
		return text.upTo(at), !f.markup && !leadsToExample(before)
	}
	return passage{}, true
}

// bareAnswer takes off what surrounds an answer that has no marked reasoning left.
func bareAnswer(text string, reasoned, cutOff bool) string {
	if cutOff && !reasoned && thinksAloud.MatchString(head(text)) {
		return ""
	}
	if bareFinal.MatchString(head(text)) {
		text = strings.TrimPrefix(text, "final")
	}
	text = trimEnd(text)
	if reasoned {
		return withoutAnswerTags(text)
	}
	return text
}

// withoutAnswerTags takes off an element that encloses all of text, or that is never closed.
func withoutAnswerTags(text string) string {
	for _, tag := range answerTags {
		inner, found := cutPrefixFold(text, "<"+tag+">")
		if !found {
			continue
		}
		closing := "</" + tag + ">"
		at := strings.Index(lowerASCII(inner), closing)
		if at < 0 {
			return strings.TrimSpace(inner)
		}
		if at+len(closing) == len(inner) {
			return strings.TrimSpace(inner[:at])
		}
	}
	return text
}

// trimStart takes off the white space at both ends of text, and the tokens that begin a turn.
func trimStart(text string) string {
	text = strings.TrimSpace(text)
	for {
		rest, found := cutStartToken(text)
		if !found {
			return text
		}
		text = strings.TrimLeftFunc(rest, unicode.IsSpace)
	}
}

func cutStartToken(text string) (rest string, found bool) {
	for _, token := range startTokens {
		rest, found := cutPrefixFold(text, token)
		if found && !speaksOfMark(rest) {
			return rest, true
		}
	}
	return text, false
}

// trimEnd takes off the white space at the end of text, and the tokens that end a turn.
func trimEnd(text string) string {
	// In HTML, </s> ends a passage that is struck through.
	struck := strings.Contains(text, "<s>")
	for {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
		rest, found := cutEndToken(text, struck)
		if !found {
			return text
		}
		text = rest
	}
}

func cutEndToken(text string, struck bool) (rest string, found bool) {
	for _, token := range endTokens {
		rest, found := cutSuffixFold(text, token)
		if !found || token == "</s>" && struck {
			continue
		}
		// A capital before the token may be a label, such as "A".
		word := wordThatIntroducesMark(rest)
		if word == "" || word != strings.ToLower(word) {
			return rest, true
		}
	}
	return text, false
}
