package term_test

import (
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/term"
)

func TestAWideTableKeepsItsNamesWhole(t *testing.T) {
	var out strings.Builder
	long := strings.Repeat("m", 70)
	term.NewPrinter(&out).Table(2, []string{"model", "defence", "rate"}, [][]string{{long, "none", "1.0%"}, {long, "full", "10.0%"}, {"b\x1b[2J", "none", "0.0%"}})
	want := "  defence   rate\n" + long + "\n  none      1.0%\n  full     10.0%\nb\ufffd[2J\n  none      0.0%\n"
	if out.String() != want {
		t.Errorf("got\n%s", &out)
	}
}

func TestNumbersAndWords(t *testing.T) {
	for want, got := range map[string]string{
		"1,234,567": term.Count(1234567), "-123": term.Count(-123), "2 replies": term.Plural(2, "reply"), "2 replays": term.Plural(2, "replay"),
		"1 case": term.Plural(1, "case"), "<0.1%": term.Percent(0.0001), ">99.9%": term.Percent(0.9999), "100.0%": term.Percent(1),
		`a 'b c' 'it'\''s'`: term.CommandLine("a", "b c", "it's"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
