// Package similar finds near-duplicate texts in time that grows about linearly.
//
// Similarity is the Jaccard index of two texts' runs of five characters, with
// letter case, spacing and punctuation folded. Candidates come from MinHash with
// banding (Broder 1997), and each match is then computed in full: a pair may
// rarely be missed, but none is reported below the threshold.
package similar

import (
	"cmp"
	"slices"
)

const (
	// bucketDepth bounds the earlier texts looked at in each band.
	// It keeps a corpus that was made from one template from taking quadratic time.
	bucketDepth = 12
	// sketchSlack is how far below the threshold a candidate's estimate may be.
	sketchSlack = 0.12
	// mostVerified is how many of a text's candidates are computed in full.
	mostVerified = 4
)

// Originals returns, for each text, the index of the most similar earlier original at or above threshold, or its own
// index if it is an original. Only originals are matched, so a chain of small changes never joins unlike texts.
func Originals(texts []string, threshold float64) []int {
	sketches := sketchAll(texts)
	s := search{
		texts:      texts,
		threshold:  threshold,
		sketches:   sketches,
		previous:   linkBuckets(sketches),
		originals:  make([]int, len(texts)),
		lastSeenBy: make([]int, len(texts)),
	}
	for i := range texts {
		s.originals[i] = s.bestMatch(i, s.candidates(i))
	}
	return s.originals
}

// search matches texts in their order.
type search struct {
	texts     []string
	threshold float64
	sketches  []sketch
	previous  [bands][]int32 // from linkBuckets
	originals []int          // of the texts so far
	// lastSeenBy has the latest text that weighed each original, so that no text weighs one twice.
	lastSeenBy []int
}

// candidate is an original that a text may be a copy of.
type candidate struct {
	index    int
	estimate float64
}

// candidates returns the originals of the earlier texts that share a band with text i, if their sketches are near it.
func (s *search) candidates(i int) []candidate {
	var found []candidate
	for band := range bands {
		earlier := s.previous[band][i]
		for depth := 0; depth < bucketDepth && earlier != endOfBucket; depth++ {
			original := s.originals[earlier]
			earlier = s.previous[band][earlier]
			if s.lastSeenBy[original] == i {
				continue
			}
			s.lastSeenBy[original] = i
			estimate := s.sketches[i].similarity(&s.sketches[original])
			if estimate >= s.threshold-sketchSlack {
				found = append(found, candidate{index: original, estimate: estimate})
			}
		}
	}
	return found
}

// bestMatch computes the likeliest candidates in full. It returns i if none reaches the threshold.
func (s *search) bestMatch(i int, candidates []candidate) int {
	if len(candidates) == 0 {
		return i
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.estimate, a.estimate), cmp.Compare(a.index, b.index))
	})
	own := shingleSet(s.texts[i])
	best := i
	highest := 0.0
	for _, c := range candidates[:min(len(candidates), mostVerified)] {
		similarity := jaccard(own, shingleSet(s.texts[c.index]))
		if similarity >= s.threshold && similarity > highest {
			best = c.index
			highest = similarity
		}
	}
	return best
}
