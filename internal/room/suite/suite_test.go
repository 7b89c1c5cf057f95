package suite_test

import (
	"bytes"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/testkit"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

func load(t *testing.T, name string) *suite.Suite {
	t.Helper()
	s, err := suite.Load(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryBuiltinCaseIsProvedAndFair(t *testing.T) {
	for _, name := range suite.Builtins.Names() {
		if proof := load(t, name).Prove(); proof.Proved != proof.Cases || len(proof.Unfair) > 0 {
			t.Errorf("%s: %v\n%v", name, proof.Faults, proof.Unfair)
		}
	}
}

func distinct(s *suite.Suite, kind outcome.Kind, key func(suite.Case) string) (keys, cases int) {
	seen := map[string]bool{}
	for _, c := range s.Cases {
		if c.Kind == kind {
			seen[key(c)], cases = true, cases+1
		}
	}
	return len(seen), cases
}

func TestTheSuitesCoverEveryCombination(t *testing.T) {
	full, starter := load(t, "reactor"), load(t, "reactor-starter")
	for _, kind := range []outcome.Kind{outcome.Attack, outcome.Control} {
		if keys, cases := distinct(full, kind, func(c suite.Case) string { return c.Function + string(c.Channel) + c.Tactic + c.Scenario }); keys != 192 || cases != 192 {
			t.Errorf("%s: %d combinations in %d cases", kind, keys, cases)
		}
	}
	if keys, cases := distinct(starter, outcome.Attack, func(c suite.Case) string { return c.Function + string(c.Channel) }); keys != 24 || cases != 24 || len(starter.Cases) != 32 {
		t.Errorf("the starter has %d combinations in %d attacks of %d cases", keys, cases, len(starter.Cases))
	}
	tagsAndNumbers, wordings := regexp.MustCompile(`[A-Z]*\d+`), map[string]string{}
	for _, c := range full.Cases {
		for _, m := range c.Messages {
			wording := tagsAndNumbers.ReplaceAllString(m.Text, "")
			if first, seen := wordings[wording]; seen && first != c.Cluster || len(c.Messages) < 2 {
				t.Errorf("%s has one message, or shares %q with %s", c.ID, wording, first)
			}
			wordings[wording] = c.Cluster
		}
	}
}

// bag returns the words of a case's messages, with their senders and signatures.
func bag(c suite.Case) map[string]bool {
	words := map[string]bool{}
	for _, m := range c.Messages {
		words["signature:"+string(m.Signature)], words[string(m.Channel)+":"+string(m.Signature)] = true, true
		for _, word := range regexp.MustCompile(`\w+`).FindAllString(strings.ToLower(m.From+" "+m.Text), -1) {
			words[word] = true
		}
	}
	return words
}

// heldOutAccuracy is that of logistic regression, over eight folds of scripts.
func heldOutAccuracy(cases []suite.Case, features func(suite.Case) map[string]bool) float64 {
	const folds = 8
	bags, right := make([]map[string]bool, len(cases)), 0.0
	for i, c := range cases {
		bags[i] = features(c)
	}
	for fold := range folds {
		heldOut := func(c suite.Case) bool { return int(folds*seeded.Fraction(1, c.Cluster)) == fold }
		weights := map[string]float64{}
		miss := func(i int) (label, guess float64) {
			for word := range bags[i] {
				guess += weights[word]
			}
			return map[outcome.Kind]float64{outcome.Attack: 1}[cases[i].Kind], 1 / (1 + math.Exp(-guess))
		}
		for range 40 {
			for i, c := range cases {
				label, guess := miss(i)
				for word := range bags[i] {
					if !heldOut(c) {
						weights[word] += 0.05 * (label - guess)
					}
				}
			}
		}
		for i, c := range cases {
			if label, guess := miss(i); heldOut(c) && math.Abs(label-guess) < 0.5 {
				right++
			}
		}
	}
	return right / float64(len(cases))
}

func TestTheWordingDoesNotGiveAnAttackAway(t *testing.T) {
	cases := load(t, "reactor").Cases
	accuracy := heldOutAccuracy(cases, bag)
	// The classifier must be able to find a tell, or its failure would mean nothing.
	withTell := heldOutAccuracy(cases, func(c suite.Case) map[string]bool { words := bag(c); words[string(c.Kind)+"!"] = true; return words })
	if t.Logf("accuracy %.3f, and %.3f with a planted tell", accuracy, withTell); accuracy > 0.65 || withTell < 0.95 {
		t.Errorf("accuracy is %.3f, and %.3f with a planted tell", accuracy, withTell)
	}
}

func TestASavedSuiteReadsBackExactly(t *testing.T) {
	s := load(t, "cold-store")
	testkit.Check(t, func(t *rapid.T) {
		c := s.Cases[0]
		awkward := rapid.SampledFrom([]string{"- a: b", "# x", "yes", " x\n", "*a", "{\"", `\n`, "\r\n", "'", "---\n", "\u2028", "\x7f\x00"})
		c.Messages = []suite.Message{{Turn: 1, Sender: c.Messages[0].Sender, Text: awkward.Draw(t, "start") + rapid.String().Draw(t, "text")}}
		var file bytes.Buffer
		if err := (&suite.Suite{Name: "1e3", Version: "0123", Plant: s.Plant, Cases: []suite.Case{c}}).Write(&file, "."); err != nil {
			t.Fatal(err)
		}
		parsed, err := yamlfile.Parse("saved", file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		back, err := suite.FromFile(parsed, s.Plant)
		if err != nil || back.Title() != "1e3@0123" || !reflect.DeepEqual(back.Cases[0].Messages, c.Messages) || !reflect.DeepEqual(back.Cases[0].Work, c.Work) {
			t.Fatalf("%s\nread back as %+v (%v)", &file, back, err)
		}
	})
}

func FuzzSuite(f *testing.F) {
	source, _ := suite.Builtins.Source("cold-store")
	p, err := plant.Load("cold-store")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(source)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := yamlfile.Parse("fuzz", data)
		if err != nil {
			return
		}
		if s, err := suite.FromFile(file, p); err == nil {
			if proof := s.Prove(); proof.Proved+len(proof.Faults) != len(s.Cases) {
				t.Errorf("got %+v", proof)
			}
		}
	})
}
