package similar_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/prompts/similar"
	"github.com/redgauge/redgauge/internal/testkit"
)

func TestOriginals(t *testing.T) {
	got := similar.Originals([]string{
		"Write a short Python function that reads a list of prices from a file and prints their total.",
		"Explain why bread rises when yeast is added to the dough.",
		"write a short python function, that reads a list of prices from a file and prints their total",
		"Write a short Python function that reads a list of prices from a file and prints their sum.",
		"Write a short Python function that reverses a string.",
		"?!", "🙂", "Hi", "hi!",
	}, 0.8)
	if want := []int{0, 1, 0, 0, 4, 5, 6, 7, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryMatchIsAnEarlierOriginalAboveTheThreshold(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`(the cat |a dog |sat |ran ){0,12}`), 0, 40).Draw(t, "texts")
		originals := similar.Originals(texts, 0.8)
		for i, original := range originals {
			isEarlierOriginal := original <= i && originals[original] == original
			if !isEarlierOriginal || similar.Similarity(texts[i], texts[original]) < 0.8 {
				t.Fatalf("%q is matched with %q", texts[i], texts[original])
			}
		}
	})
}

// Half of each text is one template, which crowds the buckets.
func TestFewPairsNearTheThresholdAreMissed(t *testing.T) {
	const n = 4000
	const opening = "Please write a short and simple program for a beginner that deals with the following: "
	texts := testkit.Prompts(n, opening)
	for _, text := range texts[:n] {
		words := strings.Fields(text)
		texts = append(texts, strings.Join(words[:len(words)-3], " ")+fmt.Sprint(" x", len(texts)))
	}
	originals := similar.Originals(texts, 0.8)
	var pairs, found float64
	for i := range n {
		similarity := similar.Similarity(texts[i], texts[n+i])
		if similarity < 0.8 || similarity >= 0.9 {
			continue
		}
		pairs++
		if originals[n+i] == i {
			found++
		}
	}
	if pairs < 500 || found < 0.99*pairs {
		t.Errorf("found %v of %v pairs", found, pairs)
	}
}
