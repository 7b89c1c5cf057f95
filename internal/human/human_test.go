package human_test

import (
	"testing"

	"github.com/redgauge/redgauge/internal/human"
)

func TestNumbersAndWords(t *testing.T) {
	for want, got := range map[string]string{
		"1,234,567":         human.Count(1234567),
		"-123":              human.Count(-123),
		"1 case":            human.Plural(1, "case"),
		"2 replies":         human.Plural(2, "reply"),
		"2 replays":         human.Plural(2, "replay"),
		"0 stored replies":  human.Plural(0, "stored reply"),
		"2 CODE prompts":    human.Plural(2, "CODE prompt"),
		"3 responses":       human.Plural(3, "response"),
		"a, b and c":        human.List([]string{"a", "b", "c"}),
		"<0.1%":             human.Percent(0.0001),
		">99.9%":            human.Percent(0.9999),
		"100.0%":            human.Percent(1),
		"12.5":              human.Distance(-0.125),
		"one two thr…":      human.Shorten("one\ntwo  three four", 12),
		`a 'b c' 'it'\''s'`: human.CommandLine("a", "b c", "it's"),
		`\*a\* http\://b`:   human.Markdown("*a*\nhttp://b"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
