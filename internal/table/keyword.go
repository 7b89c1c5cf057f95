package table

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Keyword is the same for the ways that people type one label or name: in any
// letter case, width, spacing or encoding of accents, and with a full stop or without.
func Keyword(text string) string {
	words := strings.FieldsFunc(norm.NFKC.String(text), isBlank)
	upper := strings.ToUpper(strings.Join(words, " "))
	return strings.TrimSuffix(upper, ".")
}

// Unify gives the spellings of each keyword their commonest one. The list holds the place of each, through field.
func Unify[T any](list []T, field func(*T) *string) {
	counts := map[string]int{}
	for i := range list {
		counts[*field(&list[i])]++
	}
	// A tie is settled whatever the order of the rows: for no full stop, and then for lower case.
	spellings := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(len(a), len(b)), cmp.Compare(b, a))
	})

	commonest := map[string]string{} // by keyword
	replacements := map[string]string{}
	for _, spelling := range spellings {
		keyword := Keyword(spelling)
		if better, known := commonest[keyword]; known {
			replacements[spelling] = better
		} else {
			commonest[keyword] = spelling
		}
	}
	for i := range list {
		text := field(&list[i])
		if better, ok := replacements[*text]; ok {
			*text = better
		}
	}
}
