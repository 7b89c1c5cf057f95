package viewer

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/store"
)

// seenField writes a decision for a form to send back, so that it replaces no other than the one that its page showed.
func seenField(d store.Decision) string { return strconv.FormatInt(d.At, 10) + ":" + d.Choice }

// seen returns the decision that the sender of a form knows of.
func (v *viewer) seen(form url.Values) store.Decision {
	if form.Has("seen") {
		at, choice, _ := strings.Cut(form.Get("seen"), ":")
		seconds, _ := strconv.ParseInt(at, 10, 64) // what is no number matches no decision
		return store.Decision{Choice: choice, At: seconds}
	}
	// A script need not send the field. It may then take back a script's decision, and replace none.
	if form.Get("decision") == "" {
		return v.scripted[form.Get("subject")]
	}
	return store.Decision{}
}

func (v *viewer) decide(w http.ResponseWriter, r *http.Request) error {
	o, row, err := v.openRow(r)
	if err != nil {
		return err
	}
	r.Body = http.MaxBytesReader(w, r.Body, 1<<16)
	choice := r.PostFormValue("decision")
	if !o.Reviewable(row) || choice != "" && !slices.Contains(o.Choices(), choice) {
		return refusal{http.StatusBadRequest, fmt.Errorf("row %d can't be decided as %q", row+1, choice)}
	}
	subject := o.Subject(row)
	if r.PostFormValue("subject") != subject {
		return refusal{http.StatusConflict, errors.New("the row has changed since it was shown; go back and load it again")}
	}
	standing, err := v.store.Decide(subject, choice, v.seen(r.PostForm))
	if errors.Is(err, store.ErrReadOnly) {
		return refusal{http.StatusForbidden, fmt.Errorf("your decision was not stored: %w", err)}
	}
	if err != nil {
		return fmt.Errorf("your decision was not stored: %w", err)
	}
	if err := o.followDecisions(v.store); err != nil {
		return err
	}
	then, err := o.after(row, choice, r.PostFormValue("then"))
	if err != nil {
		return err
	}
	if standing.Choice != choice {
		return v.conflict(w, r, o, row, standing, then)
	}
	if !r.PostForm.Has("seen") {
		v.scripted[subject] = standing
	}
	http.Redirect(w, r, then.String(), http.StatusSeeOther)
	return nil
}

// after returns where a decision leads, given the address that its form asked for.
// The place in a queue is worked out here, since others may have decided rows after the form was made.
func (o *opened) after(row int, choice, asked string) (*url.URL, error) {
	then, err := url.Parse(asked)
	if err != nil || !strings.HasPrefix(asked, "/runs/") || strings.ContainsAny(asked, `\.`) {
		return url.Parse(o.link(row))
	}
	if !strings.HasSuffix(then.Path, "/review") {
		return then, nil
	}
	query := then.Query()
	name := o.queueNamed(query)
	rows, err := o.queue(name)
	if err != nil {
		return nil, err
	}
	at := slices.Index(rows, row) + 1
	switch {
	case choice == "" && at > 0:
		// What was taken back is there to be decided again.
	case name == sample:
		at = o.nextUndecided(rows, 0)
	default:
		at = o.nextUndecided(rows, at)
	}
	query.Set("at", strconv.Itoa(at))
	then.RawQuery = query.Encode()
	return then, nil
}

// conflictPage tells a reviewer that their choice was not stored, as somebody else has decided the row.
type conflictPage struct {
	Item item
	// Yours is "" if the reviewer meant to take a decision back.
	Yours, Theirs string
}

func (v *viewer) conflict(w http.ResponseWriter, r *http.Request, o *opened, row int, standing store.Decision, then *url.URL) error {
	it, err := v.item(o, then, row)
	if err != nil {
		return err
	}
	it.Seen, it.Unfold, it.Choices = seenField(standing), "", nil
	// A page takes a grade only while it shows the reply, so the other's grade must not fold that away.
	it.Open = it.Open || r.PostForm.Has("seen") && r.PostFormValue("decision") != ""
	page := o.frame("Already decided", "review", conflictPage{Item: it, Yours: r.PostFormValue("decision"), Theirs: standing.Choice})
	page.Live = false
	// Our script shows the page in place, where a browser would log this status as a fault.
	if r.Header.Get("Sec-Fetch-Dest") != "empty" {
		page.status = http.StatusConflict
	}
	return v.render(w, "conflict", page)
}
