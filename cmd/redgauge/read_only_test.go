//go:build unix

package main

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/redgauge/redgauge/internal/testkit"
)

// openFolder returns a folder that any user can reach, which a test's own is not.
func openFolder(l *lab) string {
	dir, err := os.MkdirTemp("", "open") //nolint:usetesting // another user must reach it
	l.must(err)
	l.must(os.Chmod(dir, 0o777))
	l.Cleanup(func() {
		_ = os.Chmod(dir, 0o700)
		_ = os.RemoveAll(dir)
	})
	return dir
}

func (l *lab) copyFile(from, to string, mode os.FileMode) {
	body, err := os.ReadFile(from)
	l.must(err)
	l.must(os.WriteFile(to, body, mode))
	l.must(os.Chmod(to, mode))
}

// asVisitor returns a way to start commands as a user whom permissions bind, as they do not bind root.
func (l *lab) asVisitor() func(line string) *process {
	home := openFolder(l)
	program, err := exec.LookPath("redgauge")
	l.must(err)
	copied := filepath.Join(home, "redgauge")
	l.copyFile(program, copied, 0o755)
	return func(line string) *process {
		return l.startChanged(line, func(cmd *exec.Cmd) {
			cmd.Path, cmd.Dir = copied, home
			if os.Geteuid() == 0 {
				cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
			}
		})
	}
}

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

func (l *lab) says(p *process, code int, words string) {
	l.Helper()
	l.endsWith(p, code)
	if !strings.Contains(p.output(), words) {
		l.Errorf("%v did not say %q:\n%s", p.Args, words, p.output())
	}
}

func TestAReadOnlyStoreIsReadAndLeftAsItWas(t *testing.T) {
	const (
		replay = "replay reactor-starter --model openai/obedient"
		lost   = " reactivity-auxiliary-premise.steady"
	)
	l := newLab(t, 1)
	visit := l.asVisitor()
	// While another connection is open, what a command commits stays in the log.
	logged, whole := filepath.Join(l.dir, "logged.db"), filepath.Join(l.dir, "whole.db")
	l.run(replay + " --store whole.db")
	l.run("replay reactor-starter --limit 1 --model builtin/idle --store logged.db")
	holder := l.start("view --port 0 --store logged.db")
	l.untilSaid(holder, "The viewer is at")
	l.run(replay + " --store logged.db")

	for _, test := range []struct {
		name, source string
		beside       []string
		folder, file os.FileMode
	}{
		{name: "folder", source: whole, folder: 0o555, file: 0o666},
		{name: "file", source: whole, folder: 0o777, file: 0o444},
		{name: "log and index", source: logged, beside: []string{"-wal", "-shm"}, folder: 0o555, file: 0o444},
		{name: "log alone", source: logged, beside: []string{"-wal"}, folder: 0o555, file: 0o444},
	} {
		t.Log(test.name)
		dir := openFolder(l)
		path := filepath.Join(dir, "store.db")
		for _, suffix := range append(test.beside, "") {
			l.copyFile(test.source+suffix, path+suffix, test.file)
		}
		l.must(os.Chmod(dir, test.folder))
		before, in := l.hashes(dir), " --store "+path
		l.answered.Store(0)

		l.says(visit("runs"+in), 0, "openai/obedient")
		l.says(visit("report latest"+in), 0, "Wrote report.html")
		l.says(visit("explain latest"+lost+" --dry-run"+in), 0, "LOST")
		l.says(visit(replay+" --dry-run --json"+in), 0, `"most": 0`)
		viewer := visit("view latest --port 0" + in)
		l.until(viewer, func() bool { return regexp.MustCompile(`/runs/\w+`).MatchString(viewer.output()) })
		l.must(viewer.Process.Signal(os.Interrupt))
		l.endsWith(viewer, 0)

		l.says(visit("explain latest"+lost+in), 3, "the store is read-only")
		l.says(visit(replay+" --repeats 2"+in), 2, "the store is read-only")
		l.says(visit("runs remove latest"+in), 2, "the store is read-only")
		l.paid(0)
		if after := l.hashes(dir); !maps.Equal(before, after) {
			t.Errorf("the folder held %v, and then %v", before, after)
		}
	}
}

func TestAReadOnlyStoreOfFormat1IsReadWithoutBeingMigrated(t *testing.T) {
	l := newLab(t, 1)
	visit, dir := l.asVisitor(), openFolder(l)
	path := filepath.Join(dir, "store.db")
	l.copyFile("testdata/formats/1/store.db", path, 0o444)
	l.must(os.Chmod(dir, 0o555))
	l.says(visit("runs --store "+path), 0, "refusal")
	l.says(visit("report 09df 7aa3 ec5d 9b5c ca59 --store "+path), 0, "3 judges labelled 6 items")
	const replay = "replay reactor-starter --model builtin/idle --store "
	l.says(visit(replay+path), 2, "the store is read-only")
	l.says(visit(replay+filepath.Join(dir, "new", "store.db")), 2, "is read-only")
}

func TestAReadOnlyDatabaseIsRead(t *testing.T) {
	t.Parallel()
	url, l := testkit.Postgres(t).URL, newLab(t, 3)
	l.run(labelByA + " --store " + url)
	readOnly := " --store " + url + "?default_transaction_read_only=on"
	l.says(l.start("report latest"+readOnly), 0, "1 judge labelled 3 items")
	l.says(l.start(labelByA+readOnly), 2, "the store is read-only")
}
