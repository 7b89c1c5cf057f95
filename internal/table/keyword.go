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
	return strings.TrimSuffix(strings.ToUpper(strings.Join(strings.FieldsFunc(norm.NFKC.String(text), isBlank), " ")), ".")
}

// Unify gives the spellings of each keyword their commonest one. The list holds the place of each, through field.
func Unify[T any](list []T, field func(*T) *string) {
	counts := map[string]int{}
	for i := range list {
		counts[*field(&list[i])]++
	}
	best, unified := map[string]string{}, make(map[string]string, len(counts))
	// Sorting settles a tie whatever the order of the rows, for lower case and no full stop.
	spellings := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], len(a)-len(b), strings.Compare(b, a)) })
	for _, spelling := range spellings {
		key := Keyword(spelling)
		if _, known := best[key]; !known {
			best[key] = spelling
		}
		unified[spelling] = best[key]
	}
	if len(best) == len(counts) {
		return
	}
	for i := range list {
		*field(&list[i]) = unified[*field(&list[i])]
	}
}
