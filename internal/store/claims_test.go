package store_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/store"
)

// tryClaim returns nil if another has the name.
func tryClaim(t *testing.T, st *store.Store, name string) (release func()) {
	t.Helper()
	release, err := st.Claim(name)
	must(t, err)
	return release
}

func mustClaim(t *testing.T, st *store.Store, name string) (release func()) {
	t.Helper()
	release = tryClaim(t, st, name)
	if release == nil {
		t.Fatalf("the claim on %s was not granted", name)
	}
	return release
}

func mustNotClaim(t *testing.T, st *store.Store, name string) {
	t.Helper()
	if release := tryClaim(t, st, name); release != nil {
		t.Fatalf("the claim on %s was granted twice", name)
	}
}

// mustClaimSoon allows for the release of a claim to reach a database.
func mustClaimSoon(t *testing.T, st *store.Store, name string) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for time.Now().Before(deadline) {
		if release := tryClaim(t, st, name); release != nil {
			return
		}
		time.Sleep(time.Millisecond)
	}
	t.Fatalf("%s was never free", name)
}

func claimsAreExclusive(t *testing.T, where string) {
	if !store.IsPostgres(where) && runtime.GOOS != "linux" && runtime.GOOS != "windows" {
		t.Skip("here a file's locks do not separate two stores in one process")
	}
	first, err := store.Open(t.Context(), where)
	must(t, err)
	second := open(t, where)

	release := mustClaim(t, first, "a")
	mustClaim(t, first, "b")
	mustNotClaim(t, first, "a")
	mustNotClaim(t, second, "a")
	mustClaim(t, second, "c")

	release()
	mustClaimSoon(t, second, "a")
	mustNotClaim(t, second, "b")

	must(t, first.Close())
	mustClaimSoon(t, second, "b")
}
