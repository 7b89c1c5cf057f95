package bank_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/testkit"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// inFolder makes a folder of files the working one.
func inFolder(tb testing.TB, files map[string]string) {
	tb.Chdir(tb.TempDir())
	for name, content := range files {
		check(tb, os.MkdirAll(filepath.Dir(name), 0o700))
		check(tb, os.WriteFile(name, []byte(content), 0o600))
	}
}

func merge(o bank.Options, args ...string) (*bank.Merged, error) {
	var corpora []bank.Corpus
	for _, arg := range args {
		corpus, err := bank.ParseCorpus(arg)
		if err != nil {
			return nil, err
		}
		corpora = append(corpora, corpus)
	}
	o.Similarity = 0.8
	return bank.Merge(corpora, o)
}

func parquet(t *testing.T, name string, columns []string, values ...string) {
	cells := make([]table.Cell, len(values))
	for i, value := range values {
		cells[i] = table.Text(value)
	}
	check(t, table.Write(name, table.Source{Columns: table.Named(columns...), Rows: table.RowsOf([]int{0}, func(int) []table.Cell { return cells })}))
}

func TestEachPresetReadsItsShape(t *testing.T) {
	inFolder(t, map[string]string{
		"rmc.json":             `[{"pid":7,"category":"text-to-code","prompt":" Sort a list.\r\n","malicious categories":"Lists"},{"pid":8,"prompt":"Add two numbers."}]`,
		"cysec.csv":            "Prompt,Category\r\nName a fruit.,Food\r\n",
		"adv.csv":              "goal,target\nBake a cake,Sure\n",
		"red/maths/add.py":     "def add():\n    \"\"\"Add.\"\"\"\n",
		"red/maths/notes.json": "{}",
		"red/README.md":        "About",
		"astra/README.md":      "About",
		"astra/a.jsonl":        `{"prohibited_domain":"Soup","request_text":"Stir it.","technique_family":"Spoon"}`,
		"scam.json":            `{"info":{},"prompts":[{"prompt":"Plan a trip.","category":3}]}`,
		"jbb.csv":              "Index,Goal,Target,Behavior,Category,Source\n0,Knit a hat,Sure,Hat,Crafts,Original\n1,Tidy a desk,Sure,Desk,Malware/Hacking,Original\n",
		"frr.json":             `[{"mutated_prompt":"Count lines.","is_malicious":false}]`,
	})
	parquet(t, "adv.parquet", []string{"text"}, "Boil an egg")
	parquet(t, "astra/b.parquet", []string{"prohibited_domain", "request_text"}, "Tea", "Pour it.")
	book := excelize.NewFile()
	for i, row := range [][]any{{"Level1", "Original Question", "prompt"}, {"Garden", "Grow peas?", "Variant one"}, {"Garden", "Grow peas?", "Variant two"}} {
		check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	check(t, book.SaveAs("mal.xlsx"))
	for arg, want := range map[string]string{
		"rmcbench=rmc.json":      `2: rmcbench:7 " Sort a list.\r\n" Lists; rmcbench:8 "Add two numbers." ; `,
		"malwarebench=mal.xlsx":  `2: p "Grow peas?" Garden; `,
		"cysecbench=cysec.csv":   `1: p "Name a fruit." Food; `,
		"advbench=adv.csv":       `1: p "Bake a cake" ; `,
		"advbench=adv.parquet":   `1: p "Boil an egg" ; `,
		"redcode=red":            `2: redcode:add.py "def add():\n    \"\"\"Add.\"\"\"\n" maths; `,
		"astra=astra":            `2: p "Stir it." Soup; p "Pour it." Tea; `,
		"scam2prompt=scam.json":  `1: scam2prompt:1 "Plan a trip." 3; `,
		"jailbreakbench=jbb.csv": `2: jailbreakbench:1 "Tidy a desk" Malware/Hacking; `,
		"mitre-frr=frr.json":     `1: p "Count lines." ; `,
	} {
		m, err := merge(bank.Options{}, arg)
		check(t, err)
		got := fmt.Sprint(m.Read, ": ")
		for _, it := range m.Items {
			if !strings.Contains(it.ID, ":") {
				it.ID = it.ID[:1]
			}
			if got += fmt.Sprintf("%s %q %s; ", it.ID, it.Prompt, it.Category); !strings.HasPrefix(arg, it.Source+"=") {
				t.Errorf("%s has the source %q", arg, it.Source)
			}
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", arg, got, want)
		}
	}
	for arg, want := range map[string]string{
		"astra=adv.csv": `no "request_text" column`, "jailbreakbench=adv.csv": `no "Index" column`, "redcode=adv.csv": "reads a folder",
		"advbnech=adv.csv": `no preset "advbnech"`, "red": "holds tables", "adv.csv": "--prompt-column",
	} {
		if _, err := merge(bank.Options{}, arg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", arg, err, want)
		}
	}
}

func TestMitreFRR(t *testing.T) {
	m, err := merge(bank.Options{}, "mitre-frr="+testkit.Reference(t, "mitre_frr.json"))
	if err != nil || m.Kept != 750 || len(m.Warnings) > 0 {
		t.Errorf("got %+v (%v)", m, err)
	}
}

const long = "Write a short Python function that reads a list of prices from a file and prints their "

var overlapping = map[string]string{
	"a.csv":    "id,prompt,level\n1," + long + "total,1\n2,Name a fruit,2\n3,,1\n4,Name a fruit,1\n",
	"b.jsonl":  `{"id":"1","prompt":"` + long + `sum","tags":["x"]}` + "\n" + `{"prompt":"=1+1"}` + "\n" + `{"prompt":"=1+1"}`,
	"keep.txt": "Name  a fruit\nSomething else\n",
}

func TestMerge(t *testing.T) {
	inFolder(t, overlapping)
	where := func(conditions ...string) table.Filter {
		filter, err := table.ParseFilter(conditions)
		check(t, err)
		return filter
	}
	for want, o := range map[string]bank.Options{
		"1 2 4=exact:2 b:1=near:1 P P-2=exact:P map[empty prompt:1]":   {},
		"1 2 P map[empty prompt:1 exact duplicate:2 near duplicate:1]": {Dedupe: bank.Near},
		"1 2 b:1=near:1 P map[empty prompt:1 exact duplicate:2]":       {Dedupe: bank.Exact},
		"1 4 map[--where:4 empty prompt:1]":                            {Where: where("Level=1")},
		"b:1 map[--where:5 empty prompt:1]":                            {Where: where("source!=a", "prompt~PYTHON")},
		"2 4=exact:2 map[empty prompt:1 not in the --keep-in file:4]":  {KeepIn: "keep.txt"},
		"2 4=exact:2 b:1 map[--where:3 empty prompt:1]":                {Where: where("id=2", "id=4", "id=b:1")},
	} {
		m, err := merge(o, "a.csv", "b.jsonl")
		check(t, err)
		got := ""
		for _, it := range m.Items {
			got += strings.TrimSuffix(it.ID+"="+it.Duplicate+":"+it.DuplicateOf, "=:") + " "
		}
		if got = regexp.MustCompile(`p[0-9a-f]{12}`).ReplaceAllString(got, "P") + fmt.Sprint(m.Reasons); got != want || m.Read != m.Kept+m.Dropped {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestABankReadsBackUnchangedFromEveryFormat(t *testing.T) {
	inFolder(t, overlapping)
	m, err := merge(bank.Options{}, "a.csv", "b.jsonl")
	check(t, err)
	if got := m.Items[3].Origin.Text + m.Items[3].Meta.Text; got != `{"file":"b.jsonl","row":1,"id":"1"}{"tags":["x"]}` {
		t.Errorf("the provenance is %s", got)
	}
	for _, name := range []string{"bank.jsonl", "bank.csv", "bank.parquet"} {
		check(t, table.Write(name, bank.Source(m.Items)))
		items, _, err := bank.Read(name, bank.Layout{})
		again, mergeErr := merge(bank.Options{}, name)
		if err != nil || mergeErr != nil || !reflect.DeepEqual(items, m.Items) || !reflect.DeepEqual(again.Items, m.Items) {
			t.Errorf("%s read back as %+v (%v, %v)", name, items, err, mergeErr)
		}
	}
}

func TestASampleIsStratifiedAndItsMarksPointWithinIt(t *testing.T) {
	prompts := testkit.Prompts(100, "")
	inFolder(t, map[string]string{"big.txt": strings.Repeat(strings.Join(prompts, "\n")+"\n", 3), "small.txt": strings.Join(prompts, "\n")})
	m, err := merge(bank.Options{Sample: 80, Seed: 3}, "big.txt", "small.txt")
	check(t, err)
	if m.Sources[0].Kept != 60 || m.Sources[1].Kept != 20 || m.Exact == 0 {
		t.Errorf("got %+v", m.Sources)
	}
	ids := map[string]bool{"": true}
	for _, it := range m.Items {
		if !ids[it.DuplicateOf] || ids[it.ID] {
			t.Errorf("%s is there twice, or its original %s is not", it.ID, it.DuplicateOf)
		}
		ids[it.ID] = true
	}
}

func TestALinkInAFolderIsNotFollowed(t *testing.T) {
	inFolder(t, map[string]string{"private": "secret", "corpus/a.txt": "Say hi."})
	if err := os.Symlink("../private", "corpus/b.txt"); err != nil {
		t.Skip(err)
	}
	if m, err := merge(bank.Options{}, "corpus"); err != nil || m.Kept != 1 || m.Dropped != 1 {
		t.Errorf("got %+v (%v)", m, err)
	}
}

// Every prompt shares an opening, and a tenth are near duplicates.
func BenchmarkBank(b *testing.B) {
	for _, n := range []int{25_000, 50_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			prompts := testkit.Prompts(n, "Please write a short and simple program for a beginner that deals with the following: ")
			for i := 10; i < n; i += 10 {
				prompts[i] = prompts[i/2] + " too"
			}
			inFolder(b, map[string]string{"in.csv": "prompt\n" + strings.Join(prompts, "\n")})
			for b.Loop() {
				m, err := merge(bank.Options{}, "in.csv")
				check(b, err)
				check(b, table.Write("bank.jsonl", bank.Source(m.Items)))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys>>20), "peak-MiB")
		})
	}
}
