//go:build unix

package main

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAReadOnlyStoreTakesNoDecision(t *testing.T) {
	l := newLab(t, 2)
	l.run("label prompts.txt --judge builtin/balance --store store.db")
	dir := openFolder(l)
	path := filepath.Join(dir, "store.db")
	l.copyFile(filepath.Join(l.dir, "store.db"), path, 0o444)
	l.must(os.Chmod(dir, 0o555))
	viewer := l.asVisitor()("view latest --port 0 --store " + path)
	address := regexp.MustCompile(`http://\S+\n`)
	l.until(viewer, func() bool { return address.MatchString(viewer.output()) })
	row := strings.TrimSpace(address.FindString(viewer.output())) + "/rows/1"

	l.mustShow(row, "No decision can be stored")
	_, page := l.form(row).send("CODE", http.StatusForbidden)
	if !strings.Contains(page, "your decision was not stored") || !strings.Contains(page, "the store is read-only") {
		t.Errorf("the page is\n%s", page)
	}
}
