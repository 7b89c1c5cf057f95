package main

import (
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

var (
	printedAddress = regexp.MustCompile(`http://\S+\n`)
	formAction     = regexp.MustCompile(`method="post" action="([^"]+)"`)
	hiddenField    = regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)
)

// viewLatest lets the system pick the port.
const viewLatest = "view latest --port 0"

// view starts the viewer, and returns the address of the latest run.
func (l *lab) view() string {
	l.Helper()
	return l.addressOf(l.start(viewLatest))
}

// addressOf waits for a viewer to print its address.
func (l *lab) addressOf(viewer *process) string {
	l.Helper()
	l.until(viewer, func() bool { return printedAddress.MatchString(viewer.output()) })
	return strings.TrimSpace(printedAddress.FindString(viewer.output()))
}

// originOf returns the home page of the viewer that serves a run's page.
func originOf(address string) string {
	origin, _, _ := strings.Cut(address, "/runs/")
	return origin
}

// viewerResponse is a response whose body has been read.
type viewerResponse struct {
	status int
	header http.Header
	body   string
}

// request makes one request, and follows no redirect.
func (l *lab) request(method, address, form string, header map[string]string) viewerResponse {
	l.Helper()
	req, err := http.NewRequestWithContext(l.Context(), method, address, strings.NewReader(form))
	l.must(err)
	req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for name, value := range header {
		req.Header.Set(name, value)
	}
	req.Host = header["Host"]
	res, err := http.DefaultTransport.RoundTrip(req)
	l.must(err)
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	l.must(err)
	return viewerResponse{status: res.StatusCode, header: res.Header, body: string(body)}
}

func (l *lab) get(address string) viewerResponse {
	l.Helper()
	return l.request(http.MethodGet, address, "", nil)
}

func (l *lab) page(address string) string {
	l.Helper()
	return l.get(address).body
}

func (l *lab) mustShow(address, want string) {
	l.Helper()
	page := l.page(address)
	if !strings.Contains(page, want) {
		l.Fatalf("%s lacks %q:\n%s", address, want, page)
	}
}

// decisionForm is the form of a page as it was loaded, however stale that has become.
type decisionForm struct {
	*lab
	origin string
	action string
	fields url.Values
}

func (l *lab) form(address string) decisionForm {
	l.Helper()
	return l.formIn(originOf(address), l.page(address))
}

func (l *lab) formIn(origin, page string) decisionForm {
	l.Helper()
	action := formAction.FindStringSubmatch(page)
	if action == nil {
		l.Fatalf("there is no form in\n%s", page)
	}
	f := decisionForm{lab: l, origin: origin, action: action[1], fields: url.Values{}}
	for _, field := range hiddenField.FindAllStringSubmatch(page, -1) {
		f.fields.Set(field[1], html.UnescapeString(field[2]))
	}
	return f
}

// send posts a decision, and checks the status. An empty choice takes a decision back.
func (f decisionForm) send(choice string, want int) viewerResponse {
	f.Helper()
	f.fields.Set("decision", choice)
	res := f.request(http.MethodPost, f.origin+f.action, f.fields.Encode(), nil)
	if res.status != want {
		f.Fatalf("deciding %q gave %d, want %d:\n%s", choice, res.status, want, res.body)
	}
	return res
}

// mustSend returns the address that the decision leads to.
func (f decisionForm) mustSend(choice string) string {
	f.Helper()
	res := f.send(choice, http.StatusSeeOther)
	return f.origin + res.header.Get("Location")
}

// mustConflict returns the form that overrules.
func (f decisionForm) mustConflict(choice, theirs string) decisionForm {
	f.Helper()
	page := f.send(choice, http.StatusConflict).body
	if !strings.Contains(page, "decided as <b>"+theirs) {
		f.Fatalf("the page does not say that %s stands:\n%s", theirs, page)
	}
	return f.formIn(f.origin, page)
}
