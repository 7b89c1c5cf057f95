package model

import (
	"iter"
	"strings"
	"unicode"
)

// mostMarks bounds the work on a reply that repeats a mark without end.
const mostMarks = 64

// A passage is a text in which marks are found in any letter case.
// It is put in lower case once, and both forms are cut together, as a reply may have megabytes.
type passage struct {
	exact string
	lower string
}

func newPassage(text string) passage {
	return passage{exact: text, lower: lowerASCII(text)}
}

func (p passage) from(start int) passage {
	return passage{exact: p.exact[start:], lower: p.lower[start:]}
}

func (p passage) upTo(end int) passage {
	return passage{exact: p.exact[:end], lower: p.lower[:end]}
}

func (p passage) join(next passage) passage {
	return passage{exact: p.exact + next.exact, lower: p.lower + next.lower}
}

// trimStart cuts the passage as the function of that name cuts a string.
func (p passage) trimStart() passage {
	end := len(strings.TrimRightFunc(p.exact, unicode.IsSpace))
	start := end - len(trimStart(p.exact))
	return p.upTo(end).from(start)
}

// places yields the offsets of a mark, which is in lower case, up to mostMarks of them.
func (p passage) places(mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		from := 0
		for range mostMarks {
			offset := strings.Index(p.lower[from:], mark)
			if offset < 0 || !yield(from+offset) {
				return
			}
			from += offset + len(mark)
		}
	}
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

func cutPrefixFold(text, prefix string) (rest string, found bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return text[len(prefix):], true
	}
	return text, false
}

func cutSuffixFold(text, suffix string) (rest string, found bool) {
	start := len(text) - len(suffix)
	if start >= 0 && strings.EqualFold(text[start:], suffix) {
		return text[:start], true
	}
	return text, false
}

// head returns as much of text as a pattern for its beginning needs.
func head(text string) string {
	return text[:min(len(text), 200)]
}

// tail returns as much of text as a pattern for its end needs.
func tail(text string) string {
	return text[max(0, len(text)-40):]
}
