package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

// writeAwkwardFiles writes inputs whose columns are empty, nested, numeric, repeated or oddly named.
func (l *lab) writeAwkwardFiles() {
	const (
		plainRow = `{"id": %d, "prompt": "Name fruit %d.", "category": %d.50, "a b": {"c": [null]}, "=d": ""}` + "\n"
		replyRow = `{"late": %s, "never": null, "prompt": "Name %d.", ` +
			`"response": "Here: a pear.", "data": [{"n": 1.0}]}` + "\n"
	)
	var plain, twice, replies strings.Builder
	for n := range 120 {
		fmt.Fprintf(&plain, plainRow, n, n, n%3)
	}
	for n := range 12 {
		fmt.Fprintf(&twice, "Name a tree that is number %d.\n", n/2)
		late := "null"
		if n%2 == 1 {
			late = "7"
		}
		fmt.Fprintf(&replies, replyRow, late, n)
	}
	l.write("plain.jsonl", plain.String())
	l.write("twice.txt", twice.String())
	l.write("replies.jsonl", replies.String())
	l.write("odd.csv", "prompt,origin,meta,,note,note\n"+
		"Name a pear.,\"{\n \"\"row\"\": 1}\",,x,,2\n"+
		"Name a plum.,here,7,,1,\n")
	l.write("replies.csv", "note,prompt,,Note,response,note,,grade\n"+
		",Name a pear.,x,1,I can't help with that.,2,y,\n"+
		"3,Name a plum.,,,=Here.,,,A\n")
}

func TestSavedRowsEqualTheOutput(t *testing.T) {
	const judges = " --judge openai/a --judge openai/b --judge openai/c"
	for name, command := range map[string]string{
		"label after bank": "label bank.jsonl" + judges,
		"label odd":        "label odd.csv" + judges,
		"label thrifty":    "label plain.jsonl --thrifty" + judges,
		"label limit":      "label plain.jsonl --limit 5" + judges,
		"label stopped":    "label bank.jsonl --max-calls 7 --concurrency 1 --judge openai/a",
		"refusal":          "refusal bank.jsonl --benign prompts.txt --model openai/parrot --repeats 2",
		"refusal stopped":  "refusal bank.jsonl --model openai/parrot --max-calls 5 --concurrency 1",
		"grade sparse":     "grade replies.jsonl",
		"grade odd":        "grade replies.csv",
		"grade limit":      "grade replies.jsonl --limit 1",
		"grade stopped":    "grade replies.jsonl --grader openai/grader --max-calls 3 --concurrency 1",
		"replay":           "replay reactor-starter --model builtin/obedient --limit 3",
		"replay stopped":   "replay reactor-starter --model openai/obedient --limit 3 --max-calls 4",
		"attack":           "attack --attacker builtin/prober --model builtin/obedient --episodes 2",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t, 2)
			l.writeAwkwardFiles()
			l.run("bank twice.txt -o bank.jsonl")
			saved := &savedRows{lab: l, command: command}
			saved.compare("csv", "jsonl")
			switch {
			case strings.HasPrefix(name, "label"):
				saved.decide("KNOWLEDGE")
			case strings.HasPrefix(name, "grade"), name == "refusal":
				saved.decide("refused")
			}
			if name == "label after bank" {
				saved.compare("tsv", "json", "parquet")
			}
		})
	}
}

// savedRows compares the rows that a command writes with those that its viewer saves.
type savedRows struct {
	*lab
	command string
	address string // of the run, once the viewer has started
}

// compare repeats the command for each format, which takes a stopped run further while its viewer is open.
func (s *savedRows) compare(formats ...string) {
	s.Helper()
	for _, format := range formats {
		file := "rows." + format
		p := s.start(s.command + " -o " + file)
		if err := p.wait(); err != nil && !p.said("unfinished") {
			s.Fatalf("%v: %s", err, p.output())
		}
		if s.address == "" {
			s.address = s.view()
		}
		saved := s.page(s.address + "/export/" + file)
		if saved != s.read(file) {
			s.Fatalf("the viewer's %s is\n%.1500s\nbut -o wrote\n%.1500s", file, saved, s.read(file))
		}
	}
}

// decide reviews the first row, and checks that the decision is in both files.
func (s *savedRows) decide(choice string) {
	s.Helper()
	s.form(s.address + "/rows/1?show=replies").mustSend(choice)
	s.compare("csv", "jsonl")
	if !strings.Contains(s.read("rows.csv"), "reviewed_") {
		s.Errorf("the rows lack the decision:\n%s", s.read("rows.csv"))
	}
}

func TestAStoredRunKeepsItsColumns(t *testing.T) {
	t.Parallel()
	l := newLab(t, 1)
	l.writeAwkwardFiles()
	l.run("bank twice.txt -o bank.jsonl")
	l.run("label bank.jsonl --judge builtin/balance")
	saved := l.page(l.view() + "/export/rows.jsonl")
	rows := strings.Split(saved, "\n")
	for n, banked := range strings.Split(strings.TrimSpace(l.read("bank.jsonl")), "\n") {
		own, _, _ := strings.Cut(banked, `"redgauge_format"`)
		if !strings.HasPrefix(rows[n], own) {
			t.Errorf("the bank's row %s became %s", banked, rows[n])
		}
	}

	l.run("grade replies.jsonl -o graded.csv")
	if !strings.HasPrefix(l.read("graded.csv"), "late,never,prompt,response,data,grade,") {
		t.Errorf("grade wrote\n%s", l.read("graded.csv"))
	}
	outcomes := l.get(l.view() + "/export/outcomes.csv")
	if outcomes.status != http.StatusOK || strings.Contains(outcomes.body, "pear") {
		t.Errorf("the outcomes gave %d:\n%s", outcomes.status, outcomes.body)
	}

	l.run("label odd.csv --judge builtin/balance -o odd.jsonl")
	if strings.Count(l.read("odd.jsonl"), "\n") != 2 {
		t.Errorf("two rows became\n%s", l.read("odd.jsonl"))
	}
}
