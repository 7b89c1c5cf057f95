// Package panel puts one rubric's question to several judges, and keeps every vote.
package panel

import (
	"context"
	"strconv"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// Seat is a model and its occurrence on the panel, so reordering the panel changes no seat.
type Seat struct {
	Model      string `json:"model"`
	Occurrence int    `json:"occurrence"`
}

// Name is the model, with a number from its second seat on.
func (s Seat) Name() string {
	if s.Occurrence == 1 {
		return s.Model
	}
	return s.Model + "#" + strconv.Itoa(s.Occurrence)
}

// Panel is the judges, and how they are asked.
type Panel struct {
	Rubric   *rubric.Rubric `json:"-"`
	Seats    []Seat         `json:"seats"`
	Quorum   int            `json:"quorum"`
	Sampling model.Sampling `json:"sampling"`
	// Repeats is how many times each seat is asked about each item.
	Repeats int `json:"repeats"`
}

// New seats the models in order. A quorum of 0 means more than half the seats.
func New(r *rubric.Rubric, models []string, quorum, repeats int, sampling model.Sampling) (Panel, error) {
	p := Panel{Rubric: r, Quorum: quorum, Sampling: sampling, Repeats: repeats}
	seen := map[string]int{}
	for _, name := range models {
		seen[name]++
		p.Seats = append(p.Seats, Seat{name, seen[name]})
	}
	var err error
	p.Quorum, err = vote.Quorum(quorum, len(models))
	return p, err
}

// Names returns the name of each seat.
func (p Panel) Names() []string {
	names := make([]string, len(p.Seats))
	for i, seat := range p.Seats {
		names[i] = seat.Name()
	}
	return names
}

// Ask returns one seat's vote on one item.
func (p Panel) Ask(ctx context.Context, asker model.Asker, seat Seat, id string, subject rubric.Subject) vote.Vote {
	req := model.Request{Messages: p.Rubric.Messages(subject), Sampling: p.Sampling}
	draws := make([]vote.Vote, p.Repeats)
	for repeat := range draws {
		place := model.Place{Item: id, Seat: strconv.Itoa(seat.Occurrence), Repeat: repeat}
		draws[repeat] = p.Rubric.Read(asker.Ask(ctx, seat.Model, place, req))
	}
	return vote.Combine(draws)
}

// Models returns each seat's model once.
func (p Panel) Models() (names []string) {
	for _, seat := range p.Seats {
		if seat.Occurrence == 1 {
			names = append(names, seat.Model)
		}
	}
	return names
}

// WithStoredRubric returns the panel of a run's settings, with the rubric that the run stored.
func (p Panel) WithStoredRubric(record run.Record) (Panel, error) {
	source, err := record.Document("rubric")
	if err != nil {
		return p, err
	}
	file, err := yamlfile.Parse("the rubric of run "+record.ID, source)
	if err == nil {
		p.Rubric, err = rubric.FromFile(file)
	}
	return p, err
}
