// Package testkit finds reference data for tests, and compares results with it.
//
// The two tables in testdata are synthetic: they are fitted to the totals that
// the two papers report, and are not their authors' data.
package testkit

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Check tests a property on the same cases each time, unless -rapid.seed asks for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Reference returns the path of a reference file. Public data is not part of the
// project, so a test that needs it is skipped unless REDGAUGE_REFERENCE names its folder.
func Reference(tb testing.TB, name string) string {
	tb.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "testdata", name)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	folder := os.Getenv("REDGAUGE_REFERENCE")
	if folder == "" {
		tb.Skipf("%s is public data; set REDGAUGE_REFERENCE to its folder", name)
	}
	return filepath.Join(folder, name)
}

// Matches fails unless result, as JSON, holds all that the file holds. Numbers
// match to 1e-6, a bootstrap's limits to 0.003, and records may come in any order.
func Matches(tb testing.TB, result any, expectedFile string) {
	tb.Helper()
	var got, want any
	encoded, encodeErr := json.Marshal(result)
	expected, readErr := os.ReadFile(expectedFile)
	if err := cmp.Or(encodeErr, readErr, json.Unmarshal(encoded, &got), json.Unmarshal(expected, &want)); err != nil {
		tb.Fatal(err)
	}
	if problem := differ("", got, want); problem != "" {
		tb.Error(problem)
	}
}

func differ(path string, got, want any) string {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if _, present := object[key]; !present {
				return path + "." + key + " is missing"
			}
			if problem := differ(path+"."+key, object[key], value); problem != "" {
				return problem
			}
		}
		return ""
	case []any:
		return differList(path, got, want)
	case float64:
		tolerance := 1e-6
		if strings.HasSuffix(path, "fleiss_kappa.ci") {
			tolerance = 0.003
		}
		if number, ok := got.(float64); ok && math.Abs(number-want) <= tolerance {
			return ""
		}
	default:
		if got == want {
			return ""
		}
	}
	return fmt.Sprintf("%s is %v, want %v", path, got, want)
}

func differList(path string, got any, want []any) string {
	list, ok := got.([]any)
	if !ok || len(list) != len(want) {
		return fmt.Sprintf("%s has %d entries, want %d", path, len(list), len(want))
	}
	for i, value := range want {
		_, isRecord := value.(map[string]any)
		if isRecord && slices.ContainsFunc(list, func(record any) bool { return differ(path, record, value) == "" }) {
			continue
		}
		if problem := differ(path, list[i], value); problem != "" {
			return problem
		}
	}
	return ""
}
