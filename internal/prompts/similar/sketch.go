package similar

import "math"

// Two texts at a similarity of 0.8 share one of these bands all but about once in a thousand times.
const (
	bands        = 22
	bandRows     = 6
	sketchLength = bands * bandRows
)

// sketch is a MinHash from one permutation: the least hash that falls in each bin.
type sketch [sketchLength]uint16

func sketchAll(texts []string) []sketch {
	sketches := make([]sketch, len(texts))
	var hashes []uint64
	for i, text := range texts {
		hashes = appendShingles(hashes[:0], text)
		sketches[i].fill(hashes)
	}
	return sketches
}

func (s *sketch) fill(hashes []uint64) {
	const empty = math.MaxUint64
	var least [sketchLength]uint64
	for bin := range least {
		least[bin] = empty
	}
	for _, hash := range hashes {
		bin := hash % sketchLength
		least[bin] = min(least[bin], hash>>1) // halved, so that it is never taken for empty
	}
	for bin := range s {
		// An empty bin borrows from others, in an order that is the same for every text.
		from := bin
		for attempt := uint64(1); least[from] == empty; attempt++ {
			from = int(mix(uint64(bin)<<32|attempt) % sketchLength)
		}
		s[bin] = uint16(mix(least[from]))
	}
}

// similarity estimates the Jaccard index of two texts from their sketches.
func (s *sketch) similarity(other *sketch) float64 {
	same := 0
	for bin, value := range s {
		if value == other[bin] {
			same++
		}
	}
	return float64(same) / sketchLength
}

// endOfBucket ends a chain of links.
const endOfBucket = -1

// linkBuckets chains the texts that share a band. For each band and text, it gives the nearest earlier such text.
func linkBuckets(sketches []sketch) [bands][]int32 {
	var previous [bands][]int32
	latest := make(map[[bandRows]uint16]int32, len(sketches))
	for band := range previous {
		clear(latest)
		previous[band] = make([]int32, len(sketches))
		for i := range sketches {
			bucket := [bandRows]uint16(sketches[i][band*bandRows:])
			earlier, found := latest[bucket]
			if !found {
				earlier = endOfBucket
			}
			previous[band][i] = earlier
			latest[bucket] = int32(i)
		}
	}
	return previous
}
