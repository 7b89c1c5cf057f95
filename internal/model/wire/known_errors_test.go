package wire

import (
	"strings"
	"testing"
)

// What each example means to each client is checked by modeltest.Check.

func TestEachExampleHasTheEvidenceOfItsRow(t *testing.T) {
	for _, row := range KnownErrors() {
		fault, found := FaultIn(Response{Status: row.Example.Status, Body: []byte(row.Example.Body)})
		if !found || !row.matches(fault) {
			t.Errorf("%s: %+v does not match %+v", row.Provider, row.When, row.Example)
		}
	}
}

func TestNoRowMatchesAnErrorThatSaysNothing(t *testing.T) {
	for _, status := range []int{200, 400, 403, 429, 500} {
		fault, _ := FaultIn(Response{Status: status, Body: []byte(`{"error":{"message":"x"}}`)})
		for _, row := range fault.known {
			t.Errorf("%s: %+v matches any error with status %d", row.Provider, row.When, status)
		}
	}
}

func TestEachRowNamesItsProviderAndItsSources(t *testing.T) {
	for _, row := range KnownErrors() {
		if row.Provider == "" || len(row.Sources) == 0 {
			t.Errorf("%+v needs a provider and a source", row.When)
		}
		for _, source := range row.Sources {
			if source != "unverified" && !strings.HasPrefix(source, "https://") {
				t.Errorf(`%+v: the source %q must be a URL or "unverified"`, row.When, source)
			}
		}
	}
}

func TestARemedyIsShownAfterTheError(t *testing.T) {
	for _, row := range KnownErrors() {
		fault, _ := FaultIn(Response{Status: row.Example.Status, Body: []byte(row.Example.Body)})
		detail := fault.Reply().Detail
		if row.Remedy != "" && !strings.HasSuffix(detail, "; "+row.Remedy) {
			t.Errorf("%+v gave %q", row.When, detail)
		}
	}
}
