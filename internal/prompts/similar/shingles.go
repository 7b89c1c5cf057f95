package similar

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// shingleLength is how many characters make a run.
const shingleLength = 5

// Similarity returns the Jaccard index of two texts.
func Similarity(a, b string) float64 { return jaccard(shingleSet(a), shingleSet(b)) }

// jaccard takes two sorted sets.
func jaccard(a, b []uint64) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared++
			i++
			j++
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}

// fold leaves a text's words, in lower case. A text that has none stays as it is.
func fold(text string) []rune {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), separatesWords)
	if len(words) == 0 {
		return []rune(text)
	}
	return []rune(strings.Join(words, " "))
}

func separatesWords(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.Is(unicode.Cf, r)
}

// appendShingles appends a hash of each run of characters. A shorter text is one run.
func appendShingles(hashes []uint64, text string) []uint64 {
	const fnvPrime = 0x100000001b3
	runes := fold(text)
	for start := range max(1, len(runes)-shingleLength+1) {
		end := min(start+shingleLength, len(runes))
		var hash uint64
		for _, r := range runes[start:end] {
			hash = hash*fnvPrime + uint64(r)
		}
		hashes = append(hashes, mix(hash))
	}
	return hashes
}

// shingleSet returns the hashes of a text's runs, sorted and each once.
func shingleSet(text string) []uint64 {
	set := appendShingles(make([]uint64, 0, len(text)+1), text)
	slices.Sort(set)
	return slices.Compact(set)
}

// mix is the finaliser of SplitMix64. The standard library's fast hashes are seeded anew in each process.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
