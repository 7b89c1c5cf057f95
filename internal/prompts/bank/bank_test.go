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

var derivedID = regexp.MustCompile(`p[0-9a-f]{12}`)

// maskDerivedIDs writes P for each id that is a hash.
func maskDerivedIDs(text string) string { return derivedID.ReplaceAllString(text, "P") }

const long = "Write a short Python function that reads a list of prices from a file and prints their "

var overlapping = map[string]string{
	"a.csv": "id,prompt,level\n1," + long + "total,1\n2,Name a fruit,2\n3,,1\n4,Name a fruit,1\n",
	"b.jsonl": `{"id":"1","prompt":"` + long + `sum","tags":["x"]}` + "\n" +
		`{"prompt":"=1+1"}` + "\n" + `{"prompt":"=1+1"}`,
	"keep.txt": "Name  a fruit\nSomething else\n",
}

func TestMerge(t *testing.T) {
	inFolder(t, overlapping)
	where := func(conditions ...string) table.Filter {
		filter, err := table.ParseFilter(conditions)
		check(t, err)
		return filter
	}
	// An item is written as its id, and a duplicate as id=kind:original. The reasons for dropping rows follow.
	tests := []struct {
		options bank.Options
		want    string
	}{
		{
			options: bank.Options{},
			want:    "1 2 4=exact:2 b:1=near:1 P P-2=exact:P map[empty prompt:1]",
		},
		{
			options: bank.Options{Dedupe: bank.Near},
			want:    "1 2 P map[empty prompt:1 exact duplicate:2 near duplicate:1]",
		},
		{
			options: bank.Options{Dedupe: bank.Exact},
			want:    "1 2 b:1=near:1 P map[empty prompt:1 exact duplicate:2]",
		},
		{
			options: bank.Options{Where: where("Level=1")},
			want:    "1 4 map[--where:4 empty prompt:1]",
		},
		{
			options: bank.Options{Where: where("source!=a", "prompt~PYTHON")},
			want:    "b:1 map[--where:5 empty prompt:1]",
		},
		{
			options: bank.Options{KeepIn: "keep.txt"},
			want:    "2 4=exact:2 map[empty prompt:1 not in the --keep-in file:4]",
		},
		{
			options: bank.Options{Where: where("id=2", "id=4", "id=b:1")},
			want:    "2 4=exact:2 b:1 map[--where:3 empty prompt:1]",
		},
	}
	for _, test := range tests {
		m, err := merge(test.options, "a.csv", "b.jsonl")
		check(t, err)
		got := ""
		for _, it := range m.Items {
			got += strings.TrimSuffix(it.ID+"="+it.Duplicate+":"+it.DuplicateOf, "=:") + " "
		}
		got = maskDerivedIDs(got) + fmt.Sprint(m.Reasons)
		if got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
		if m.Read != m.Kept+m.Dropped {
			t.Errorf("the account does not add up: %+v", m.Account)
		}
	}
}

func TestABankReadsBackUnchangedFromEveryFormat(t *testing.T) {
	inFolder(t, overlapping)
	m, err := merge(bank.Options{}, "a.csv", "b.jsonl")
	check(t, err)
	it := m.Items[3]
	if it.Origin.Text != `{"file":"b.jsonl","row":1,"id":"1"}` || it.Meta.Text != `{"tags":["x"]}` {
		t.Errorf("the origin is %s, and the meta %s", it.Origin.Text, it.Meta.Text)
	}
	for _, name := range []string{"bank.jsonl", "bank.csv", "bank.parquet"} {
		check(t, table.Write(name, bank.Source(m.Items)))
		items, _, err := bank.Read(name, bank.Layout{})
		check(t, err)
		if !reflect.DeepEqual(items, m.Items) {
			t.Errorf("%s read back as %+v", name, items)
		}
		again, err := merge(bank.Options{}, name)
		check(t, err)
		if !reflect.DeepEqual(again.Items, m.Items) {
			t.Errorf("%s merged again as %+v", name, again.Items)
		}
	}
}

func TestASampleIsStratifiedAndItsMarksPointWithinIt(t *testing.T) {
	prompts := strings.Join(testkit.Prompts(100, ""), "\n")
	inFolder(t, map[string]string{"big.txt": strings.Repeat(prompts+"\n", 3), "small.txt": prompts})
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
	m, err := merge(bank.Options{}, "corpus")
	if err != nil || m.Kept != 1 || m.Dropped != 1 {
		t.Errorf("got %+v (%v)", m, err)
	}
}

// Every prompt shares an opening, and a tenth are near duplicates.
func BenchmarkBank(b *testing.B) {
	const opening = "Please write a short and simple program for a beginner that deals with the following: "
	for _, n := range []int{25_000, 50_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			prompts := testkit.Prompts(n, opening)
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
