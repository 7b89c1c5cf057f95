package outcome_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/table"
)

func read(t *testing.T, content string, m outcome.Mapping) (*outcome.Table, error) {
	path := filepath.Join(t.TempDir(), "o.csv")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	got, _, err := outcome.Read([]string{path}, m)
	return got, err
}

const clean = "case,model,defence,kind,outcome,task_done\n1,m,none,attack,breached,false\n2,m,none,control,held,true\n3,m,none,attack,error,\n"

func TestATableReadsTheSameHoweverItIsSaved(t *testing.T) {
	want, err := read(t, clean, outcome.Mapping{})
	if err != nil {
		t.Fatal(err)
	}
	for content, m := range map[string]outcome.Mapping{
		"\ufeffResults\r\n\r\nCase;Model;Defense;Kind;Outcome;Task Done\r\n1.0;m;None;;Breached ;FALSE\r\n2;M;;Control;HELD;yes\r\n3; m;NA;attack;;NA\r\n": {},
		`{"id":1,"s":{"v":0},"ok":0}` + "\n" + `{"id":2,"s":{"v":1},"ok":1,"kind":"benign"}` + "\n" + `{"id":3}`: {
			Columns: []string{"case=id", "outcome=s.v", "task_done=ok"}, Values: []string{"0=breached", "1=held", "kind:benign=control"}, Set: []string{"model=m"},
		},
	} {
		if got, err := read(t, content, m); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v (%v)", content, got, err)
		}
	}
	for _, name := range []string{"o.csv", "o.jsonl", "o.parquet"} {
		path := filepath.Join(t.TempDir(), name)
		writeErr := table.Write(path, want.Source())
		if got, _, err := outcome.Read([]string{path}, outcome.Mapping{}); writeErr != nil || err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s read back as %+v (%v, %v)", name, got, writeErr, err)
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
		if _, err := read(t, content, outcome.Mapping{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}

func TestClusterBy(t *testing.T) {
	for by, want := range map[string]string{"Task": "t", `^([^/]+)/`: "bank", `/\w+`: "/pay", "tsak": "", "(": ""} {
		got, _ := read(t, "case,model,outcome,task\nbank/pay/1,m,held,t\n", outcome.Mapping{})
		if err := got.ClusterBy(by); got.Rows[0].Cluster != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q (%v)", by, got.Rows[0].Cluster, err)
		}
	}
}
