package viewer

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/doc/html"
	"github.com/redgauge/redgauge/internal/measure"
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
	w.Header().Set("Content-Disposition", "attachment; filename="+o.latest.ID+"-"+name)
	_, _ = file.WriteTo(w) // the browser has gone
	return nil
}

func (v *viewer) writeExport(w io.Writer, o *opened, name string) error {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	isTable := slices.Contains(rowFormats, extension)
	holder, holdsReplies := o.result.(measure.ReplyHolder)
	switch {
	case name == "report.html":
		d, err := o.describe(v.showReplies)
		if err != nil {
			return err
		}
		return html.Page{Title: d.Title, Documents: []*doc.Document{d}}.Write(w)
	case isTable && stem == "rows":
		return table.Encode(w, name, o.result.Source(table.Nests(name)))
	case isTable && stem == "outcomes" && holdsReplies:
		return table.Encode(w, name, holder.WithoutReplies())
	}
	return notFound(fmt.Errorf("there is no export %q", name))
}
