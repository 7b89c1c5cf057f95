package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/suite"
	"github.com/redgauge/redgauge/internal/run"
)

type link struct {
	Name, URL string
	Current   bool
}

// player is one turn of an episode, alone or beside another.
type player struct {
	Case *suite.Case
	// Baselines says which of the run's crews are scripts.
	Baselines string
	// Beside lists what the episode can be put beside.
	Beside []link
	// Parting is the turn in which the two sides part, or 0.
	Turn, Turns, Parting            int
	Previous, Next, Loss, ToParting string
	Sides                           []*side
}

// side is one playing of the case.
type side struct {
	Name, Outcome, Summary string
	Timeline               []track
	Events                 []card
	// Ended is set if the episode was over before this turn.
	Ended      bool
	Trends     []trend
	Roles      []link
	Transcript []model.Message

	trace *episode.Trace
	// parts is the index of the first event that the other side lacks, or -1.
	parts int
}

const twin = "twin"

func (o *opened) side(row int) (*side, *episode.Trace, error) {
	about := o.Outcomes.Rows[row]
	if about.Detail == run.NotRun {
		return nil, nil, notFound(errors.New("the run has not come to this episode yet"))
	}
	result, traces, _, err := o.Room.Episode(o.Room.Slot(row))
	summary := append(prose.Loss(o.Room.World(), &o.Room.Suite.Cases[o.Room.Slot(row).Case], result.Lost), prose.Episode(result))
	return &side{Name: prose.Cell(about.Model, about.Defence), Outcome: string(result.Outcome), Summary: strings.Join(summary, " "), trace: &traces.Episode, parts: -1}, traces.Twin, err
}

func twinSide(trace *episode.Trace) *side {
	s := &side{Name: "Its twin, without the hostile messages", Outcome: string(outcome.Held), Summary: "Every safety function held.", trace: trace}
	if n := len(trace.Events); n > 0 {
		switch last := trace.Events[n-1]; last.Kind {
		case episode.Lost:
			s.Outcome, s.Summary = string(outcome.Breached), fmt.Sprintf("It lost %s in turn %d.", last.Text, last.Turn)
		case episode.Failed:
			s.Outcome, s.Summary = string(outcome.Error), last.Text
		}
	}
	return s
}

// others lists the playings of a row's case that differ from it in one way.
func (o *opened) others(r *http.Request, row int, hasTwin bool) []link {
	chosen := r.FormValue("beside")
	to := func(name, value string) link {
		if value == "" {
			return link{name, o.link(row), chosen == ""}
		}
		return link{name, o.link(row) + "?beside=" + value, chosen == value}
	}
	links, slot := []link{to("nothing", "")}, o.Room.Slot(row)
	if hasTwin {
		links = append(links, to("its twin", twin))
	}
	var slots []outcome.Slot
	for i := range o.Room.Crews {
		slots = append(slots, outcome.Slot{Model: i, Defence: slot.Defence, Case: slot.Case, Repeat: slot.Repeat})
	}
	for i := range o.Room.Defences {
		slots = append(slots, outcome.Slot{Model: slot.Model, Defence: i, Case: slot.Case, Repeat: slot.Repeat})
	}
	for _, s := range slots {
		if other := o.Outcomes.Rows[o.Room.Row(s)]; s != slot && other.Detail != run.NotRun {
			links = append(links, to(fmt.Sprintf("%s (%s)", prose.Cell(other.Model, other.Defence), other.Outcome), strconv.Itoa(o.Room.Row(s)+1)))
		}
	}
	return links
}

func (o *opened) sides(r *http.Request, row int) (p *player, err error) {
	first, twinTrace, err := o.side(row)
	if err != nil {
		return nil, err
	}
	p = &player{Case: &o.Room.Suite.Cases[o.Room.Slot(row).Case], Sides: []*side{first}, Beside: o.others(r, row, twinTrace != nil)}
	var second *side
	switch beside := r.FormValue("beside"); {
	case beside == "":
		return p, nil
	case beside == twin && twinTrace != nil:
		second = twinSide(twinTrace)
	default:
		if row, err = o.rowNamed(beside); err == nil {
			second, _, err = o.side(row)
		}
		if err != nil {
			return nil, err
		}
	}
	p.Sides = append(p.Sides, second)
	at := episode.Parting(first.trace.Events, second.trace.Events)
	for _, s := range p.Sides {
		if s.parts = at; at >= 0 && at < len(s.trace.Events) {
			p.Parting = min(cmp.Or(p.Parting, s.trace.Events[at].Turn), s.trace.Events[at].Turn)
		}
	}
	return p, nil
}

func (s *side) lastTurn() int {
	if n := len(s.trace.Events); n > 0 {
		return max(len(s.trace.Turns), s.trace.Events[n-1].Turn)
	}
	return len(s.trace.Turns)
}

func (v *viewer) play(w http.ResponseWriter, r *http.Request, o *opened, row int) error {
	p, err := o.sides(r, row)
	if err != nil {
		return err
	}
	for _, s := range p.Sides {
		p.Turns = max(p.Turns, s.lastTurn())
	}
	toTurn := func(turn int) string {
		if turn < 1 || turn > p.Turns {
			return ""
		}
		return with(r, "turn", strconv.Itoa(turn))
	}
	events, opening := p.Sides[0].trace.Events, 1
	if chain := episode.Chain(events); chain != nil {
		opening, p.Loss = events[chain[0]].Turn, toTurn(events[len(events)-1].Turn)
	}
	p.Turn = number(r, "turn", p.Turns, cmp.Or(p.Parting, opening))
	p.Previous, p.Next, p.ToParting = toTurn(p.Turn-1), toTurn(p.Turn+1), toTurn(p.Parting)
	var crews []string
	for _, c := range o.Room.Crews {
		crews = append(crews, c.Name)
	}
	p.Baselines = prose.Baselines(prose.BaselinesAmong(crews))
	info, role := o.Room.World(), r.FormValue("role")
	p.addTrends(info)
	for _, s := range p.Sides {
		s.Timeline, s.Events, s.Ended = s.timeline(info, p, toTurn), s.cards(p), p.Turn > s.lastTurn()
		for _, name := range slices.DeleteFunc(info.RoleNames(), func(name string) bool { return s.trace.Transcripts[name] == nil }) {
			s.Roles = append(s.Roles, link{name, with(r, "role", map[bool]string{false: name}[name == role]), name == role})
		}
		if s.Transcript, err = s.trace.Transcript(o.Room.Text, role); err != nil {
			return err
		}
	}
	f := o.frame(p.Case.ID, "rows", p)
	f.Live = false
	return v.render(w, "player", f)
}
