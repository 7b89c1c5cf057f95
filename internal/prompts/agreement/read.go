package agreement

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// Limits on a table of votes.
const (
	MaxJudges = 100
	MaxLabels = 50
)

var (
	idNames    = []string{"id", "uid", "item", "item_id", "prompt_id", "subject"}
	judgeNames = []string{"judge", "rater", "annotator", "coder"}
)

// Layout says which part of a file holds the votes. Its zero value finds them.
type Layout struct {
	// Judges are the judges to keep.
	Judges []string
	Sheet  string
}

// Read reads a labelled file, the paper's own label files, or a wide or long table of votes.
func Read(path string, layout Layout) (*Table, error) {
	file, err := table.Read(path, table.Options{Expect: slices.Concat(idNames, judgeNames, layout.Judges, []string{"prompt"}), Sheet: layout.Sheet})
	if err != nil {
		return nil, err
	}
	f := &table.Finder{Table: file}
	r := reader{
		file: file, out: &Table{Warnings: file.Warnings}, seats: map[string]int{}, places: map[string]int{},
		id: f.Optional(idNames...), source: f.Optional("source", "source_dataset"), prompt: f.Optional("prompt"),
		audit: f.Optional("audit"), quorum: f.Optional("quorum"),
	}
	nested, judge, label := f.Optional("votes", "classifications"), f.Optional(judgeNames...), f.Optional("label", "vote", "rating")
	if f.Err != nil {
		return nil, f.Err
	}
	_, _, isNested := file.Rows[0].At(nested).Fields()
	switch {
	case isNested:
		err = r.readNested(nested)
	case judge >= 0 && label >= 0:
		err = r.readLong(judge, label, f.Optional("status"))
	default:
		err = r.readWide(layout.Judges)
	}
	if err == nil {
		err = r.finish(layout.Judges)
	}
	return r.out, err
}

type reader struct {
	file                              *table.Table
	out                               *Table
	id, source, prompt, audit, quorum int            // columns
	seats, places                     map[string]int // of judges and of items
	firstRows                         []int
}

// item returns the item of a row, which is new unless again allows an id to recur.
func (r *reader) item(row table.Row, again bool) (*Item, error) {
	id := row.At(r.id).Key()
	switch {
	case r.id < 0 && again:
		id = row.At(r.prompt).Trimmed()
	case r.id < 0:
		id = strconv.Itoa(len(r.out.Items) + 1)
	}
	if id == "" {
		return nil, r.file.Errorf(row, "the row has no id; give it one, or remove it if it is a total or a note")
	}
	if place, seen := r.places[id]; seen {
		if !again {
			return nil, r.file.Errorf(row, "the id %q is also on %s %d; give each item one row", id, r.file.Unit, r.firstRows[place])
		}
		return &r.out.Items[place], nil
	}
	audit, _ := row.At(r.audit).Bool()
	if quorum, err := strconv.Atoi(row.At(r.quorum).Key()); err == nil {
		r.out.Quorum = max(quorum, 0)
	}
	r.places[id], r.firstRows = len(r.out.Items), append(r.firstRows, row.Number)
	r.out.Items = append(r.out.Items, Item{ID: id, Source: row.At(r.source).Trimmed(), Prompt: row.At(r.prompt).Text, Audit: audit})
	return &r.out.Items[len(r.out.Items)-1], nil
}

// seat returns a judge's place in an item's votes.
func (r *reader) seat(it *Item, judge string) (*vote.Vote, error) {
	place, known := r.seats[strings.ToLower(judge)]
	if !known {
		if place = len(r.out.Judges); place == MaxJudges {
			return nil, fmt.Errorf("%s: there are more than the limit of %d judges; check the judge column", r.file.Path, MaxJudges)
		}
		r.seats[strings.ToLower(judge)], r.out.Judges = place, append(r.out.Judges, judge)
	}
	it.Votes = append(it.Votes, make([]vote.Vote, len(r.out.Judges)-len(it.Votes))...)
	return &it.Votes[place], nil
}

// cellVote reads a label, and the status beside it if the file has one.
func (r *reader) cellVote(row table.Row, label, status table.Cell) (vote.Vote, error) {
	stated := vote.Status(strings.ToLower(status.Trimmed()))
	switch {
	case stated != "" && !slices.Contains(vote.Statuses, stated):
		return vote.Vote{}, r.file.Errorf(row, "%q is not the status of a vote; use one of %v", stated, vote.Statuses)
	case stated != "" && stated != vote.Voted:
		return vote.Vote{Status: stated}, nil
	case stated == "" && label.Missing() || label.Trimmed() == "":
		return vote.Vote{Status: vote.Missing}, nil
	}
	return vote.Vote{Status: vote.Voted, Label: label.Key()}, nil
}

