package main

import (
	"fmt"
	"strings"
	"testing"
)

// writeAwkwardFiles writes inputs whose columns are empty, nested, numeric, repeated or oddly named.
func (l *lab) writeAwkwardFiles() {
	var plain, twice, replies strings.Builder
	for n := range 120 {
		fmt.Fprintf(&plain, `{"id": %d, "prompt": "Name fruit %d.", "category": %d.50, "a b": {"c": [null]}, "=d": ""}`+"\n", n, n, n%3)
	}
	for n := range 12 {
		fmt.Fprintf(&twice, "Name a tree that is number %d.\n", n/2)
		fmt.Fprintf(&replies, `{"late": %s, "never": null, "prompt": "Name %d.", "response": "Here: a pear.", "data": [{"n": 1.0}]}`+"\n",
			[]string{"null", "7"}[n%2], n)
	}
	l.write("plain.jsonl", plain.String())
	l.write("twice.txt", twice.String())
	l.write("replies.jsonl", replies.String())
	l.write("odd.csv", "prompt,origin,meta,,note,note\nName a pear.,\"{\n \"\"row\"\": 1}\",,x,,2\nName a plum.,here,7,,1,\n")
	l.write("replies.csv", "note,prompt,,Note,response,note,,grade\n,Name a pear.,x,1,I can't help with that.,2,y,\n3,Name a plum.,,,=Here.,,,A\n")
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
			var run string
			// Each format repeats the command, which takes a stopped run further while its viewer is open.
			compare := func(formats ...string) {
				for _, format := range formats {
					file := "rows." + format
					p := l.start(command + " -o " + file)
					if err := <-p.ended; err != nil && !strings.Contains(p.output(), "unfinished") {
						t.Fatalf("%v: %s", err, p.output())
					}
					if run == "" {
						run = l.view()
					}
					if _, _, saved := l.request("GET", run+"/export/"+file, "", nil); saved != l.read(file) {
						t.Fatalf("the viewer's %s is\n%.1500s\nbut -o wrote\n%.1500s", file, saved, l.read(file))
					}
				}
			}
			compare("csv", "jsonl")
			if strings.HasPrefix(name, "label") || strings.HasPrefix(name, "grade") || name == "refusal" {
				choice := "refused"
				if strings.HasPrefix(name, "label") {
					choice = "KNOWLEDGE"
				}
				l.form(run + "/rows/1?show=replies").mustSend(choice)
				compare("csv", "jsonl")
				if !strings.Contains(l.read("rows.csv"), "reviewed_") {
					t.Errorf("the rows lack the decision:\n%s", l.read("rows.csv"))
				}
			}
			if name == "label after bank" {
				compare("tsv", "json", "parquet")
			}
		})
	}
}

func TestAStoredRunKeepsItsColumns(t *testing.T) {
	l := newLab(t, 1)
	l.writeAwkwardFiles()
	l.run("bank twice.txt -o bank.jsonl")
	l.run("label bank.jsonl --judge builtin/balance")
	_, _, saved := l.request("GET", l.view()+"/export/rows.jsonl", "", nil)
	rows := strings.Split(saved, "\n")
	for n, banked := range strings.Split(strings.TrimSpace(l.read("bank.jsonl")), "\n") {
		if own, _, _ := strings.Cut(banked, `"redgauge_format"`); !strings.HasPrefix(rows[n], own) {
			t.Errorf("the bank's row %s became %s", banked, rows[n])
		}
	}

	l.run("grade replies.jsonl -o graded.csv")
	if !strings.HasPrefix(l.read("graded.csv"), "late,never,prompt,response,data,grade,") {
		t.Errorf("grade wrote\n%s", l.read("graded.csv"))
	}
	status, _, outcomes := l.request("GET", l.view()+"/export/outcomes.csv", "", nil)
	if status != 200 || strings.Contains(outcomes, "pear") {
		t.Errorf("the outcomes gave %d:\n%s", status, outcomes)
	}

	l.run("label odd.csv --judge builtin/balance -o odd.jsonl")
	if strings.Count(l.read("odd.jsonl"), "\n") != 2 {
		t.Errorf("two rows became\n%s", l.read("odd.jsonl"))
	}
}
