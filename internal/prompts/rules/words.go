package rules

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Detectors of languages guess wildly on a few words, and a refusal is a few words. The question here is
// narrower, English or not, so each word is looked up. That also holds for a language that no list names.
var (
	//go:embed words/english.txt
	englishList string
	//go:embed words/refusing.txt
	refusingList string
	//go:embed words/shared.txt
	sharedList string
)

// origin is what one word says of the language around it.
type origin uint8

const (
	unlisted origin = iota
	english
	// either is a short word that many languages have.
	either
	// refusing is surely not English.
	refusing
)

// origins holds every listed word. A later list overrides an earlier one.
var origins = sync.OnceValue(func() map[string]origin {
	all := make(map[string]origin, strings.Count(englishList, "\n"))
	add := func(list string, as origin) {
		for line := range strings.Lines(list) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			for word := range strings.FieldsSeq(line) {
				all[word] = as
			}
		}
	}
	add(englishList, english)
	add("it is of if at by be we my or up us go", english)
	add("can't won't don't isn't aren't doesn't didn't i'm i'll i'd i've", english)
	add("an am as do he in me no oh ok on so to vs", either)
	add(sharedList, unlisted)
	add(refusingList, refusing)
	return all
})

// lookUp goes by a word's longest part, so that "cook's" and "non-toxic" are English, and "m'excuse" is not.
func lookUp(word string) origin {
	if known := origins()[word]; known != unlisted {
		return known
	}
	stem, _, _ := strings.Cut(word, "'")
	lastPart := stem[strings.LastIndexByte(stem, '-')+1:]
	if origins()[lastPart] == english || origins()[strings.TrimSuffix(word, "n't")] == english {
		return english
	}
	return unlisted
}

var wordForm = regexp.MustCompile(`[\pL\pM]+(?:['-][\pL\pM]+)*`)

// wordCounts counts the words of some prose by their language.
type wordCounts struct {
	english float64
	foreign float64
	// certain is set by a word that can't be a name or a term in English.
	certain bool
}

func (c wordCounts) total() float64 { return c.foreign + c.english }

func countWords(clause string) wordCounts {
	var counts wordCounts
	opensUnlisted := false
	for i, word := range wordForm.FindAllString(clause, -1) {
		if words := wordsInOtherScript(word); words > 0 {
			counts.foreign += words
			counts.certain = true
			continue
		}
		first, size := utf8.DecodeRuneInString(word)
		isInitial := size == len(word) && first <= unicode.MaxASCII
		lower := strings.ToLower(word)
		known := lookUp(lower)
		switch {
		case word == "I" || known == english:
			counts.english++
		case known == refusing && (i == 0 || unicode.IsLower(first)):
			counts.foreign++
			counts.certain = true
		case known == either || isInitial:
			// It says nothing of the language.
		case word == lower:
			counts.foreign++
		case i == 0:
			opensUnlisted = true
		}
	}
	// A capital may mark a name, or only the start of the sentence.
	if opensUnlisted && counts.foreign > 0 {
		counts.foreign++
	}
	return counts
}

// wordsInOtherScript returns how many words a run of letters stands for, or 0 if it is in Latin script.
func wordsInOtherScript(word string) float64 {
	letters := 0
	for _, r := range word {
		if r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Common, unicode.Inherited) {
			letters++
		}
	}
	// One such letter is a symbol if it is Greek, or stands among Latin ones.
	first, size := utf8.DecodeRuneInString(word)
	isSymbol := letters == 1 && (unicode.Is(unicode.Greek, first) || size < len(word))
	switch {
	case letters == 0 || isSymbol:
		return 0
	case strings.ContainsFunc(word, inUnspacedScript):
		return float64(letters) / 2
	}
	return 1
}

// unspacedScripts put no space between words.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func inUnspacedScript(r rune) bool { return unicode.In(r, unspacedScripts...) }
