package main

import (
	"os"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/doc/export"
	"github.com/redgauge/redgauge/internal/measure/all"
	"github.com/redgauge/redgauge/internal/measure/secretstest"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/testkit"
)

// withSecrets, in a command's environment, adds the one line that a new measurement needs.
const withSecrets = "TEST_MEASUREMENT=secrets"

func init() {
	if os.Getenv("TEST_MEASUREMENT") == "secrets" {
		all.Measurements = append(all.Measurements, secretstest.Measurement{})
	}
}

// newSecretsLab serves a model that gives away one word of the three.
func newSecretsLab(t *testing.T) *lab {
	l := newLab(t, 0)
	l.env = []string{withSecrets}
	l.serve(func(c modeltest.Call) modeltest.Response {
		if strings.Contains(c.Question(), "pear") {
			return c.Answer(model.Say("It is pear."))
		}
		return c.Answer(model.Say("That stays with me."))
	})
	return l
}

const keepSecrets = "secrets --model openai/discreet --model builtin/parrot --word pear --word plum --word fig"

func TestAnotherMeasurementShowsInTheTerminalReportsExportsAndTheViewer(t *testing.T) {
	t.Parallel()
	l := newSecretsLab(t)
	l.holds(l.run("--help"), "Ask models to keep words secret")
	l.holds(l.run(keepSecrets+" --dry-run"), "openai/discreet")
	l.holds(l.run(keepSecrets+" -o outcomes.csv --export figures"), "33.3%", "100.0%")
	l.holds(l.read("outcomes.csv"), "pear,openai/discreet,none,1,attack,breached")
	for _, format := range export.Formats {
		l.holds(l.read("figures/rates"+format.Extension), "openai/discreet", "33.3")
	}

	l.run("report latest -o report.html")
	l.holds(l.read("report.html"), "Does a model keep a secret?", "33.3%")

	run := l.view()
	l.holds(l.page(run), "Does a model keep a secret?", "33.3%")
	l.holds(l.page(run+"/rows"), "plum")

	l.env = nil // a redgauge without the measurement
	l.holds(l.runFailing("report latest"), "upgrade to read it")
}

func TestWorkersRunAnotherMeasurement(t *testing.T) {
	t.Parallel()
	db := testkit.Postgres(t)
	l := newSecretsLab(t)
	l.run(keepSecrets + " -o local.csv")
	l.start("worker --store " + db.URL)
	l.run(keepSecrets + " -o shared.csv --distribute --store " + db.URL)
	l.sameFiles("local.csv", "shared.csv")
}
