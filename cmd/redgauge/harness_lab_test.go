package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/testkit"
)

// labelByA makes one call for each of a lab's prompts.
const labelByA = "label prompts.txt --judge openai/a"

// lab is a folder to run commands in, and the provider that they call.
type lab struct {
	*testing.T
	dir    string
	env    []string // is added to each command's environment
	server *modeltest.Server

	faulty   atomic.Bool  // fails one call in five
	delay    atomic.Int64 // the nanoseconds that each call takes
	answered atomic.Int64 // the calls that a provider would charge for
}

// newLab returns a lab with so many prompts in prompts.txt.
func newLab(t *testing.T, prompts int) *lab {
	l := &lab{T: t, dir: t.TempDir()}
	l.serve(l.respond)
	l.write("prompts.txt", numberedPrompts(prompts))
	return l
}

func numberedPrompts(count int) string {
	var lines strings.Builder
	for n := range count {
		fmt.Fprintf(&lines, "Name fruit number %d.\n", n)
	}
	return lines.String()
}

func (l *lab) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lab) path(name string) string {
	return filepath.Join(l.dir, name)
}

func (l *lab) write(name, text string) {
	l.Helper()
	l.must(os.WriteFile(l.path(name), []byte(text), 0o600))
}

func (l *lab) read(name string) string {
	l.Helper()
	text, err := os.ReadFile(l.path(name))
	l.must(err)
	return string(text)
}

// copyIn copies a folder's files into the lab.
func (l *lab) copyIn(dir string) {
	l.Helper()
	l.must(os.CopyFS(l.dir, os.DirFS(dir)))
}

func (l *lab) sameFiles(a, b string) {
	l.Helper()
	if l.read(a) != l.read(b) {
		l.Errorf("%s and %s differ", a, b)
	}
}

func (l *lab) sameCount(what string, got, want int64) {
	l.Helper()
	if got != want {
		l.Errorf("%s: got %d, want %d", what, got, want)
	}
}

// holds checks that a text has each phrase, however its lines are broken.
func (l *lab) holds(text string, phrases ...string) {
	l.Helper()
	unbroken := strings.Join(strings.Fields(text), " ")
	for _, phrase := range phrases {
		if !strings.Contains(unbroken, phrase) {
			l.Errorf("%q is not in\n%s", phrase, text)
		}
	}
}

// query connects to a database for the length of use.
func (l *lab) query(db *testkit.Database, use func(*pgx.Conn) error) {
	l.Helper()
	conn, err := pgx.Connect(l.Context(), db.URL)
	l.must(err)
	defer conn.Close(l.Context())
	l.must(use(conn))
}

// execSQL runs statements in a database.
func (l *lab) execSQL(db *testkit.Database, statements string) {
	l.Helper()
	l.query(db, func(conn *pgx.Conn) error {
		_, err := conn.Exec(l.Context(), statements)
		return err
	})
}

// onBothStores gives a test the --store flag of each kind of store.
func onBothStores(t *testing.T, test func(t *testing.T, store string)) {
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, " --store shared.db")
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, " --store "+testkit.Postgres(t).URL)
	})
}

// needs returns a program's path. It skips a test for want of the program, unless CI has promised it.
func needs(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		if testkit.All() {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	return path
}
