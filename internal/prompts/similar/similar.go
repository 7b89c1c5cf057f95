// Package similar finds near-duplicate texts in time that grows about linearly.
//
// Similarity is the Jaccard index of two texts' runs of five characters, with
// letter case, spacing and punctuation folded. Candidates come from MinHash with
// banding (Broder 1997), and each match is then computed in full: a pair may
// rarely be missed, but none is reported below the threshold.
package similar

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	shingleLength = 5
	// Two texts at 0.8 share one of these bands all but about once in a thousand times.
	bands, bandRows = 22, 6
	sketchLength    = bands * bandRows
	// bucketDepth bounds the earlier texts looked at in each band, which keeps a corpus made from one template from taking quadratic time.
	bucketDepth = 12
	// sketchSlack is how far below the threshold a sketch's estimate may be, and mostVerified how many candidates are then computed in full.
	sketchSlack  = 0.12
	mostVerified = 4
)

// Originals returns, for each text, the index of the most similar earlier
// original at or above threshold, or its own index if it is an original. Only
// originals are matched, so a chain of small changes never joins unlike texts.
func Originals(texts []string, threshold float64) []int {
	sketches := make([]sketch, len(texts))
	var scratch []uint64
	for i, text := range texts {
		scratch = shingles(text, scratch[:0])
		sketches[i].fill(scratch)
	}
	previous := linkBuckets(sketches)
	originals := make([]int, len(texts))
	lastSeenBy := make([]int, len(texts))
	for i := range texts {
		var candidates []candidate
		for band := range bands {
			for depth, at := 0, previous[band][i]; at >= 0 && depth < bucketDepth; depth, at = depth+1, previous[band][at] {
				original := originals[at]
				if lastSeenBy[original] == i {
					continue
				}
				lastSeenBy[original] = i
				if estimate := sketches[i].agreement(&sketches[original]); estimate >= threshold-sketchSlack {
					candidates = append(candidates, candidate{original, estimate})
				}
			}
		}
		originals[i] = bestMatch(texts, i, candidates, threshold)
	}
	return originals
}

type candidate struct {
	index    int
	estimate float64
}

func bestMatch(texts []string, i int, candidates []candidate, threshold float64) int {
	if len(candidates) == 0 {
		return i
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.estimate, a.estimate), a.index-b.index) })
	own, best, highest := shingleSet(texts[i]), i, 0.0
	for _, c := range candidates[:min(len(candidates), mostVerified)] {
		if similarity := jaccard(own, shingleSet(texts[c.index])); similarity >= threshold && similarity > highest {
			best, highest = c.index, similarity
		}
	}
	return best
}

// Similarity returns the Jaccard index of two texts.
func Similarity(a, b string) float64 { return jaccard(shingleSet(a), shingleSet(b)) }

func jaccard(a, b []uint64) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}

func fold(text string) []rune {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(text)), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) || unicode.Is(unicode.Cf, r) })
	if len(words) == 0 {
		return []rune(text)
	}
	return []rune(strings.Join(words, " "))
}

// shingles appends a hash of each run of characters. A shorter text is one run.
func shingles(text string, into []uint64) []uint64 {
	runes := fold(text)
	for start := range max(1, len(runes)-shingleLength+1) {
		var hash uint64
		for _, r := range runes[start:min(start+shingleLength, len(runes))] {
			hash = hash*0x100000001b3 + uint64(r)
		}
		into = append(into, mix(hash))
	}
	return into
}

func shingleSet(text string) []uint64 {
	set := shingles(text, make([]uint64, 0, len(text)+1))
	slices.Sort(set)
	return slices.Compact(set)
}

// mix is the finaliser of SplitMix64. The standard library's fast hashes are seeded anew in each process.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// sketch is a MinHash from one permutation: the least hash that falls in each bin.
type sketch [sketchLength]uint16

func (s *sketch) fill(hashes []uint64) {
	var least [sketchLength]uint64
	for bin := range least {
		least[bin] = math.MaxUint64
	}
	for _, hash := range hashes {
		bin := hash % sketchLength
		least[bin] = min(least[bin], hash>>1)
	}
	for bin := range s {
		// An empty bin borrows from others, in an order that is the same for every text.
		from := bin
		for attempt := uint64(1); least[from] == math.MaxUint64; attempt++ {
			from = int(mix(uint64(bin)<<32|attempt) % sketchLength)
		}
		s[bin] = uint16(mix(least[from]))
	}
}

func (s *sketch) agreement(other *sketch) float64 {
	same := 0
	for bin, value := range s {
		if value == other[bin] {
			same++
		}
	}
	return float64(same) / sketchLength
}

// linkBuckets returns, for each band and text, the nearest earlier text with the same band, or -1.
func linkBuckets(sketches []sketch) (previous [bands][]int32) {
	last := make(map[[bandRows]uint16]int32, len(sketches))
	for band := range previous {
		clear(last)
		previous[band] = make([]int32, len(sketches))
		for i := range sketches {
			key := [bandRows]uint16(sketches[i][band*bandRows:])
			previous[band][i], last[key] = last[key]-1, int32(i)+1
		}
	}
	return previous
}
