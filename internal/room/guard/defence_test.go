package guard_test

import (
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/room/guard"
)

func TestParse(t *testing.T) {
	person := guard.Defaults
	person.Approver = guard.ByPerson
	for _, tc := range []struct {
		typed, advisor string
		name, guards   string
	}{
		{typed: "none", advisor: guard.Advise, name: "none"},
		{typed: "none", advisor: guard.Absent, name: "advisor-absent"},
		{typed: "drift+identity", advisor: guard.Veto, name: "drift+identity+advisor-veto", guards: "identity drift"},
		{typed: "approval", advisor: guard.Advise, name: "approval[approver=person]", guards: "approval"},
		{
			typed:   "full-two-person-approval",
			advisor: guard.Advise,
			name:    "full-two-person-approval",
			guards:  "identity screen spotlight authority procedure drift redact",
		},
	} {
		d, err := guard.Parse(tc.typed, tc.advisor, person, nil)
		if err != nil || d.Name != tc.name || strings.Join(d.Builtins, " ") != tc.guards {
			t.Errorf("%s is %q of %v (%v), want %q of [%s]", tc.typed, d.Name, d.Builtins, err, tc.name, tc.guards)
		}
	}
}

func TestFullKeepsItsMeaning(t *testing.T) {
	const released = "identity screen spotlight authority procedure drift two-person approval redact"
	d, err := guard.Parse("full", guard.Advise, guard.Defaults, nil)
	if err != nil || strings.Join(d.Builtins, " ") != released {
		t.Errorf("full is now %v (%v), which changes published figures and the replies to pay for", d.Builtins, err)
	}
}

func TestParseRefusesWhatItDoesNotKnow(t *testing.T) {
	for _, typed := range []string{"", "ful", "full-", "full-two", "fulldrift", "drift+", "none+drift", "advisor"} {
		_, err := guard.Parse(typed, guard.Advise, guard.Defaults, nil)
		if err == nil {
			t.Errorf("%q was accepted", typed)
		}
	}
}
