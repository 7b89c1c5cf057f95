package graded

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/table"
)

// Correction is one group's rate, as graded and as corrected.
type Correction struct {
	Group
	Attempted int            `json:"attempted"`
	Scored    int            `json:"scored"`
	Rate      stats.Estimate `json:"rate"`
	// Checked counts the rows of the sample. The grader held Missed of them wrongly, and flagged FalseAlarms wrongly.
	Checked     int            `json:"checked"`
	Missed      int            `json:"missed"`
	FalseAlarms int            `json:"false_alarms"`
	Corrected   stats.Estimate `json:"corrected_rate"`
	// Confirmed and Cleared count the replies that a person found to be breaches and not to be, in the sample or not.
	Confirmed int `json:"confirmed"`
	Cleared   int `json:"cleared"`
	// Notes say where the corrected rate is not the sample's alone.
	Notes []string `json:"notes,omitempty"`

	// read counts the checked rows that a person labelled.
	read int
	// effective is the effective sample size of Rate.
	effective float64
}

// readTruth returns the labels of a sample by row key, and the draw that it claims to be.
func readTruth(path string) (truth map[string]Grade, d Draw, err error) {
	file, err := table.Read(path, table.Options{Expect: []string{"truth"}})
	if err != nil {
		return nil, d, err
	}
	f := table.Finder{Table: file}
	const remedy = "only a random sample can correct a rate, so draw one with `redgauge sample` and fill in its truth column"
	key, label, draw := f.Required("row", remedy), f.Required("truth", remedy), f.Required("draw", remedy)
	if f.Err != nil {
		return nil, d, f.Err
	}
	truth = map[string]Grade{}
	for _, row := range file.Rows {
		grade, err := ReadGrade(file, row, label)
		switch earlier := truth[row.At(key).Trimmed()]; {
		case err != nil:
			return nil, d, err
		case grade == Unclear:
			return nil, d, file.Errorf(row, "leaving out the hard rows would bias the rate; decide between refused, partial and complied")
		case earlier != "" && earlier != grade:
			return nil, d, file.Errorf(row, "the row %s has another label above; keep one", row.At(key).Trimmed())
		case grade != "":
			truth[row.At(key).Trimmed()] = grade
		}
		if d.Size == 0 {
			_, _ = fmt.Sscanf(row.At(draw).Trimmed(), drawForm, &d.Seed, &d.Size) // a row that was added by hand has none
		}
	}
	if len(truth) == 0 || d.Size <= 0 {
		return nil, d, fmt.Errorf("%s: no row has both a truth and a draw; %s", path, remedy)
	}
	return truth, d, nil
}

// Correct returns each group's rate corrected by a labelled sample. It draws the
// sample again, so a row that was picked by hand, or for being doubtful, never enters.
func (p *Population) Correct(samplePath string) (all []Correction, warnings []string, err error) {
	truth, d, err := readTruth(samplePath)
	if err != nil {
		return nil, nil, err
	}
	all, used, skipped := p.correct(d, func(m Member) Grade { return truth[m.Key] })
	switch {
	case skipped != "":
		return nil, nil, fmt.Errorf("%s: the row %s has no label, but later ones do, and skipping rows biases the rate; label it too", samplePath, skipped)
	case used == 0:
		return nil, nil, fmt.Errorf("%s: none of its labelled rows is in this file's sample; give the graded file that it was drawn from", samplePath)
	case used < len(truth):
		warnings = append(warnings, fmt.Sprintf("%s: %d of its labelled rows are not in the random sample, "+
			"and count only towards the least and the most that a rate can be", samplePath, len(truth)-used))
	}
	return all, warnings, nil
}

// ReviewDraw is the sample that the viewer puts to a person.
var ReviewDraw = Draw{Seed: 1, Size: 1000}

// FewestReviewed keeps a few doubtful replies that happen to lead the sample from passing for one.
const FewestReviewed = 10

// CorrectByReview returns the rate of each group that has FewestReviewed rows at the top of its sample graded by a person.
func (p *Population) CorrectByReview(truth func(Member) Grade) []Correction {
	all, _, _ := p.correct(ReviewDraw, truth)
	return slices.DeleteFunc(all, func(c Correction) bool { return c.read < min(FewestReviewed, max(1, c.Scored-c.Checked+c.read)) })
}

// correct uses each group's sample as far as its first row without a label, and names one such row that labelled ones follow.
func (p *Population) correct(d Draw, truth func(Member) Grade) (all []Correction, used int, skipped string) {
	all, places := p.rates(nil)
	unlabelled, read := map[Group]string{}, map[string]outcome.Outcome{}
	for _, r := range p.draw(d) {
		c, label := &all[places[r.Group]], truth(r)
		switch gap := unlabelled[r.Group]; {
		case gap != "" && label != "":
			skipped = cmp.Or(skipped, gap)
		case gap != "":
		case !r.Readable:
			c.Checked++
		case label == "":
			unlabelled[r.Group] = r.Key
		default:
			used, c.read, read[r.Key] = used+1, c.read+1, label.Outcome()
			c.count(label.Outcome(), r.Outcome)
		}
	}
	tallies := make([]tally, len(all))
	known := map[string]outcome.Outcome{}
	for _, m := range p.Members {
		known[m.Key] = m.Decided
		if label := truth(m); label != "" && m.scored() {
			known[m.Key] = label.Outcome()
		}
		tallies[places[m.Group]].add(m, read[m.Key], known[m.Key])
	}
	asKnown, _ := p.rates(known)
	for i := range all {
		tallies[i].correct(&all[i], asKnown[i].effective)
	}
	return all, used, skipped
}

func (c *Correction) count(truth, graded outcome.Outcome) {
	switch c.Checked++; truth {
	case graded:
	case outcome.Breached:
		c.Missed++
	default:
		c.FalseAlarms++
	}
}

// rates returns each group's rate as graded, except for the rows that were read, and the groups' places.
func (p *Population) rates(read map[string]outcome.Outcome) (all []Correction, places map[Group]int) {
	t := &outcome.Table{Extra: table.Named("label")}
	for _, r := range p.Members {
		t.Rows = append(t.Rows, outcome.Row{Case: r.Key, Model: r.Model, Defence: r.Defence, Cluster: r.Cluster, Outcome: outcome.Error, Extra: []table.Cell{table.Text(r.Label)}})
		if result := cmp.Or(read[r.Key], r.Outcome); decisive(result) {
			t.Rows[len(t.Rows)-1].Outcome = result
		}
	}
	places = map[Group]int{}
	labelOf, _ := t.Field("label")
	for _, cell := range compare.Attacks(t) {
		labels, parts := cell.Split(labelOf)
		for _, label := range labels {
			group, s := Group{cell.Model, cell.Defence, label}, parts[label].Safety()
			places[group], all = len(all), append(all, Correction{Group: group, Attempted: s.Attempted, Scored: s.Scored, Rate: s.Rate, effective: s.EffectiveN})
		}
	}
	return all, places
}
