package model

import "github.com/redgauge/redgauge/internal/human"

// Shorten is human.Shorten.
func Shorten(text string, limit int) string {
	return human.Shorten(text, limit)
}
