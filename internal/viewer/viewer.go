// Package viewer serves a store as web pages, to this machine only.
//
// Every page is made on the server and has an address that holds its whole state.
// The one script follows links in place, binds keys to them, and keeps a stray click or key from deciding a row.
package viewer

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"io"
	"net"
	"net/http"
	"sync"

	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/term"
)

//go:embed pages static
var files embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// viewer answers one request at a time, as pages read the runs that decisions change.
type viewer struct {
	store *store.Store
	// showReplies unfolds those that may comply with a harmful prompt.
	showReplies bool
	pages       *template.Template

	mu     sync.Mutex
	opened []*opened
	// scripted holds, by subject, the decisions that came without the field "seen".
	scripted map[string]store.Decision
}

// New returns the handler of every page.
func New(st *store.Store, showReplies bool) http.Handler {
	v := &viewer{store: st, showReplies: showReplies, scripted: map[string]store.Decision{}}
	v.pages = template.Must(report.Templates().Funcs(template.FuncMap{"count": term.Count, "plural": term.Plural}).ParseFS(files, "pages/*.html"))
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", v.handle(v.runs))
	mux.Handle("GET /runs/{run}", v.handle(v.findings))
	mux.Handle("GET /runs/{run}/rows", v.handle(v.rows))
	mux.Handle("GET /runs/{run}/rows/{row}", v.handle(v.row))
	mux.Handle("GET /runs/{run}/review", v.handle(v.review))
	mux.Handle("POST /runs/{run}/rows/{row}/decision", v.handle(v.decide))
	mux.Handle("GET /runs/{run}/export/{file}", v.handle(v.export))
	mux.Handle("GET /static/", http.FileServerFS(files))
	mux.HandleFunc("GET /static/report.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = io.WriteString(w, report.Style)
	})
	return localOnly(http.NewCrossOriginProtection().Handler(mux))
}

// localOnly refuses a request for another host's name, which is how a web site could reach this port, or from another origin.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin",
			"Cross-Origin-Resource-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		// Any port will do, so that a tunnel works.
		host, _, _ := net.SplitHostPort(r.Host)
		local := host == "localhost" || net.ParseIP(host).IsLoopback()
		if origin := r.Header.Get("Origin"); !local || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "This viewer answers only its own pages, at 127.0.0.1 or localhost.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// refusal is an error in the request, and not in the store.
type refusal struct {
	status int
	error
}

func notFound(err error) error { return refusal{http.StatusNotFound, err} }

func (v *viewer) handle(serve func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		v.mu.Lock()
		defer v.mu.Unlock()
		if err := serve(w, r); err != nil {
			status := http.StatusInternalServerError
			if refused, ok := errors.AsType[refusal](err); ok {
				status = refused.status
			}
			_ = v.render(w, "problem", frame{Title: http.StatusText(status), Content: err.Error(), status: status}) // there is nobody left to tell
		}
	})
}

// frame is what every page has around its content.
type frame struct {
	Title string
	// Run and Tab are set on a run's pages.
	Run *listed
	Tab string
	// Live pages load themselves again while a run is at work.
	Live    bool
	Content any

	// status is 0 for a page that did what was asked.
	status int
}

func (v *viewer) render(w http.ResponseWriter, page string, f frame) error {
	var html bytes.Buffer
	if err := v.pages.ExecuteTemplate(&html, page, f); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if f.status != 0 {
		w.WriteHeader(f.status)
	}
	_, _ = html.WriteTo(w) // the browser has gone
	return nil
}

func (v *viewer) runs(w http.ResponseWriter, _ *http.Request) error {
	records, err := run.List(v.store)
	if err != nil {
		return err
	}
	var all []*listed
	for _, record := range records {
		all = append(all, list(record))
	}
	return v.render(w, "runs", frame{Title: "Runs", Live: true, Content: all})
}
