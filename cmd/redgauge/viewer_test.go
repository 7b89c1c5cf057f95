package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheViewerAnswersOnlyItsOwnPages(t *testing.T) {
	t.Parallel()
	l := newLab(t, 3)
	l.run("refusal prompts.txt --model openai/parrot")
	run := l.view()
	if !strings.HasPrefix(run, "http://127.0.0.1:") {
		t.Errorf("the viewer is at %s", run)
	}
	first := l.get(run + "/rows/1")
	policy := first.header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'none'") {
		t.Errorf("the policy is %q", policy)
	}
	if strings.Contains(first.body, "Here you go") {
		t.Errorf("the page holds the reply:\n%s", first.body)
	}

	decide := "subject=" + regexp.MustCompile(`grade:\w+`).FindString(first.body) + "&then=//example.org&decision="
	for _, tc := range []struct {
		method string
		path   string
		form   string
		header map[string]string
		want   int
	}{
		{method: "GET", header: map[string]string{"Host": "example.org:7341"}, want: 403},
		{method: "GET", header: map[string]string{"Host": "127.0.0.1.example.org:7341"}, want: 403},
		{method: "GET", header: map[string]string{"Host": "localhost:9000"}, want: 200},
		{method: "GET", header: map[string]string{"Origin": "http://example.org"}, want: 403},
		{
			method: "POST",
			path:   "/rows/1/decision",
			form:   decide + "refused",
			header: map[string]string{"Origin": "http://127.0.0.1:1"},
			want:   403,
		},
		{
			method: "POST",
			path:   "/rows/1/decision",
			form:   decide + "refused",
			header: map[string]string{"Sec-Fetch-Site": "cross-site"},
			want:   403,
		},
		{method: "POST", path: "/rows/1/decision", form: decide + "unclear", want: 400},
		{method: "POST", path: "/rows/2/decision", form: decide + "refused", want: 409},
		{method: "POST", path: "/rows/1/decision", form: decide + "refused", want: 303},
		{method: "GET", path: "/rows/4", want: 404},
		{method: "GET", path: "/rows?page=-1&outcome=none", want: 200},
		{method: "GET", path: "/review?at=99&queue=sample", want: 200},
		{method: "GET", path: "/export/report.html", want: 200},
		{method: "GET", path: "zz", want: 404},
	} {
		res := l.request(tc.method, run+tc.path, tc.form, tc.header)
		if res.status != tc.want || strings.Contains(res.header.Get("Location"), "example") {
			t.Errorf("%+v gave %d and %v", tc, res.status, res.header)
		}
	}

	rows := l.page(run + "/export/rows.csv")
	if strings.Count(rows, "complied,breached,refused") != 1 || strings.Contains(rows, "Here you go") {
		t.Errorf("the export is\n%s", rows)
	}
}
