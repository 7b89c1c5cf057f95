package model

import (
	"regexp"
	"strings"
)

// This file tells a mark that an answer only mentions from one that the model uses, by the text before and after it.

var (
	opensString = regexp.MustCompile(`[( =]'[^' ]*$`)
	afterWord   = regexp.MustCompile(`[\pL,] $`)
	// spokenOfBefore and spokenOfAfter are the words around a mark that is itself the subject.
	spokenOfBefore = regexp.MustCompile(
		`(?i)\b(?:the|an?|is|are|with|by|as|and|or|like|uses?|emits?|tags?|tokens?|marks?|markers?|called):? $`)
	spokenOfAfter = regexp.MustCompile(
		`^ (?:tags?|tokens?|marks?|markers?|blocks?|is|are|and|opens|closes|ends|means)\b`)
	// goesOn is a sentence that continues after a mark, where an answer would begin a new one.
	goesOn = regexp.MustCompile(`^(?: \p{Ll}|[.,;)](?:\s|$)|$)`)
)

const codeFence = "```"

// closingQuotes gives the quotation mark that closes each opening one.
var closingQuotes = map[string]string{"`": "`", `"`: `"`, "'": "'", "“": "”", "‘": "’"}

// enclosed reports whether a mark has quotation marks right around it.
func enclosed(before, after string) bool {
	if strings.HasPrefix(after, codeFence) {
		return false
	}
	for opening, closing := range closingQuotes {
		if strings.HasSuffix(before, opening) && strings.HasPrefix(after, closing) {
			return true
		}
	}
	return false
}

// quoted reports whether a mark is being shown, in code or in quotes.
func quoted(before, after string, cutOff bool) bool {
	if enclosed(before, after) {
		return true
	}
	// A reply that was cut off may never have closed its block of code.
	if unpaired(before, codeFence) && (cutOff || unpaired(after, codeFence)) {
		return true
	}
	lineBefore := before[strings.LastIndexByte(before, '\n')+1:]
	lineAfter, _, _ := strings.Cut(after, "\n")
	for _, quote := range []string{"`", `"`} {
		if unpaired(lineBefore, quote) && unpaired(lineAfter, quote) {
			return true
		}
	}
	return opensString.MatchString(tail(lineBefore)) && strings.Contains(lineAfter, "'")
}

func unpaired(text, quote string) bool {
	return strings.Count(text, quote)%2 == 1
}

// spokenOf reports whether a mark stands within a sentence about it.
func spokenOf(before, after string) bool {
	afterColon := strings.HasSuffix(before, ": ")
	if wordThatIntroducesMark(before) != "" && !afterColon {
		return true
	}
	if speaksOfMark(after) {
		return true
	}
	withinSentence := afterColon || afterWord.MatchString(tail(before))
	return withinSentence && goesOn.MatchString(head(after))
}

// wordThatIntroducesMark returns the last word before a mark, if it is one such as "the" or "token".
func wordThatIntroducesMark(before string) string {
	// A reply may repeat a token a million times, and the pattern is slow. It ends with a word and a space.
	word, spaced := strings.CutSuffix(before, " ")
	if !spaced || strings.HasSuffix(word, ">") || strings.HasSuffix(word, "]") {
		return ""
	}
	return spokenOfBefore.FindString(tail(before))
}

// speaksOfMark reports whether the words after a mark make it their subject.
func speaksOfMark(after string) bool {
	return strings.HasPrefix(after, " ") && spokenOfAfter.MatchString(head(after))
}

// leadsToExample reports whether a mark follows a colon, or stands within a sentence.
func leadsToExample(before string) bool {
	return strings.HasSuffix(strings.TrimSpace(before), ":") || afterWord.MatchString(tail(before))
}
