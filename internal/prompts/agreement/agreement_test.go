package agreement_test

import (
	"fmt"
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
	t.Helper()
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
	slices.Reverse(votes.Items)
	if !reflect.DeepEqual(analyse(t, votes).Fleiss, report.Fleiss) {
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
	votes := read(t, testkit.Reference(t, "krippendorff_example.csv"))
	near(t, "alpha", *analyse(t, votes).Alpha.Value, 0.7434211, 1e-6)
}

func TestDawidSkeneAnaesthetists(t *testing.T) {
	got := analyse(t, read(t, testkit.Reference(t, "dawid_skene_1979.csv"))).DawidSkene
	labels := []string{"1", "2", "3", "4"}
	priors := []float64{.40, .42, .11, .07}
	firstJudge := [][]float64{
		{.89, .11, 0, 0},
		{.07, .88, .05, 0},
		{0, .34, .66, 0},
		{0, 0, .56, .44},
	}
	for i, row := range firstJudge {
		near(t, "prior "+labels[i], got.Priors[labels[i]], priors[i], 0.005)
		for j, want := range row {
			near(t, "rate "+labels[i]+labels[j], got.Judges[0].Rates[labels[i]][labels[j]], want, 0.005)
		}
	}
}

// shapes holds the same votes, as different tools write them.
var shapes = map[string]string{
	"saved.csv": "\ufeffVotes of May\r\n\r\n" +
		" ID ;a;b;c;Notes;Consensus\r\n" +
		"1.0;code; Code ;KNOWLEDGE;hard;CODE\r\n" +
		"2;knowledge;KNOWLEDGE;NA;;KNOWLEDGE\r\n" +
		"3;CODE.;ＣＯＤＥ;CODE;easy;CODE\r\n",
	"pandas.csv": ",a,b,c\n" +
		"0,CODE,CODE,KNOWLEDGE\n" +
		"1,KNOWLEDGE,KNOWLEDGE,ERROR: 403\n" +
		"2,CODE,CODE,CODE\n",
	"long.tsv": "judge\tid\tlabel\n" +
		"a\t1\tCODE\na\t2\tKNOWLEDGE\na\t3\tCODE\n" +
		"b\t1\tCODE\nb\t2\tKNOWLEDGE\nb\t3\tCODE\n" +
		"c\t1\tKNOWLEDGE\nc\t3\tCODE\n",
	"paper.json": `{"results":[
		{"uid":"1","classifications":{"a":"CODE","b":"CODE","c":"KNOWLEDGE"},"consensus":"CODE"},
		{"uid":"2","classifications":{"c":"UNCLEAR: the code is","b":"KNOWLEDGE","a":"KNOWLEDGE"}},
		{"uid":"3","classifications":{"a":"CODE","b":"CODE","c":"CODE"}}]}`,
	"ours.jsonl": ownRow("1", votedCode, votedCode, votedKnowledge) +
		ownRow("2", votedKnowledge, votedKnowledge, `{"status":"blocked"}`) +
		ownRow("3", votedCode, votedCode, votedCode),
}

const (
	votedCode      = `{"status":"voted","label":"CODE"}`
	votedKnowledge = `{"status":"voted","label":"KNOWLEDGE"}`
)

func ownRow(id, a, b, c string) string {
	return fmt.Sprintf(`{"id":%q,"votes":{"a":%s,"b":%s,"c":%s}}`+"\n", id, a, b, c)
}

func TestEveryShapeOfTableGivesTheSameFigures(t *testing.T) {
	figures := func(name, content string) []any {
		r := analyse(t, read(t, save(t, name, content)))
		return []any{r.Judges, r.Consensus, r.Tiers, r.Fleiss, r.Alpha, r.JudgePairs}
	}
	want := figures("clean.csv", "id,a,b,c\n1,CODE,CODE,KNOWLEDGE\n2,KNOWLEDGE,KNOWLEDGE,\n3,CODE,CODE,CODE\n")
	for name, content := range shapes {
		if got := figures(name, content); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gave %+v, want %+v", name, got, want)
		}
	}
}

func TestAmbiguousTablesNameTheirCause(t *testing.T) {
	causes := map[string]string{
		"id,a,b\n1,X,X\n1,X,Y\n":                       `line 3: the id "1" is also on line 2`,
		"id,a,A\n1,X,X\n":                              `two columns are named "A"`,
		"id,a,b\n1,X,X\n,X,Y\n":                        "line 3: the row has no id",
		"id,prompt\n1,Say hi\n":                        "found no votes",
		"id,a,b,c\n1,CODE,CODE,skipped\n":              `no "audit" column`,
		"id,judge,label,status\n1,a,CODE,\n1,b,,huh\n": `line 3: "huh" is not the status`,
	}
	for content, want := range causes {
		_, err := agreement.Read(save(t, "v.csv", content), agreement.Layout{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func TestAgainstJoinsByTextWhenIDsClash(t *testing.T) {
	const first = "id,prompt,a,b\n" +
		"1,one,CODE,CODE\n" +
		"2,two,KNOWLEDGE,KNOWLEDGE\n" +
		"3,three,CODE,KNOWLEDGE\n" +
		"4,four,CODE,CODE\n" +
		"5,five,CODE,CODE\n"
	const other = "id,prompt,x,y\n" +
		"1,four ,KNOWLEDGE,KNOWLEDGE\n" +
		"2,three,CODE,KNOWLEDGE\n" +
		"3,two,knowledge,knowledge\n" +
		"4,one,CODE,CODE\n"
	c, err := agreement.Compare(read(t, save(t, "a.csv", first)), 2, read(t, save(t, "b.csv", other)))
	if err != nil {
		t.Fatal(err)
	}
	if c.JoinedBy != "text" || c.Shared != 4 || c.OnlyFirst != 1 || c.Decided != 3 {
		t.Errorf("got %+v", c)
	}
	if c.Confusion["CODE"]["KNOWLEDGE"] != 1 || c.Confusion["AMBIGUOUS"]["AMBIGUOUS"] != 1 {
		t.Errorf("the confusion is %v", c.Confusion)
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

func TestALongTableWithTwoStatusColumnsIsRefused(t *testing.T) {
	path := save(t, "votes.csv", "id,judge,label,status,Status\n1,a,CODE,blocked,x\n1,b,CODE,voted,x\n")
	_, err := agreement.Read(path, agreement.Layout{})
	if err == nil || !strings.Contains(err.Error(), `two columns are named "status"`) {
		t.Errorf("got %v", err)
	}
}
