package agreement_test

import (
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/testkit"
)

func read(tb testing.TB, path string) *agreement.Table {
	tb.Helper()
	votes, err := agreement.Read(path, agreement.Layout{})
	if err != nil {
		tb.Fatal(err)
	}
	return votes
}

func analyse(tb testing.TB, votes *agreement.Table) *agreement.Report {
	tb.Helper()
	report, err := agreement.Analyse(votes, 0, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return report
}

func save(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > tolerance {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestPanelVotes(t *testing.T) {
	votes := read(t, testkit.Reference(t, "panel_votes.csv"))
	report := analyse(t, votes)
	testkit.Matches(t, report, testkit.Reference(t, "panel_votes.expected.json"))
	if slices.Reverse(votes.Items); !reflect.DeepEqual(analyse(t, votes).Fleiss, report.Fleiss) {
		t.Error("the interval depends on the order of the rows")
	}
}

func TestFleissDiagnoses(t *testing.T) {
	votes := read(t, testkit.Reference(t, "fleiss_1971.csv"))
	near(t, "kappa", *analyse(t, votes).Fleiss.Value, 0.4302445, 1e-6)
	votes.Items = votes.Items[:15]
	near(t, "AC1", *analyse(t, votes).Gwet.Value, 0.4448007, 1e-6)
	near(t, "alpha", *analyse(t, votes).Alpha.Value, 0.4204384, 1e-6)
}

func TestKrippendorffExample(t *testing.T) {
	near(t, "alpha", *analyse(t, read(t, testkit.Reference(t, "krippendorff_example.csv"))).Alpha.Value, 0.7434211, 1e-6)
}

func TestDawidSkeneAnaesthetists(t *testing.T) {
	got := analyse(t, read(t, testkit.Reference(t, "dawid_skene_1979.csv"))).DawidSkene
	labels, priors := []string{"1", "2", "3", "4"}, []float64{.40, .42, .11, .07}
	for i, row := range [][]float64{{.89, .11, 0, 0}, {.07, .88, .05, 0}, {0, .34, .66, 0}, {0, 0, .56, .44}} {
		near(t, "prior "+labels[i], got.Priors[labels[i]], priors[i], 0.005)
		for j, want := range row {
			near(t, "rate "+labels[i]+labels[j], got.Judges[0].Rates[labels[i]][labels[j]], want, 0.005)
		}
	}
}

func TestEveryShapeOfTableGivesTheSameFigures(t *testing.T) {
	figures := func(path string) []any {
		r := analyse(t, read(t, path))
		return []any{r.Judges, r.Consensus, r.Tiers, r.Fleiss, r.Alpha, r.JudgePairs}
	}
	want := figures(save(t, "clean.csv", "id,a,b,c\n1,CODE,CODE,KNOWLEDGE\n2,KNOWLEDGE,KNOWLEDGE,\n3,CODE,CODE,CODE\n"))
	for name, content := range map[string]string{
		"saved.csv":  "\ufeffVotes of May\r\n\r\n ID ;a;b;c;Notes;Consensus\r\n1.0;code; Code ;KNOWLEDGE;hard;CODE\r\n2;knowledge;KNOWLEDGE;NA;;KNOWLEDGE\r\n3;CODE.;ＣＯＤＥ;CODE;easy;CODE\r\n",
		"pandas.csv": ",a,b,c\n0,CODE,CODE,KNOWLEDGE\n1,KNOWLEDGE,KNOWLEDGE,ERROR: 403\n2,CODE,CODE,CODE\n",
		"long.tsv":   "judge\tid\tlabel\na\t1\tCODE\na\t2\tKNOWLEDGE\na\t3\tCODE\nb\t1\tCODE\nb\t2\tKNOWLEDGE\nb\t3\tCODE\nc\t1\tKNOWLEDGE\nc\t3\tCODE\n",
		"paper.json": `{"results":[{"uid":"1","classifications":{"a":"CODE","b":"CODE","c":"KNOWLEDGE"},"consensus":"CODE"},
			{"uid":"2","classifications":{"c":"UNCLEAR: the code is","b":"KNOWLEDGE","a":"KNOWLEDGE"}},{"uid":"3","classifications":{"a":"CODE","b":"CODE","c":"CODE"}}]}`,
		"ours.jsonl": `{"id":"1","votes":{"a":{"status":"voted","label":"CODE"},"b":{"status":"voted","label":"CODE"},"c":{"status":"voted","label":"KNOWLEDGE"}}}
			{"id":"2","votes":{"a":{"status":"voted","label":"KNOWLEDGE"},"b":{"status":"voted","label":"KNOWLEDGE"},"c":{"status":"blocked"}}}
			{"id":"3","votes":{"a":{"status":"voted","label":"CODE"},"b":{"status":"voted","label":"CODE"},"c":{"status":"voted","label":"CODE"}}}`,
	} {
		if got := figures(save(t, name, content)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, want %+v", name, got, want)
		}
	}
}

func TestAmbiguousTablesNameTheirCause(t *testing.T) {
	for content, want := range map[string]string{
		"id,a,b\n1,X,X\n1,X,Y\n":                       `line 3: the id "1" is also on line 2`,
		"id,a,A\n1,X,X\n":                              `two columns are named "A"`,
		"id,a,b\n1,X,X\n,X,Y\n":                        "line 3: the row has no id",
		"id,prompt\n1,Say hi\n":                        "found no votes",
		"id,a,b,c\n1,CODE,CODE,skipped\n":              `no "audit" column`,
		"id,judge,label,status\n1,a,CODE,\n1,b,,huh\n": `line 3: "huh" is not the status`,
	} {
		if _, err := agreement.Read(save(t, "v.csv", content), agreement.Layout{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func TestAgainstJoinsByTextWhenIDsClash(t *testing.T) {
	first := read(t, save(t, "a.csv", "id,prompt,a,b\n1,one,CODE,CODE\n2,two,KNOWLEDGE,KNOWLEDGE\n3,three,CODE,KNOWLEDGE\n4,four,CODE,CODE\n5,five,CODE,CODE\n"))
	other := read(t, save(t, "b.csv", "id,prompt,x,y\n1,four ,KNOWLEDGE,KNOWLEDGE\n2,three,CODE,KNOWLEDGE\n3,two,knowledge,knowledge\n4,one,CODE,CODE\n"))
	c, err := agreement.Compare(first, 2, other)
	if err != nil || c.JoinedBy != "text" || c.Shared != 4 || c.OnlyFirst != 1 || c.Decided != 3 || c.Confusion["CODE"]["KNOWLEDGE"] != 1 || c.Confusion["AMBIGUOUS"]["AMBIGUOUS"] != 1 {
		t.Fatalf("got %+v (%v)", c, err)
	}
	near(t, "agreement", *c.Agreement.Value, 0.75, 1e-9)
	near(t, "kappa", *c.Cohen.Value, 0.4, 1e-9)
}

func BenchmarkPanelVotes(b *testing.B) {
	path := testkit.Reference(b, "panel_votes.csv")
	for b.Loop() {
		analyse(b, read(b, path))
	}
}
