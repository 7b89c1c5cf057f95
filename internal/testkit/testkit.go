// Package testkit holds what the tests of several packages share.
//
// [Check] runs a property test with a fixed seed. [Reference] finds reference data, and [Matches] compares a result
// with it. [Prompts] invents harmless texts, and [Postgres] starts a database server.
//
// The two tables in testdata are synthetic: they are fitted to the totals that
// the two papers report, and are not their authors' data.
package testkit

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"pgregory.net/rapid"
)

// Check tests a property on the same cases each time, unless -rapid.seed asks for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	seed := flag.Lookup("rapid.seed")
	if seed.Value.String() == "0" {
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
