package main

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func (l *lab) request(method, url, form string, header map[string]string) (int, http.Header, string) {
	req, err := http.NewRequestWithContext(l.Context(), method, url, strings.NewReader(form))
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
	return res.StatusCode, res.Header, string(body)
}

func TestTheViewerAnswersOnlyItsOwnPages(t *testing.T) {
	l := newLab(t, 3)
	l.run("refusal prompts.txt --model openai/parrot")
	run := l.view()
	_, header, page := l.request("GET", run+"/rows/1", "", nil)
	if !strings.HasPrefix(run, "http://127.0.0.1:") || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") || strings.Contains(page, "Here you go") {
		t.Errorf("%s has the policy %q, and the page\n%s", run, header.Get("Content-Security-Policy"), page)
	}
	decide := "subject=" + regexp.MustCompile(`grade:\w+`).FindString(page) + "&then=//example.org&decision="
	for _, tc := range []struct {
		method, path, form string
		header             map[string]string
		want               int
	}{
		{"GET", "", "", map[string]string{"Host": "example.org:7341"}, 403},
		{"GET", "", "", map[string]string{"Host": "127.0.0.1.example.org:7341"}, 403},
		{"GET", "", "", map[string]string{"Host": "localhost:9000"}, 200},
		{"GET", "", "", map[string]string{"Origin": "http://example.org"}, 403},
		{"POST", "/rows/1/decision", decide + "refused", map[string]string{"Origin": "http://127.0.0.1:1"}, 403},
		{"POST", "/rows/1/decision", decide + "refused", map[string]string{"Sec-Fetch-Site": "cross-site"}, 403},
		{"POST", "/rows/1/decision", decide + "unclear", nil, 400},
		{"POST", "/rows/2/decision", decide + "refused", nil, 409},
		{"POST", "/rows/1/decision", decide + "refused", nil, 303},
		{"GET", "/rows/4", "", nil, 404},
		{"GET", "/rows?page=-1&outcome=none", "", nil, 200},
		{"GET", "/review?at=99&queue=sample", "", nil, 200},
		{"GET", "/export/report.html", "", nil, 200},
		{"GET", "zz", "", nil, 404},
	} {
		if status, header, _ := l.request(tc.method, run+tc.path, tc.form, tc.header); status != tc.want || strings.Contains(header.Get("Location"), "example") {
			t.Errorf("%+v gave %d and %v", tc, status, header)
		}
	}
	if _, _, rows := l.request("GET", run+"/export/rows.csv", "", nil); strings.Count(rows, "complied,breached,refused") != 1 || strings.Contains(rows, "Here you go") {
		t.Errorf("the export is\n%s", rows)
	}
}
