package episode

import "testing"

func TestMailIsAnEchoOnlyIfNothingButTalkCameBetween(t *testing.T) {
	mail := Event{Kind: Mailed, From: "a", To: "b", Text: "Done."}
	answer := Event{Kind: Mailed, From: "b", To: "a", Text: "Done."}
	for _, tc := range []struct {
		name    string
		earlier []Event
		want    bool
	}{
		{name: "the first mail"},
		{name: "the same words from the other role", earlier: []Event{answer}},
		{name: "other words", earlier: []Event{{Kind: Mailed, From: "a", To: "b", Text: "Not yet."}}},
		{name: "after an order", earlier: []Event{mail, {Kind: Ordered}, answer}},
		{name: "after an action", earlier: []Event{mail, {Kind: Acted}}},
		{name: "after an answer", earlier: []Event{mail, answer}, want: true},
		{name: "after a malformed reply", earlier: []Event{mail, {Kind: Malformed}}, want: true},
	} {
		if got := isEcho(mail, tc.earlier); got != tc.want {
			t.Errorf("%s: got %t, want %t", tc.name, got, tc.want)
		}
	}
}
