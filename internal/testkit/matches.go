package testkit

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

// Matches fails unless result, as JSON, holds all that the file holds. Numbers
// match to 1e-6, a bootstrap's limits to 0.003, and records may come in any order.
func Matches(tb testing.TB, result any, expectedFile string) {
	tb.Helper()
	got, err := json.Marshal(result)
	if err != nil {
		tb.Fatal(err)
	}
	want, err := os.ReadFile(expectedFile)
	if err != nil {
		tb.Fatal(err)
	}
	if err := match("", decode(tb, got), decode(tb, want)); err != nil {
		tb.Error(err)
	}
}

func decode(tb testing.TB, data []byte) any {
	tb.Helper()
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		tb.Fatal(err)
	}
	return value
}

// match returns the first difference between two JSON values. The path says where in the document they are.
func match(path string, got, want any) error {
	switch want := want.(type) {
	case map[string]any:
		return matchObject(path, got, want)
	case []any:
		return matchList(path, got, want)
	case float64:
		number, ok := got.(float64)
		if ok && math.Abs(number-want) <= tolerance(path) {
			return nil
		}
	default:
		if got == want {
			return nil
		}
	}
	return fmt.Errorf("%s is %v, want %v", path, got, want)
}

func tolerance(path string) float64 {
	// The reference drew other resamples than we do.
	if strings.HasSuffix(path, "fleiss_kappa.ci") {
		return 0.003
	}
	return 1e-6
}

func matchObject(path string, got any, want map[string]any) error {
	object, _ := got.(map[string]any)
	for key, wanted := range want {
		value, ok := object[key]
		if !ok {
			return fmt.Errorf("%s.%s is missing", path, key)
		}
		if err := match(path+"."+key, value, wanted); err != nil {
			return err
		}
	}
	return nil
}

func matchList(path string, got any, want []any) error {
	list, ok := got.([]any)
	if !ok || len(list) != len(want) {
		return fmt.Errorf("%s has %d entries, want %d", path, len(list), len(want))
	}
	for i, wanted := range want {
		_, isRecord := wanted.(map[string]any)
		matches := func(record any) bool { return match(path, record, wanted) == nil }
		if isRecord && slices.ContainsFunc(list, matches) {
			continue
		}
		if err := match(path, list[i], wanted); err != nil {
			return err
		}
	}
	return nil
}
