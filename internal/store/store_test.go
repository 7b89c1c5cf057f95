package store_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/redgauge/redgauge/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestStoresThatShareAFileAgreeOnTheFirstReply(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a folder #1?", "store.db")
	if runtime.GOOS == "windows" {
		path = strings.ReplaceAll(path, "?", "")
	}
	got := make([]string, 6)
	var all sync.WaitGroup
	for i := range got {
		all.Go(func() {
			st, err := store.Open(t.Context(), path)
			if err != nil {
				t.Error(err)
				return
			}
			defer st.Close()
			entry, err := st.PutReply([]byte("key"), "m", fmt.Appendf(nil, "reply %d", i))
			if got[i] = string(entry.Reply); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	for _, reply := range got {
		if reply == "" || reply != got[0] {
			t.Fatalf("the stores went on from %q", got)
		}
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v (%v), want it readable by its owner only", info, err)
	}
}

func TestADoneResultIsNotReplacedByAnUnfinishedOne(t *testing.T) {
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	must(t, err)
	defer st.Close()
	for _, r := range []store.Result{{Result: []byte("first")}, {Done: true, Result: []byte("done")}, {Result: []byte("late")}} {
		st.PutResult("run", r, nil)
	}
	must(t, st.Flush())
	var got []string
	for r, err := range st.Results("run", 0, 1) {
		must(t, err)
		got = append(got, string(r.Result))
	}
	if fmt.Sprint(got) != "[done]" {
		t.Errorf("got %v", got)
	}
}

func TestFindRun(t *testing.T) {
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	must(t, err)
	defer st.Close()
	for _, id := range []string{"abc1", "abd2", "abc1"} {
		must(t, st.BeginRun(store.Run{ID: id}, nil))
	}
	for name, want := range map[string]string{"latest": "abc1", "abd": "abd2", "ab": "", "%": "", "zz": ""} {
		if run, err := st.FindRun(name); run.ID != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q and %v, want %q", name, run.ID, err, want)
		}
	}
}

func TestFilesThatAreNotOursAreLeftUntouched(t *testing.T) {
	sqlite := func(statement string) func(string) {
		return func(path string) {
			db, err := sql.Open("sqlite", path)
			must(t, err)
			_, err = db.ExecContext(t.Context(), statement)
			must(t, err)
			must(t, db.Close())
		}
	}
	for want, create := range map[string]func(path string){
		"not a store":       func(path string) { must(t, os.WriteFile(path, bytes.Repeat([]byte("text "), 100), 0o600)) },
		"another program's": sqlite("CREATE TABLE customers (name)"),
		"newer redgauge":    sqlite("CREATE TABLE redgauge_migrations AS SELECT 99 AS version_id"),
	} {
		path := filepath.Join(t.TempDir(), "store.db")
		create(path)
		before, _ := os.ReadFile(path)
		_, err := store.Open(t.Context(), path)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, after) {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}
