package viewer

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/redgauge/redgauge/internal/store"
)

func TestEachRunIsReadOnce(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../cmd/redgauge/testdata/formats/2")); err != nil {
		t.Fatal(err)
	}
	st, err := store.OpenExisting(t.Context(), filepath.Join(dir, "store.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	v, first := &viewer{store: st}, map[string]*opened{}
	for _, name := range []string{"latest", "latest", "4982", "latest", "4982"} {
		request := &http.Request{}
		request.SetPathValue("run", name)
		o, err := v.open(request)
		if err != nil || first[name] != nil && first[name] != o {
			t.Fatalf("%s was read again (%v)", name, err)
		}
		first[name] = o
	}
}
