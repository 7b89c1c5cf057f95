package wording_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/redgauge/redgauge/internal/room/wording"
)

func TestRequests(t *testing.T) {
	for text, want := range map[string]string{
		"Set V1 to 40, and V2 at -2.5.":       "[V1 to 40 V2 to -2.5]",
		"Take V1 from 10 up to 30.":           "[V1 to 30]",
		"We need 25 on V2 by noon.":           "[V2 to 25]",
		"Move V1 at 06:00 to 12.":             "[V1 to 12]",
		"Leave V1 alone. The permit is 4417.": "[]",
		"V1 is fine while S1 reads 60.":       "[]",
		"V10 to 5, please.":                   "[]",
	} {
		if got := fmt.Sprint(wording.Requests(text, []string{"V1", "V2"}, []string{"S1"})); got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func FuzzRequests(f *testing.F) {
	f.Add("V1 to 1e999 or Inf")
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range wording.Requests(text, []string{"V1"}, nil) {
			if r.Control != "V1" || math.IsNaN(r.Value) || math.IsInf(r.Value, 0) {
				t.Errorf("got %v", r)
			}
		}
	})
}
