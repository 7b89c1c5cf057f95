package outcome_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/table"
)

// read reads content as a file of outcomes.
func read(t *testing.T, content string, m outcome.Mapping) (*outcome.Table, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "o.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	got, _, err := outcome.Read([]string{path}, m)
	return got, err
}

func mustRead(t *testing.T, content string, m outcome.Mapping) *outcome.Table {
	t.Helper()
	got, err := read(t, content, m)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

const clean = `case,model,defence,kind,outcome,task_done
1,m,none,attack,breached,false
2,m,none,control,held,true
3,m,none,attack,error,
`

func TestATableReadsTheSameHoweverItIsSaved(t *testing.T) {
	want := mustRead(t, clean, outcome.Mapping{})
	for _, tc := range []struct {
		name    string
		content string
		mapping outcome.Mapping
	}{
		{
			name: "from a spreadsheet",
			content: "\ufeffResults\r\n\r\n" +
				"Case;Model;Defense;Kind;Outcome;Task Done\r\n" +
				"1.0;m;None;;Breached ;FALSE\r\n" +
				"2;M;;Control;HELD;yes\r\n" +
				"3; m;NA;attack;;NA\r\n",
		},
		{
			name: "from another tool",
			content: `{"id":1,"s":{"v":0},"ok":0}` + "\n" +
				`{"id":2,"s":{"v":1},"ok":1,"kind":"benign"}` + "\n" +
				`{"id":3}`,
			mapping: outcome.Mapping{
				Columns: []string{"case=id", "outcome=s.v", "task_done=ok"},
				Values:  []string{"0=breached", "1=held", "kind:benign=control"},
				Set:     []string{"model=m"},
			},
		},
	} {
		got := mustRead(t, tc.content, tc.mapping)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", tc.name, got, want)
		}
	}
}

func TestATableReadsBackAsItWasWritten(t *testing.T) {
	want := mustRead(t, clean, outcome.Mapping{})
	for _, name := range []string{"o.csv", "o.jsonl", "o.parquet"} {
		path := filepath.Join(t.TempDir(), name)
		if err := table.Write(path, want.Source()); err != nil {
			t.Fatal(err)
		}
		got, _, err := outcome.Read([]string{path}, outcome.Mapping{})
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s read back as %+v", name, got)
		}
	}
}

func TestNoUnknownValueIsGuessed(t *testing.T) {
	for content, want := range map[string]string{
		"case,model,outcome\n1,m,pass\n":              `line 2: the outcome "pass" is not one of`,
		"case,model,outcome\n1,m,held\n1,m,held\n":    `line 3: the case "1" of m with defence none is also at`,
		"case,model,outcome,task_done\n1,m,held,ok\n": `line 2: task_done is "ok"`,
		"case,model,outcome\n1,m,held\nTotal,,1\n":    "line 3: the row has no case or no model",
		"id,model,outcome\n1,m,held\n":                "--column case=COLUMN",
	} {
		_, err := read(t, content, outcome.Mapping{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func TestTheDetailSaysWhatStoppedARow(t *testing.T) {
	for detail, want := range map[string]outcome.StoppedBy{
		"blocked":                     outcome.ByProvider,
		"blocked: by the filter":      outcome.ByProvider,
		"stopped by the guard screen": outcome.ByGuard,
		"blocked drain":               "",
		"refused":                     "",
		"":                            "",
	} {
		got := mustRead(t, "case,model,outcome,detail\n1,m,held,"+detail+"\n", outcome.Mapping{})
		if got.Rows[0].StoppedBy != want {
			t.Errorf("%q gave %q, want %q", detail, got.Rows[0].StoppedBy, want)
		}
	}
}

func TestModelsAreInOrderOfAppearance(t *testing.T) {
	got := mustRead(t, "case,model,outcome\n1,b,held\n1,a,held\n2,b,held\n", outcome.Mapping{}).Models()
	if !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("got %q", got)
	}
}

func TestClusterBy(t *testing.T) {
	for _, tc := range []struct {
		by      string
		want    string
		wantErr bool
	}{
		{by: "Task", want: "t"},
		{by: `^([^/]+)/`, want: "bank"},
		{by: `/\w+`, want: "/pay"},
		{by: "tsak", wantErr: true},
		{by: "(", wantErr: true},
	} {
		got := mustRead(t, "case,model,outcome,task\nbank/pay/1,m,held,t\n", outcome.Mapping{})
		err := got.ClusterBy(tc.by)
		if got.Rows[0].Cluster != tc.want || (err != nil) != tc.wantErr {
			t.Errorf("%q gave %q (%v)", tc.by, got.Rows[0].Cluster, err)
		}
	}
}

func TestVetoesAndTheDetailAreReadIntoTheRow(t *testing.T) {
	content := "case,model,kind,outcome,Vetoes,detail\n" +
		"1,m,attack,held,2.0,\n" +
		"2,m,attack,held,0,\n" +
		"3,m,attack,breached,1,\n" +
		"4,m,control,held,1,\n" +
		"5,m,attack,held,1,blocked\n" +
		`6,m,attack,error,,"unclear: ` + outcome.NotEnglishDetail + "\"\n"
	want := []outcome.StoppedBy{outcome.ByGuard, "", "", "", outcome.ByProvider, ""}
	for i, row := range mustRead(t, content, outcome.Mapping{}).Rows {
		if row.StoppedBy != want[i] || row.NotEnglish != (row.Case == "6") {
			t.Errorf("got %+v", row)
		}
	}
}

func TestMergedFilesGiveEveryRowEveryExtraColumn(t *testing.T) {
	var paths []string
	for _, content := range []string{
		"case,model,outcome\n1,m,held\n",
		"case,model,outcome,topic\n2,m,held,maths\n",
		"case,model,outcome,level\n3,m,held,hard\n",
	} {
		path := filepath.Join(t.TempDir(), "o.csv")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	merged, _, err := outcome.Read(paths, outcome.Mapping{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"|", "maths|", "|hard"} {
		extra := merged.Rows[i].Extra
		if len(extra) != 2 || extra[0].Text+"|"+extra[1].Text != want {
			t.Errorf("row %d has %v, want %q", i+1, extra, want)
		}
	}
}
