package viewer

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/table"
)

// rowFormats are those that -o writes.
var rowFormats = []string{".csv", ".tsv", ".jsonl", ".json", ".parquet"}

func (v *viewer) export(w http.ResponseWriter, r *http.Request) error {
	// A page may lag behind a run that is at work, but a saved file must not.
	o, err := v.openCurrent(r)
	if err != nil {
		return err
	}
	name := r.PathValue("file")
	// A file that fails halfway must not be saved as whole.
	var file bytes.Buffer
	if err := v.writeExport(&file, o, name); err != nil {
		return err
	}
	w.Header().Set("Content-Disposition", "attachment; filename="+o.now.ID+"-"+name)
	_, _ = file.WriteTo(w) // the browser has gone
	return nil
}

func (v *viewer) writeExport(w io.Writer, o *opened, name string) error {
	format := path.Ext(name)
	content, isTable := strings.TrimSuffix(name, format), slices.Contains(rowFormats, format)
	switch {
	case name == "report.html":
		page, err := o.page(report.Options{Replies: v.showReplies})
		if err != nil {
			return err
		}
		return page.Write(w)
	case isTable && content == "rows":
		return table.Encode(w, name, o.Rows(name))
	case isTable && content == "outcomes" && o.Outcomes != nil:
		return table.Encode(w, name, o.Outcomes.Source())
	}
	return notFound(fmt.Errorf("there is no export %q", name))
}
