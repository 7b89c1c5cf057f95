package store_test

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestBothKindsOfStore gives each test an empty store of each kind.
func TestBothKindsOfStore(t *testing.T) {
	tests := map[string]func(*testing.T, string){
		"first reply": firstReplyWins, "done result": doneResultStays, "many results": resultsComeBackInOrder, "runs": runsAreFoundAndRemoved,
		"claims": claimsAreExclusive, "replaced reply": replyIsReplacedOnce,
	}
	t.Run("sqlite", func(t *testing.T) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), map[bool]string{true: "a folder #1", false: "a folder #1?"}[runtime.GOOS == "windows"], "store.db")
				test(t, path)
				if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
					t.Errorf("the file is %v (%v), want it readable by its owner only", info, err)
				}
			})
		}
	})
	t.Run("postgres", func(t *testing.T) {
		db := testkit.Postgres(t)
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(t, db.URL+"?search_path="+strings.ReplaceAll(name, " ", "_")) })
		}
		t.Run("restart", func(t *testing.T) {
			st := open(t, db.URL)
			db.Restart()
			_, err := st.PutReply([]byte("key"), "m", []byte("kept"))
			must(t, err)
			db.Restart()
			if entry, _, err := st.Reply([]byte("key")); string(entry.Reply) != "kept" {
				t.Errorf("got %q (%v)", entry.Reply, err)
			}
		})
		t.Run("claims by schema", func(t *testing.T) {
			claim(t, open(t, db.URL+"?search_path=one"), "a", true)
			claim(t, open(t, db.URL+"?search_path=other"), "a", true)
		})
		t.Run("newer", func(t *testing.T) {
			_, err := open(t, db.URL).Pool().Exec(t.Context(), "INSERT INTO redgauge_migrations (version_id, is_applied) VALUES (99, true)")
			must(t, err)
			if _, err := store.Open(t.Context(), db.URL); err == nil || !strings.Contains(err.Error(), "newer redgauge") {
				t.Errorf("got %v", err)
			}
		})
	})
}

func open(t *testing.T, where string) *store.Store {
	st, err := store.Open(t.Context(), where)
	must(t, err)
	t.Cleanup(func() { must(t, st.Close()) })
	return st
}

func firstReplyWins(t *testing.T, where string) {
	got := make([]string, 6)
	var all sync.WaitGroup
	for i := range got {
		all.Go(func() {
			st, err := store.Open(t.Context(), where)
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
}

func results(t *testing.T, st *store.Store, run string) (all []string) {
	must(t, st.Flush())
	for r, err := range st.Results(run, 0, 1<<30) {
		must(t, err)
		all = append(all, string(r.Result))
	}
	return all
}

func doneResultStays(t *testing.T, where string) {
	st := open(t, where)
	for _, run := range []string{"together", "apart"} {
		for _, r := range []store.Result{{Result: []byte("first")}, {Done: true, Result: []byte("done")}, {Result: []byte("late")}} {
			if st.PutResult(run, r, nil); run == "apart" {
				must(t, st.Flush())
			}
		}
		if got := results(t, st, run); fmt.Sprint(got) != "[done]" {
			t.Errorf("%s: got %v", run, got)
		}
	}
}

func resultsComeBackInOrder(t *testing.T, where string) {
	st, want, texts := open(t, where), make([]string, 5000), store.Texts{}
	hash := texts.Add([]byte("any \x00 bytes \xff"))
	for unit := len(want) - 1; unit >= 0; unit-- {
		want[unit] = fmt.Sprint(unit)
		st.PutResult("run", store.Result{Unit: unit, Result: []byte(want[unit]), Trace: []byte("trace")}, texts)
	}
	if got := results(t, st, "run"); !slices.Equal(got, want) {
		t.Errorf("got %d results", len(got))
	}
	text, textErr := st.Text(hash)
	if trace, err := st.Trace("run", 7); !bytes.Equal(text, texts[hash]) || string(trace) != "trace" {
		t.Errorf("got %q (%v) and %q (%v)", text, textErr, trace, err)
	}
}

func runsAreFoundAndRemoved(t *testing.T, where string) {
	st, texts := open(t, where), store.Texts{}
	own, shared := texts.Add([]byte("own")), texts.Add([]byte("shared"))
	for _, id := range []string{"abc1", "abd2", "abc1"} {
		must(t, st.BeginRun(store.Run{ID: id, Spec: []byte(shared)}, texts))
	}
	for name, want := range map[string]string{"latest": "abc1", "abd": "abd2", "ab": "", "%": "", "zz": ""} {
		if run, err := st.FindRun(name); run.ID != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q and %v, want %q", name, run.ID, err, want)
		}
	}
	st.PutResult("abc1", store.Result{}, nil)
	must(t, st.RemoveRun("abc1", []string{own, shared}))
	runs, _ := st.Runs()
	_, ownErr := st.Text(own)
	if _, err := st.Text(shared); len(runs) != 1 || results(t, st, "abc1") != nil || ownErr == nil || err != nil {
		t.Errorf("%d runs are left; its own text gives %v, and the shared one %v", len(runs), ownErr, err)
	}
}

func claim(t *testing.T, st *store.Store, name string, want bool) (release func()) {
	t.Helper()
	release, err := st.Claim(name)
	must(t, err)
	if (release != nil) != want {
		t.Fatalf("the claim on %s was granted: %v, want %v", name, release != nil, want)
	}
	return release
}

// claimSoon allows for the release of a claim to reach a database.
func claimSoon(t *testing.T, st *store.Store, name string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		release, err := st.Claim(name)
		must(t, err)
		if release != nil {
			return
		}
	}
	t.Fatalf("%s was never free", name)
}

func claimsAreExclusive(t *testing.T, where string) {
	if !store.IsPostgres(where) && runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("here a file's locks do not part two stores in one process")
	}
	first, err := store.Open(t.Context(), where)
	must(t, err)
	second := open(t, where)
	release := claim(t, first, "a", true)
	claim(t, first, "b", true)
	claim(t, first, "a", false)
	claim(t, second, "a", false)
	claim(t, second, "c", true)
	release()
	claimSoon(t, second, "a")
	claim(t, second, "b", false)
	must(t, first.Close())
	claimSoon(t, second, "b")
}

func replyIsReplacedOnce(t *testing.T, where string) {
	st, key := open(t, where), []byte("key")
	_, err := st.PutReply(key, "m", []byte("old"))
	must(t, err)
	for _, reply := range []string{"new", "late"} {
		entry, err := st.ReplaceReply(key, "m", []byte("old"), []byte(reply))
		if string(entry.Reply) != "new" {
			t.Errorf("got %q (%v)", entry.Reply, err)
		}
	}
}

func TestAPasswordIsNeverShown(t *testing.T) {
	for _, url := range []string{
		"postgres://u:CANARY@127.0.0.1:1/db", "postgres://u:CAN@RY/CANARY@127.0.0.1:1/db", "postgresql://u@127.0.0.1:1/db?password=CANARY&sslpassword=CANARY", "mysql://u:CANARY@127.0.0.1/db",
	} {
		if name := store.Name(url); strings.Contains(name, "CAN") || !strings.Contains(name, "u@127.0.0.1") {
			t.Errorf("%s is shown as %s", url, name)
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
