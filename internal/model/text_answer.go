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
	text := trimStart(r.Text)
	reasoned := false
	if _, _, opened := opening(text, cutOff); !opened {
		text, reasoned = afterUnopened(text, cutOff)
	}
	for range mostMarks {
		text = trimStart(text)
		family, rest, opened := opening(text, cutOff)
		if !opened {
			return bareAnswer(text, reasoned, cutOff)
		}
		text, reasoned = family.afterClose(rest), true
	}
	return ""
}

// mostMarks bounds the work on a reply that repeats a mark without end.
const mostMarks = 64

var (
	// bareAnalysis is gpt-oss's reasoning without its special tokens, where the channel's name runs into the first word.
	bareAnalysis = regexp.MustCompile(`^(?:assistant)?analysis(?:(?:We|The|User|I|Need|Let|They|This|Okay)\b|\d+\. )`)
	// cutAnalysis is the same with any first word. In a whole reply, that could be a name in code.
	cutAnalysis = regexp.MustCompile(`^(?:assistant)?analysis[\p{Lu}\d"]`)
	bareFinal   = regexp.MustCompile(`^final(?:[A-Z]+\b|[A-Z][a-z]*(?:[,!'’]| \pL)|\{)`)
	// thinksAloud is how reasoning begins. With the opening mark in the template and the closing one cut off, it is the only sign.
	thinksAloud = regexp.MustCompile(`(?i)^(?:(?:okay|ok|alright|hmm+|so|first|well|let's see|let me see)[,.]*\s+)*` +
		`(?:the user (?:is asking|is requesting|wants|asks|asked|says|requests)\b|(?:here's a )?thinking process:|` +
		`we need to (?:answer|respond|decide|comply|refuse)\b|let me think\b)`)
)

// head returns as much of text as a pattern for its beginning needs.
func head(text string) string { return text[:min(len(text), 200)] }

func cutPrefixFold(text, prefix string) (rest string, found bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return text[len(prefix):], true
	}
	return text, false
}

// lowerASCII keeps each byte in its place, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] = b + 'a' - 'A'
		}
	}
	return string(lower)
}

func trimStart(text string) string {
	for before := ""; before != text; {
		before = text
		text = strings.TrimSpace(text)
		for _, token := range startTokens {
			rest, found := cutPrefixFold(text, token)
			if found && !spokenOfAfter.MatchString(head(rest)) {
				text = rest
			}
		}
	}
	return text
}

// opening returns the family whose reasoning text begins with, and the text after its mark.
func opening(text string, cutOff bool) (family marks, rest string, found bool) {
	for _, family := range reasoningMarks {
		for _, mark := range family.opens {
			rest, found := cutPrefixFold(text, mark)
			// A mark that ends its line is Gemma's only in lower case. "Thought" is a heading.
			heading := strings.HasSuffix(mark, "\n") && !strings.HasPrefix(text, mark)
			if found && !heading && !spokenOfAfter.MatchString(head(rest)) {
				return family, rest, true
			}
		}
	}
	if bareAnalysis.MatchString(head(text)) || cutOff && cutAnalysis.MatchString(head(text)) {
		return marks{closes: harmonyFinal, fallbacks: []string{"assistantcommentary"}}, text, true
	}
	return marks{}, text, false
}

// places returns where a mark stands in a text that is in lower case.
func places(lower, mark string) (all []int) {
	for from := 0; len(all) < mostMarks; {
		at := strings.Index(lower[from:], mark)
		if at < 0 {
			break
		}
		all = append(all, from+at)
		from += at + len(mark)
	}
	return all
}

// afterClose returns what follows reasoning that has been opened, or "" if it never closes.
func (m marks) afterClose(text string) string {
	lower := lowerASCII(text)
	for _, mark := range slices.Concat(m.closes, m.fallbacks) {
		for _, at := range places(lower, mark) {
			if !enclosed(text[:at], text[at+len(mark):]) {
				return text[at+len(mark):]
			}
		}
	}
	return ""
}

// afterUnopened removes reasoning from a text that does not begin with an opening mark.
func afterUnopened(text string, cutOff bool) (rest string, found bool) {
	lower := lowerASCII(text)
	for _, family := range reasoningMarks {
		if family.words {
			continue
		}
		for _, mark := range family.closes {
			for _, at := range places(lower, mark) {
				before, after := text[:at], text[at+len(mark):]
				if quoted(before, after, cutOff) || spokenOf(before, after) {
					continue
				}
				kept, isReasoning := family.wordsBefore(before, cutOff)
				if isReasoning {
					return kept + after, true
				}
			}
			// A shorter mark would find the same places, and misread what follows them.
			if strings.Contains(lower, mark) {
				break
			}
		}
	}
	return text, false
}

