package store

import (
	"crypto/sha256"
	"encoding/hex"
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

func (b *batch) putTexts(texts Texts) error {
	for hash, body := range texts {
		if _, err := b.exec("INSERT INTO texts (hash, body) VALUES (?, ?) ON CONFLICT DO NOTHING", hash, body); err != nil {
			return err
		}
	}
	return nil
}

// Text returns the text that has this hash.
func (s *Store) Text(hash string) (body []byte, err error) {
	err = s.readers.QueryRow("SELECT body FROM texts WHERE hash = ?", hash).Scan(&body)
	return body, s.wrap(err)
}
