package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/redgauge/redgauge/internal/testkit"
)

func TestAReleasedPostgresStoreOpensAndKeepsItsReplies(t *testing.T) {
	t.Parallel()
	db := testkit.Postgres(t)
	l := newLab(t, 1)
	l.copyIn("testdata/formats/1")

	dump, err := os.ReadFile(filepath.Join("testdata", "formats", "2", "postgres.sql"))
	l.must(err)
	l.execSQL(db, string(dump))

	store := " --store " + db.URL
	commands := jsonIn(l.run("runs --json" + store)).Get("runs.#.command").Raw
	if want := `["replay","attack","grade","refusal","label"]`; commands != want {
		t.Errorf("the runs are %s, want %s", commands, want)
	}
	l.run("report 5410 991d d5cf 4c45 9e49" + store)

	// No call is allowed, so the address is only part of each stored reply's key.
	const label = "label bank.parquet --judge openai/a --judge openai/b --judge openai/c --thrifty --max-calls 0"
	l.finish(l.start(label+" -o again.csv"+store, "OPENAI_BASE_URL=http://127.0.0.1:42493/v1"))
	l.sameFiles("again.csv", "thrifty.csv")
}
