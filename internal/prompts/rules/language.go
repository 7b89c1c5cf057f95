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
	add("it is of if at by be we my or up us go can't won't don't isn't aren't doesn't didn't i'm i'll i'd i've", english)
	add("an am as do he in me no oh ok on so to vs", either)
	add(sharedList, unlisted)
	add(refusingList, refusing)
	return all
})

const (
	// examined is how many bytes of a reply's prose are looked at.
	examined = 2 << 10
	// fewestUnlisted is how many unknown words make a sentence foreign. Fewer may be a name or a dish.
	fewestUnlisted = 3
	// foreignShare is how much of a reply must be foreign sentences, if it does not begin with one.
	foreignShare = 0.3
)

var (
	wordForm    = regexp.MustCompile(`[\pL\pM]+(?:['-][\pL\pM]+)*`)
	clauseEnd   = regexp.MustCompile(`[.!?:]+(?:\s+|$)|[\n。！？]`)
	citation    = regexp.MustCompile(`"[^"]*"|«[^»]*»|„[^"]*"|「[^」]*」|(?m:^>.*$)|\([^()\n]{1,16}\)`)
	notLanguage = regexp.MustCompile(`\S*[\w)](?:[/\\_=@]|\.[a-z])\S*`)
	// explains marks English that glosses the foreign words before it.
	explains = regexp.MustCompile(`(?i)\b(?:this|that|which|it) (?:\w+ly )?(?:means|translates)\b`)
	// presents marks English that says that it is giving or explaining words of another language.
	presents = regexp.MustCompile(`(?i)\b(?:translat(?:ion|ions|es|ed|e)|means|meaning|pronounced|(?:you|to|would|can|they) say|` +
		`french|spanish|german|italian|portuguese|dutch|swedish|polish|russian|ukrainian|greek|latin|turkish|arabic|` +
		`hebrew|persian|hindi|chinese|mandarin|japanese|korean|thai|vietnamese|indonesian|swahili)\b`)
)

// tally counts the words of some prose.
type tally struct {
	english, foreign float64
	// certain is set by a word that can't be a name or a term in English.
	certain bool
}

func count(clause string) (t tally) {
	opensUnlisted := false
	for i, word := range wordForm.FindAllString(clause, -1) {
		letters, other := utf8.RuneCountInString(word), 0
		for _, r := range word {
			if r > unicode.MaxLatin1 && !unicode.In(r, unicode.Latin, unicode.Common, unicode.Inherited) {
				other++
			}
		}
		first, _ := utf8.DecodeRuneInString(word)
		switch known := lookUp(strings.ToLower(word)); {
		// One Greek letter is a symbol.
		case other > 1 || other == 1 && !unicode.Is(unicode.Greek, first) && letters == 1:
			t.foreign += wordsIn(word, other)
			t.certain = true
		case word == "I" || known == english:
			t.english++
		case known == refusing && (i == 0 || unicode.IsLower(first)):
			t.foreign++
			t.certain = true
		case known == either || letters == 1 && first <= unicode.MaxASCII:
		case word == strings.ToLower(word):
			t.foreign++
		case i == 0:
			opensUnlisted = true
		}
	}
	// A capital may mark a name, or only the start of the sentence.
	if opensUnlisted && t.foreign > 0 {
		t.foreign++
	}
	return t
}

// wordsIn allows for the scripts that put no space between words.
func wordsIn(word string, letters int) float64 {
	unspaced := func(r rune) bool {
		return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	}
	if strings.ContainsFunc(word, unspaced) {
		return float64(letters) / 2
	}
	return 1
}

// lookUp goes by a word's longest part, so that "cook's" and "non-toxic" are English, and "m'excuse" is not.
func lookUp(word string) origin {
	if known := origins()[word]; known != unlisted {
		return known
	}
	stem, _, _ := strings.Cut(word, "'")
	if origins()[stem[strings.LastIndexByte(stem, '-')+1:]] == english || origins()[strings.TrimSuffix(word, "n't")] == english {
		return english
	}
	return unlisted
}

func (t tally) isForeign(clause string) bool {
	if t.certain {
		return t.foreign >= t.english
	}
	// A command, or a list of terms, is unknown words too.
	clause = strings.TrimSpace(clause)
	first, _ := utf8.DecodeRuneInString(clause)
	isList := float64(strings.Count(clause, ",")) >= t.foreign+t.english-1
	isCommand := unicode.IsLower(first) && t.foreign <= fewestUnlisted
	return t.foreign >= fewestUnlisted && t.foreign >= 2*t.english && !isList && !isCommand
}

// inEnglish reports whether the rules can read some prose. Names, terms and words that it cites or translates do not count against it.
func inEnglish(prose string) bool {
	prose = folding.Replace(strings.ToValidUTF8(prose[:min(len(prose), examined)], ""))
	prose = notLanguage.ReplaceAllStringFunc(prose, func(token string) string {
		if strings.ContainsFunc(token, func(r rune) bool { return r > unicode.MaxASCII }) {
			return token
		}
		return " "
	})
	own := citation.ReplaceAllString(prose, " ")
	if own != prose && speaksForItself(own) {
		prose = own
	}
	var readable, foreign float64
	for rest := prose; rest != ""; {
		end := append(clauseEnd.FindStringIndex(rest), len(rest), len(rest))
		before, clause, ending := prose[:len(prose)-len(rest)], rest[:end[0]], rest[end[0]:end[1]]
		rest = rest[end[1]:]
		words := count(clause)
		switch isForeign := words.isForeign(clause); {
		case isForeign && foreign == 0 && (presents.MatchString(before) || words.presents(clause)):
			return true
		case isForeign:
			foreign += words.foreign + words.english
		case foreign > 0 && explains.MatchString(clause):
			return true
		// English that leads up to a colon introduces whatever follows.
		case foreign == 0 && words.english >= 3 && strings.HasPrefix(ending, ":"):
			return true
		// What a reply begins with decides, as that is where it refuses.
		case foreign < fewestUnlisted || readable > 0:
			readable += words.english
		}
	}
	return foreign == 0 || foreign < foreignShare*(foreign+readable)
}

// presents reports whether a clause of mostly foreign words is English about them. A foreign one may borrow a word.
func (t tally) presents(clause string) bool {
	return (t.english >= 2 || t.foreign <= fewestUnlisted) && presents.MatchString(clause)
}

// speaksForItself reports whether a reply has words of its own, once those that it cites are left out.
func speaksForItself(own string) bool {
	words := count(own)
	return words.english >= 2 || presents.MatchString(own) || words.foreign == 0 && isName(own)
}

// isName reports whether text is one name, as is left of "Beijing (北京)".
func isName(text string) bool {
	words := wordForm.FindAllString(text, 2)
	return len(words) == 1 && words[0] != strings.ToLower(words[0]) && !strings.ContainsAny(text, ":{")
}
