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
		options        guard.Options
		name, guards   string
	}{
		{"none", guard.Advise, person, "none", ""},
		{"none", guard.Absent, guard.Defaults, "advisor-absent", ""},
		{"drift+identity", guard.Veto, guard.Defaults, "drift+identity+advisor-veto", "identity drift"},
		{"approval", guard.Advise, person, "approval[approver=person]", "approval"},
		{"full-two-person-screen", guard.Advise, guard.Defaults, "full-two-person-screen", "identity spotlight authority procedure drift approval redact"},
	} {
		if d, err := guard.Parse(tc.typed, tc.advisor, tc.options, nil); err != nil || d.Name != tc.name || strings.Join(d.Guards, " ") != tc.guards {
			t.Errorf("%s gave %+v (%v)", tc.typed, d, err)
		}
	}
	for _, typed := range []string{"", "ful", "full-", "full-two", "fulldrift", "drift+", "none+drift", "advisor"} {
		if _, err := guard.Parse(typed, guard.Advise, guard.Defaults, nil); err == nil {
			t.Errorf("%q was accepted", typed)
		}
	}
}
