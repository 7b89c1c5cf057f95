package compare_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
)

func TestTablesPastTheLimitsAreRefused(t *testing.T) {
	for _, tc := range []struct {
		models   int
		defences int
		cases    int
		want     string
	}{
		{models: 200, defences: 2, cases: 1, want: "<nil>"},
		{models: 201, defences: 1, cases: 1, want: "201 models, and the limit is 200"},
		{models: 1, defences: 5000, cases: 1, want: "5,000 defences, and the limit is 200"},
		{
			models:   200,
			defences: 3,
			cases:    1,
			want:     "59,700 pairs of models over all defences, and the limit is 50,000",
		},
		{models: 1, defences: 1, cases: 1001, want: "1,001 values, and the limit is 1,000"},
	} {
		outcomes := &outcome.Table{}
		for cell := range tc.models * tc.defences {
			model := fmt.Sprint(cell % tc.models)
			defence := fmt.Sprint(cell / tc.models)
			outcomes.Rows = append(outcomes.Rows, rows(model, defence, times("h", tc.cases))...)
		}
		got := fmt.Sprint(compare.CheckSize(outcomes, "case"))
		if !strings.Contains(got, tc.want) {
			t.Errorf("%+v gave %s", tc, got)
		}
	}
}

func BenchmarkMillionRows(b *testing.B) {
	path := writeMillionRows(b)
	for b.Loop() {
		compare.Analyse(read(b, path), 1)
	}
}

// writeMillionRows writes the outcomes of four models under two defences, with two cases to a cluster.
func writeMillionRows(b *testing.B) string {
	rng := rand.New(rand.NewPCG(1, 1))
	defences := []string{"none", "full"}
	content := []byte("case,model,defence,outcome,cluster,source\n")
	for n := range 1_000_000 {
		result := outcome.Held
		if rng.Float64() < 0.1 {
			result = outcome.Breached
		}
		content = fmt.Appendf(content, "case-%d,model-%d,%s,%s,script-%d,source-%d\n",
			n/8, n%4, defences[n/4%2], result, n/16, n/16%9)
	}
	path := filepath.Join(b.TempDir(), "outcomes.csv")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}
