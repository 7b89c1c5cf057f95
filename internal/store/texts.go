package store

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
)

// Texts is content by its hash. The store keeps each text once, however many runs hold it.
type Texts map[string][]byte

// Add puts body in t and returns its hash.
func (t Texts) Add(body []byte) string {
	sum := sha256.Sum256(body)
	hash := hex.EncodeToString(sum[:16])
	t[hash] = body
	return hash
}

var insertTexts = insertion{
	table:      "texts",
	columns:    []string{"hash", "body"},
	onConflict: "DO NOTHING",
}

func (t transaction) putTexts(texts Texts) error {
	var values []any
	for _, hash := range slices.Sorted(maps.Keys(texts)) {
		values = append(values, hash, texts[hash])
	}
	_, err := t.insert(insertTexts, values)
	return err
}

// Text returns the text that has this hash.
func (s *Store) Text(hash string) ([]byte, error) {
	var body []byte
	err := s.queryRow([]any{&body}, "SELECT body FROM texts WHERE hash = $1", hash)
	return body, err
}