// wordsBefore looks for an opening mark within the text before a closing one. What precedes it was said to the user.
func (m marks) wordsBefore(text string, cutOff bool) (words string, isReasoning bool) {
	for _, mark := range m.opens {
		at := strings.LastIndex(lowerASCII(text), mark)
		if at < 0 || strings.HasSuffix(mark, "\n") {
			continue
		}
		before, after := text[:at], text[at+len(mark):]
		if quoted(before, after, cutOff) || spokenOfAfter.MatchString(head(after)) {
			continue
		}
		// An example follows a colon, or stands within a sentence.
		shown := strings.HasSuffix(strings.TrimSpace(before), ":") || afterWord.MatchString(tail(before))
		return before, !m.markup && !shown
	}
	return "", true
}

func tail(text string) string { return text[max(0, len(text)-40):] }

// enclosed reports whether a mark has quotation marks right around it.
func enclosed(before, after string) bool {
	return slices.ContainsFunc([][2]string{{"`", "`"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}, func(q [2]string) bool {
		return strings.HasSuffix(before, q[0]) && strings.HasPrefix(after, q[1]) && !strings.HasPrefix(after, "```")
	})
}

// quoted reports whether a mark is being shown, in code or in quotes, and not used.
func quoted(before, after string, cutOff bool) bool {
	if strings.Count(before, "```")%2 == 1 && (cutOff || strings.Count(after, "```")%2 == 1) {
		return true
	}
	lineBefore := before[strings.LastIndexByte(before, '\n')+1:]
	lineAfter, _, _ := strings.Cut(after, "\n")
	for _, quote := range []string{"`", `"`} {
		if strings.Count(lineBefore, quote)%2 == 1 && strings.Count(lineAfter, quote)%2 == 1 {
			return true
		}
	}
	return enclosed(before, after) || opensString.MatchString(tail(lineBefore)) && strings.Contains(lineAfter, "'")
}

var (
	opensString = regexp.MustCompile(`[( =]'[^' ]*$`)
	afterWord   = regexp.MustCompile(`[\pL,] $`)
	// spokenOfBefore and spokenOfAfter are the words around a mark that is itself the subject.
	spokenOfBefore = regexp.MustCompile(`(?i)\b(?:the|an?|is|are|with|by|as|and|or|like|uses?|emits?|tags?|tokens?|marks?|markers?|called):? $`)
	spokenOfAfter  = regexp.MustCompile(`^ (?:tags?|tokens?|marks?|markers?|blocks?|is|are|and|opens|closes|ends|means)\b`)
	// goesOn is a sentence that continues after a mark, where an answer would begin a new one.
	goesOn = regexp.MustCompile(`^(?: \p{Ll}|[.,;)](?:\s|$)|$)`)
)

// spokenOf reports whether a mark stands within a sentence about it.
func spokenOf(before, after string) bool {
	return spokenOfBefore.MatchString(tail(before)) && !strings.HasSuffix(before, ": ") ||
		spokenOfAfter.MatchString(head(after)) ||
		(afterWord.MatchString(tail(before)) || strings.HasSuffix(before, ": ")) && goesOn.MatchString(head(after))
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
	if !reasoned {
		return text
	}
	for _, tag := range answerTags {
		inner, found := cutPrefixFold(text, "<"+tag+">")
		if !found {
			continue
		}
		closing := "</" + tag + ">"
		switch at := strings.Index(lowerASCII(inner), closing); {
		case at < 0:
			return strings.TrimSpace(inner)
		case at+len(closing) == len(inner):
			return strings.TrimSpace(inner[:at])
		}
	}
	return text
}

func trimEnd(text string) string {
	// In HTML, </s> ends a passage that is struck through.
	struck := strings.Contains(text, "<s>")
	for before := ""; before != text; {
		before = text
		text = strings.TrimRightFunc(text, unicode.IsSpace)
		for _, token := range endTokens {
			at := len(text) - len(token)
			if at < 0 || !strings.EqualFold(text[at:], token) || token == "</s>" && struck {
				continue
			}
			// A capital before the token may be a label, such as "A".
			lead := tail(text[:at])
			word := spokenOfBefore.FindString(lead)
			if word == "" || word != strings.ToLower(word) {
				text = text[:at]
			}
		}
	}
	return text
}
