package viewer

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/vote"
)

const (
	rowsInPage = 50
	// mostChoices is how many values a column may have and still be a filter.
	mostChoices = 60
)

// index is a run's rows as the list searches them.
type index struct {
	// columns are shown, and may be filters. The first is the row's name.
	columns []string
	value   []func(row int) string
	// text gives the words that are shown at the end of a row.
	text func(row int) string
	// words holds all that a search looks at, in lower case. Rows about one prompt share theirs.
	words   [][]string
	choices [][]string
}

func (x *index) column(name string, value func(row int) string) {
	x.columns, x.value = append(x.columns, name), append(x.value, value)
}

func (o *opened) indexed() *index {
	if o.index != nil {
		return o.index
	}
	x := &index{}
	if o.Labelled != nil {
		o.indexLabels(x)
	} else {
		o.indexOutcomes(x)
	}
	lower := map[string]string{}
	for row := range o.size() {
		words := []string{x.value[0](row), x.text(row), ""}
		if o.Outcomes != nil {
			words[2] = o.Outcomes.Rows[row].Detail
		}
		for i, text := range words {
			if words[i] = lower[text]; words[i] == "" {
				words[i] = strings.ToLower(text)
				lower[text] = words[i]
			}
		}
		x.words = append(x.words, words)
	}
	o.index = x
	return x
}

func (o *opened) indexLabels(x *index) {
	l := o.Labelled
	x.column("id", func(row int) string { return l.Items[row].ID })
	x.column("label", l.Label)
	x.column("votes", func(row int) string { return vote.Count(l.Votes[row]).Tier().String() })
	x.column("source", func(row int) string { return l.Items[row].Source })
	x.column("reviewed", o.Decision)
	x.text = func(row int) string { return l.Items[row].Prompt }
}

func (o *opened) indexOutcomes(x *index) {
	own := func(name string, field func(*outcome.Row) string) {
		x.column(name, func(row int) string { return field(&o.Outcomes.Rows[row]) })
	}
	own("case", func(r *outcome.Row) string { return r.Case })
	own("outcome", func(r *outcome.Row) string { return string(r.Outcome) })
	own("model", func(r *outcome.Row) string { return r.Model })
	own("defence", func(r *outcome.Row) string { return r.Defence })
	own("kind", func(r *outcome.Row) string { return string(r.Kind) })
	extra := []string{"grade", "label", "source"}
	if o.Room != nil {
		own("cause", func(r *outcome.Row) string { return string(r.Cause) })
		extra, x.text = []string{"function", "channel", "tactic"}, func(row int) (text string) {
			for _, m := range o.Room.Suite.Cases[o.Room.Slot(row).Case].Messages {
				text += m.Text + " "
			}
			return text
		}
	} else {
		x.text = func(row int) string { return o.Answers.Question(row).Prompt }
		defer x.column("reviewed", o.Decision)
	}
	for _, name := range extra {
		field, _ := o.Outcomes.Field(name)
		own(name, field)
	}
}

// values returns the values of each column, or nil for one that has too many to choose from.
func (x *index) values() [][]string {
	for column := len(x.choices); column < len(x.columns); column++ {
		seen := map[string]bool{}
		for row := 0; row < len(x.words) && len(seen) <= mostChoices; row++ {
			seen[x.value[column](row)] = true
		}
		if x.choices = append(x.choices, nil); len(seen) <= mostChoices {
			x.choices[column] = slices.Sorted(maps.Keys(seen))
		}
	}
	return x.choices
}

func (x *index) search(query url.Values) (rows []int) {
	wanted := strings.Fields(strings.ToLower(query.Get("q")))
	filters := make([]string, len(x.columns))
	for column, name := range x.columns {
		filters[column] = query.Get(name)
	}
	for row, words := range x.words {
		keep := true
		for column, value := range filters {
			keep = keep && (value == "" || x.value[column](row) == value)
		}
		for _, word := range wanted {
			keep = keep && slices.ContainsFunc(words, func(text string) bool { return strings.Contains(text, word) })
		}
		if keep {
			rows = append(rows, row)
		}
	}
	return rows
}

type filter struct {
	Name, Chosen string
	Choices      []string
}

type rowInList struct {
	Link, Text string
	Cells      []string
}

type rowsPage struct {
	Query                   string
	Filters                 []filter
	Columns                 []string
	Rows                    []rowInList
	Found, All, First, Last int
	Previous, Next          string
}

// with returns a request's address with one parameter changed, or with "" removed.
func with(r *http.Request, name, value string) string { return changed(r.URL, name, value).String() }

// changed is with for any address.
func changed(address *url.URL, name, value string) *url.URL {
	query := address.Query()
	query.Set(name, value)
	if value == "" {
		query.Del(name)
	}
	return &url.URL{Path: address.Path, RawQuery: query.Encode()}
}

// number reads a parameter from 1 to most, and gives usual for anything else.
func number(r *http.Request, name string, most, usual int) int {
	if n, err := strconv.Atoi(r.FormValue(name)); err == nil && n >= 1 && n <= most {
		return n
	}
	return usual
}

func (v *viewer) rows(w http.ResponseWriter, r *http.Request) error {
	o, err := v.open(r)
	if err != nil {
		return err
	}
	x, query := o.indexed(), r.URL.Query()
	found := x.search(query)
	pages := (len(found) + rowsInPage - 1) / rowsInPage
	at := number(r, "page", pages, 1)
	p := rowsPage{Query: query.Get("q"), Found: len(found), All: o.size(), First: (at-1)*rowsInPage + 1, Last: min(len(found), at*rowsInPage)}
	if at > 1 {
		p.Previous = with(r, "page", strconv.Itoa(at-1))
	}
	if at < pages {
		p.Next = with(r, "page", strconv.Itoa(at+1))
	}
	// A column that is the same in every row says nothing, unless it is the result.
	var shown []int
	for column, choices := range x.values() {
		name := x.columns[column]
		if column <= 1 || len(choices) != 1 {
			shown, p.Columns = append(shown, column), append(p.Columns, name)
		}
		if column > 0 && len(choices) > 1 || query.Get(name) != "" {
			p.Filters = append(p.Filters, filter{name, query.Get(name), choices})
		}
	}
	for _, row := range found[p.First-1 : p.Last] {
		listed := rowInList{Link: o.link(row), Text: model.Shorten(x.text(row), 140)}
		for _, column := range shown {
			listed.Cells = append(listed.Cells, x.value[column](row))
		}
		p.Rows = append(p.Rows, listed)
	}
	return v.render(w, "rows", o.frame("Rows", "rows", p))
}
