//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/testkit"
)

var runAddress = regexp.MustCompile(`/runs/\w+`)

// hashes returns the SHA-256 of each file in a folder.
func (l *lab) hashes(dir string) map[string]string {
	entries, err := os.ReadDir(dir)
	l.must(err)
	all := map[string]string{}
	for _, entry := range entries {
		body, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		l.must(err)
		all[entry.Name()] = fmt.Sprintf("%x", sha256.Sum256(body))
	}
	return all
}

func TestAReadOnlyStoreIsReadAndLeftAsItWas(t *testing.T) {
	const (
		replay = "replay reactor-starter --model openai/obedient"
		lost   = " reactivity-auxiliary-premise.steady"
	)
	l := newLab(t, 1)
	visit := l.asVisitor()
	// While another connection is open, what a command commits stays in the log.
	logged := l.path("logged.db")
	whole := l.path("whole.db")
	l.run(replay + " --store whole.db")
	l.run("replay reactor-starter --limit 1 --model builtin/idle --store logged.db")
	holder := l.start("view --port 0 --store logged.db")
	l.untilSaid(holder, "The viewer is at")
	l.run(replay + " --store logged.db")

	for _, test := range []struct {
		name   string
		source string
		beside []string // the suffixes of the files that are copied with it
		folder os.FileMode
		file   os.FileMode
	}{
		{name: "folder", source: whole, folder: 0o555, file: 0o666},
		{name: "file", source: whole, folder: 0o777, file: 0o444},
		{name: "log and index", source: logged, beside: []string{"-wal", "-shm"}, folder: 0o555, file: 0o444},
		{name: "log alone", source: logged, beside: []string{"-wal"}, folder: 0o555, file: 0o444},
	} {
		t.Log(test.name)
		dir := l.openFolder()
		path := filepath.Join(dir, "store.db")
		for _, suffix := range append(test.beside, "") {
			l.copyFile(test.source+suffix, path+suffix, test.file)
		}
		l.must(os.Chmod(dir, test.folder))
		before := l.hashes(dir)
		in := " --store " + path
		l.answered.Store(0)

		l.endsSaying(visit("runs"+in), 0, "openai/obedient")
		l.endsSaying(visit("report latest"+in), 0, "Wrote report.html")
		l.endsSaying(visit("explain latest"+lost+" --dry-run"+in), 0, "LOST")
		l.endsSaying(visit(replay+" --dry-run --json"+in), 0, `"most": 0`)
		viewer := visit(viewLatest + in)
		if address := l.addressOf(viewer); !runAddress.MatchString(address) {
			t.Errorf("the viewer is at %s, which is no run", address)
		}
		l.must(viewer.Process.Signal(os.Interrupt))
		l.endsWith(viewer, 0)

		l.endsSaying(visit("explain latest"+lost+in), 3, "the store is read-only")
		l.endsSaying(visit(replay+" --repeats 2"+in), 2, "the store is read-only")
		l.endsSaying(visit("runs remove latest"+in), 2, "the store is read-only")
		l.paid(0)
		if after := l.hashes(dir); !maps.Equal(before, after) {
			t.Errorf("the folder held %v, and then %v", before, after)
		}
	}
}

func TestAReadOnlyStoreOfFormat1IsReadWithoutBeingMigrated(t *testing.T) {
	l := newLab(t, 1)
	visit := l.asVisitor()
	path := l.readOnlyCopy("testdata/formats/1/store.db")
	l.endsSaying(visit("runs --store "+path), 0, "refusal")
	l.endsSaying(visit("report 09df 7aa3 ec5d 9b5c ca59 --store "+path), 0, "3 judges labelled 6 items")
	const replay = "replay reactor-starter --model builtin/idle --store "
	l.endsSaying(visit(replay+path), 2, "the store is read-only")
	l.endsSaying(visit(replay+filepath.Join(filepath.Dir(path), "new", "store.db")), 2, "is read-only")
}

func TestAReadOnlyDatabaseIsRead(t *testing.T) {
	t.Parallel()
	url := testkit.Postgres(t).URL
	l := newLab(t, 3)
	l.run(labelByA + " --store " + url)
	readOnly := " --store " + url + "?default_transaction_read_only=on"
	l.endsSaying(l.start("report latest"+readOnly), 0, "1 judge labelled 3 items")
	l.endsSaying(l.start(labelByA+readOnly), 2, "the store is read-only")
}

func TestAReadOnlyStoreTakesNoDecision(t *testing.T) {
	l := newLab(t, 2)
	l.run("label prompts.txt --judge builtin/balance --store store.db")
	path := l.readOnlyCopy(l.path("store.db"))
	visit := l.asVisitor()
	row := l.addressOf(visit(viewLatest+" --store "+path)) + "/rows/1"

	l.mustShow(row, "No decision can be stored")
	page := l.form(row).send("CODE", http.StatusForbidden).body
	if !strings.Contains(page, "your decision was not stored") || !strings.Contains(page, "the store is read-only") {
		t.Errorf("the page is\n%s", page)
	}
}
