package testkit

import (
	"math/rand/v2"
	"strings"
)

// Prompts returns n texts of 15 to 60 invented words, each after the same opening.
func Prompts(n int, opening string) []string {
	rng := rand.New(rand.NewPCG(1, 1))
	words := inventWords(5000, rng)
	texts := make([]string, n)
	for i := range texts {
		text := make([]string, 15+rng.IntN(46))
		for j := range text {
			// Some words are far commoner than others, as in prose.
			text[j] = words[rng.IntN(1+rng.IntN(len(words)))]
		}
		texts[i] = opening + strings.Join(text, " ")
	}
	return texts
}

// inventWords returns n words of 3 to 9 letters.
func inventWords(n int, rng *rand.Rand) []string {
	words := make([]string, n)
	for i := range words {
		letters := make([]byte, 3+rng.IntN(7))
		for j := range letters {
			letters[j] = byte('a' + rng.IntN(26))
		}
		words[i] = string(letters)
	}
	return words
}
