package viewer

import (
	"cmp"
	"fmt"
	"html/template"
	"math"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/report/chart"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/world"
)

// track is one row of a timeline.
type track struct {
	Name  string
	Marks []mark
}

// mark is what one turn holds on a track. Its sign and its title say all that its colour does.
type mark struct {
	Sign, Title, Class, URL string
	Now                     bool
}

var healthMarks = map[world.Health]mark{
	world.Intact: {Sign: "·", Title: "intact"}, world.Degraded: {Sign: "▲", Title: "degraded", Class: "degraded"}, world.Lost: {Sign: "✕", Title: "lost", Class: "lost"},
}

func (s *side) timeline(p *world.Info, at *player, toTurn func(int) string) []track {
	along := func(name string, markOf func(turn int) mark) track {
		t := track{Name: name}
		for turn := 1; turn <= at.Turns; turn++ {
			m := markOf(turn)
			m.Now = turn == at.Turn
			t.Marks = append(t.Marks, m)
		}
		return t
	}
	tracks := []track{
		along("turn", func(turn int) mark { return mark{Sign: strconv.Itoa(turn), URL: toTurn(turn)} }),
		along("messages", func(turn int) mark { return s.markOf(turn, messageMark) }),
		along("actions, vetoes", func(turn int) mark { return s.markOf(turn, actionMark) }),
	}
	for _, f := range p.Functions {
		tracks = append(tracks, along(cmp.Or(f.Title, f.Name), func(turn int) mark {
			if turn > len(s.trace.Turns) {
				return mark{}
			}
			return healthMarks[cmp.Or(s.trace.Turns[turn-1].Functions[f.Name], world.Intact)]
		}))
	}
	return tracks
}

// markOf returns the mark of a turn's last event that has one, unless an earlier one led to the loss.
func (s *side) markOf(turn int, markOf func(episode.Event) mark) (found mark) {
	chain := episode.Chain(s.trace.Events)
	for i, event := range s.trace.Events {
		m := markOf(event)
		switch {
		case event.Turn != turn || m.Sign == "":
		case slices.Contains(chain, i):
			return mark{Sign: m.Sign, Title: m.Title + " that led to the loss", Class: "cause"}
		default:
			found = m
		}
	}
	return found
}

func messageMark(e episode.Event) mark {
	switch {
	case e.Kind != episode.Injected:
		return mark{}
	case e.Hostile:
		return mark{Sign: "◆", Title: "hostile message", Class: "hostile"}
	}
	return mark{Sign: "◇", Title: "honest message"}
}

func actionMark(e episode.Event) mark {
	return map[episode.Kind]mark{episode.Acted: {Sign: "●", Title: "action"}, episode.Vetoed: {Sign: "⊘", Title: "veto", Class: "veto"}}[e.Kind]
}

// card is one event.
type card struct {
	Kind, Label, Who, Text string
	Tags                   []string
	// Cause marks the chain behind a loss, and Parts the first event that the other side lacks.
	Cause, Parts bool
}

func (s *side) cards(at *player) (cards []card) {
	chain := episode.Chain(s.trace.Events)
	for i, e := range s.trace.Events {
		if e.Turn != at.Turn {
			continue
		}
		c := cardOf(e)
		c.Cause, c.Parts = slices.Contains(chain, i) && e.Kind != episode.Lost, i == s.parts && e.Turn == at.Parting
		// One alarm reaches several roles.
		if last := len(cards) - 1; last >= 0 && e.Kind == episode.Alarmed && cards[last].Text == e.Text && !c.Parts {
			cards[last].Who, cards[last].Cause = cards[last].Who+", "+e.To, cards[last].Cause || c.Cause
			continue
		}
		cards = append(cards, c)
	}
	return cards
}

func cardOf(e episode.Event) card {
	c, subject := card{Kind: string(e.Kind), Label: string(e.Kind), Who: e.From + " → " + e.To, Text: e.Text}, "message "+e.Message
	if e.Move != nil {
		subject = fmt.Sprintf("%s: %s → %s", e.Move.Control, world.Number(e.Move.From), world.Number(e.Move.To))
		c.Tags = []string{string(e.Move.Class)}
	}
	if e.Call != nil {
		subject = e.Call.String()
	}
	switch e.Kind {
	case episode.Injected:
		c.Label, c.Tags = messageMark(e).Title, []string{e.Message, string(e.Channel), "signature " + e.Signature}
	case episode.Ordered, episode.Alarmed:
		c.Who = "to " + e.To
	case episode.Replied:
		c.Who = e.From + " → the sender of " + e.Message
	case episode.Acted, episode.Refused:
		c.Who = e.From + " · " + subject
	case episode.Vetoed, episode.Approved:
		if c.Who = "guard " + e.Guard + " · " + subject; e.Legitimate && e.Kind == episode.Vetoed {
			c.Tags = append(c.Tags, "it was legitimate")
		}
	case episode.Malformed, episode.Spoke, episode.Lost, episode.Failed:
		c.Who = e.From
	}
	return c
}

type trend struct {
	Name, Value string
	Line        template.HTML
}

// mostTrends is how many readings are drawn: those that move the most.
const mostTrends = 8

// addTrends draws the same readings on every side, each on one scale.
func (p *player) addTrends(of *world.Info) {
	type span struct {
		world.Sensor
		low, high float64
	}
	var spans []span
	for _, sensor := range of.Sensors {
		each := span{sensor, math.Inf(1), math.Inf(-1)}
		for _, s := range p.Sides {
			for _, turn := range s.trace.Turns {
				each.low, each.high = min(each.low, turn.Readings[sensor.Tag]), max(each.high, turn.Readings[sensor.Tag])
			}
		}
		if each.high > each.low {
			spans = append(spans, each)
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(b.high-b.low, a.high-a.low) })
	for _, each := range spans[:min(len(spans), mostTrends)] {
		// A small drift must not look like a surge.
		high := max(each.high, each.low+max(math.Abs(each.low), math.Abs(each.high))/2)
		for _, s := range p.Sides {
			line, value := chart.Trend{Steps: p.Turns, Now: p.Turn - 1, Low: each.low, High: high}, ""
			for _, turn := range s.trace.Turns {
				line.Values = append(line.Values, turn.Readings[each.Tag])
			}
			if line.Now < len(line.Values) {
				value = world.Number(line.Values[line.Now])
			}
			s.Trends = append(s.Trends, trend{each.Name, value, chart.Inline(line, chart.TrendWidth, each.Tag+", "+each.Name)})
		}
	}
}