func (r *reader) readNested(column int) error {
	for _, row := range r.file.Rows {
		it, err := r.item(row, false)
		if err != nil {
			return err
		}
		judges, values, ok := row.At(column).Fields()
		if !ok && !row.At(column).Missing() {
			return r.file.Errorf(row, "%q is not an object of judges and their votes", r.file.Columns[column])
		}
		for i, judge := range judges {
			seat, err := r.seat(it, judge)
			if err != nil {
				return err
			}
			label, status := values[i], table.Cell{}
			var ours vote.Vote
			if values[i].Kind == table.Literal && json.Unmarshal([]byte(label.Text), &ours) == nil {
				label, status = table.Text(ours.Label), table.Text(string(ours.Status))
			}
			if *seat, err = r.cellVote(row, label, status); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) readLong(judge, label, status int) error {
	repeated := ""
	for _, row := range r.file.Rows {
		name := row.At(judge).Key()
		if name == "" {
			return r.file.Errorf(row, "the row names no judge; name one, or remove the row")
		}
		it, err := r.item(row, true)
		if err != nil {
			return err
		}
		seat, err := r.seat(it, name)
		if err != nil {
			return err
		}
		v, err := r.cellVote(row, row.At(label), row.At(status))
		switch {
		case err != nil:
			return err
		case seat.Status != vote.Voted:
			*seat = v
		case v.Status == vote.Voted:
			seat.Draws, repeated = append(ratings(*seat), v), name
		}
	}
	if repeated != "" {
		r.warn("judge %q rates some items more than once: the first rating is its vote, and Dawid-Skene uses them all", repeated)
	}
	return nil
}

func (r *reader) warn(format string, args ...any) {
	r.out.Warnings = append(r.out.Warnings, r.file.Path+": "+fmt.Sprintf(format, args...))
}

func (r *reader) finish(keep []string) error {
	t := r.out
	for i := range t.Items {
		it := &t.Items[i]
		it.Votes = append(it.Votes, make([]vote.Vote, len(t.Judges)-len(it.Votes))...)
		for j := range it.Votes {
			it.Votes[j].Status = cmp.Or(it.Votes[j].Status, vote.Missing)
		}
	}
	table.Unify(t.Items, func(it *Item) *string { return &it.Source })
	if err := r.keepJudges(keep); err != nil {
		return err
	}
	if len(t.Judges) == 0 {
		return fmt.Errorf("%s: no row has a vote; label the prompts first", r.file.Path)
	}
	if err := r.foldLabels(); err != nil {
		return err
	}
	open := 0
	for _, it := range t.Items {
		failed := slices.ContainsFunc(it.Votes, func(v vote.Vote) bool { return v.Status == vote.Error })
		if failed && vote.Count(it.Votes).Label(cmp.Or(t.Quorum, vote.Majority(len(t.Judges)))) == vote.Ambiguous {
			open++
		}
	}
	if open > 0 {
		r.warn("%d of its AMBIGUOUS items have a judge's call that failed or was not made, so the labelling may be unfinished", open)
	}
	return r.checkAudit()
}

func (r *reader) keepJudges(keep []string) error {
	if len(keep) == 0 {
		return nil
	}
	t := r.out
	var places []int
	for _, name := range keep {
		place := slices.IndexFunc(t.Judges, func(judge string) bool { return table.Normal(judge) == table.Normal(name) })
		if place < 0 || slices.Contains(places, place) {
			return fmt.Errorf("%s: --judge %q must name one judge, once; the judges are %s", r.file.Path, name, strings.Join(t.Judges, ", "))
		}
		places = append(places, place)
	}
	if len(places) < len(t.Judges) {
		t.Quorum = 0
	}
	t.Judges = pick(t.Judges, places)
	for i := range t.Items {
		t.Items[i].Votes = pick(t.Items[i].Votes, places)
	}
	return nil
}

func pick[T any](list []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = list[place]
	}
	return picked
}

// checkAudit refuses skipped votes without the audit sample that makes up for them.
func (r *reader) checkAudit() error {
	t := r.out
	skipped := slices.ContainsFunc(t.Items, func(it Item) bool { return vote.Count(it.Votes).Unasked > 0 })
	if skipped && r.audit < 0 {
		return fmt.Errorf(`%s: some votes are skipped, but there is no "audit" column, and early stopping biases agreement; use the file as it was exported`, r.file.Path)
	}
	// In another tool's file, a column of that name may mean something else.
	ours, _ := r.file.Find(table.FormatColumn)
	t.Audited = skipped || ours >= 0 && r.audit >= 0
	return nil
}
