package agreement

import (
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

// Read reads a file of votes in any of three shapes:
//
//   - nested, with a row for each item and an object of its votes, as our JSON and the paper's label files are;
//   - long, with a row for each vote;
//   - wide, with a row for each item and a column for each judge.
func Read(path string, layout Layout) (*Table, error) {
	expected := slices.Concat(idNames, judgeNames, layout.Judges, []string{"prompt"})
	file, err := table.Read(path, table.Options{Expect: expected, Sheet: layout.Sheet})
	if err != nil {
		return nil, err
	}
	columns, err := findColumns(file)
	if err != nil {
		return nil, err
	}
	r := reader{
		file:       file,
		columns:    columns,
		votes:      &Table{Warnings: file.Warnings},
		judgeIndex: map[string]int{},
		itemIndex:  map[string]int{},
	}
	if err := r.readRows(layout.Judges); err != nil {
		return nil, err
	}
	if err := r.finish(layout.Judges); err != nil {
		return nil, err
	}
	return r.votes, nil
}

// columns are the places of the known columns in a file, or -1.
type columns struct {
	id     int
	source int
	prompt int
	audit  int
	quorum int
	// nested is for a nested table.
	nested int
	// judge and label are for a long table.
	judge int
	label int
}

func findColumns(file *table.Table) (columns, error) {
	finder := table.Finder{Table: file}
	found := columns{
		id:     finder.Optional(idNames...),
		source: finder.Optional("source", "source_dataset"),
		prompt: finder.Optional("prompt"),
		audit:  finder.Optional("audit"),
		quorum: finder.Optional("quorum"),
		nested: finder.Optional("votes", "classifications"),
		judge:  finder.Optional(judgeNames...),
		label:  finder.Optional("label", "vote", "rating"),
	}
	return found, finder.Err
}

// reader builds a table of votes from a file's rows.
type reader struct {
	file    *table.Table
	columns columns
	votes   *Table

	judgeIndex map[string]int // by name, in lower case
	itemIndex  map[string]int // by id
	firstRows  []int          // the number of each item's first row
}

func (r *reader) readRows(judges []string) error {
	_, _, isNested := r.file.Rows[0].At(r.columns.nested).Fields()
	switch {
	case isNested:
		return r.readNested()
	case r.columns.judge >= 0 && r.columns.label >= 0:
		return r.readLong()
	}
	return r.readWide(judges)
}

// newItem adds the item of a row, in a table that has one row for each.
func (r *reader) newItem(row table.Row) (*Item, error) {
	id := row.At(r.columns.id).Key()
	if r.columns.id < 0 {
		id = strconv.Itoa(len(r.votes.Items) + 1)
	}
	if index, seen := r.itemIndex[id]; seen {
		const format = "the id %q is also on %s %d; give each item one row"
		return nil, r.file.Errorf(row, format, id, r.file.Unit, r.firstRows[index])
	}
	return r.addItem(row, id)
}

func (r *reader) addItem(row table.Row, id string) (*Item, error) {
	if id == "" {
		return nil, r.file.Errorf(row, "the row has no id; give it one, or remove it if it is a total or a note")
	}
	if quorum, err := strconv.Atoi(row.At(r.columns.quorum).Key()); err == nil {
		r.votes.Quorum = max(quorum, 0)
	}
	audit, _ := row.At(r.columns.audit).Bool()
	index := len(r.votes.Items)
	r.itemIndex[id] = index
	r.firstRows = append(r.firstRows, row.Number)
	r.votes.Items = append(r.votes.Items, Item{
		ID:     id,
		Source: row.At(r.columns.source).Trimmed(),
		Prompt: row.At(r.columns.prompt).Text,
		Audit:  audit,
	})
	return &r.votes.Items[index], nil
}

// slot returns where an item holds a judge's vote. A judge that is new joins the table.
func (r *reader) slot(item *Item, judge string) (*vote.Vote, error) {
	key := strings.ToLower(judge)
	index, known := r.judgeIndex[key]
	if !known {
		index = len(r.votes.Judges)
		if index == MaxJudges {
			const format = "%s: there are more than the limit of %d judges; check the judge column"
			return nil, fmt.Errorf(format, r.file.Path, MaxJudges)
		}
		r.judgeIndex[key] = index
		r.votes.Judges = append(r.votes.Judges, judge)
	}
	item.padVotes(len(r.votes.Judges))
	return &item.Votes[index], nil
}

// padVotes gives each judge that the item has not met a missing vote.
func (item *Item) padVotes(judges int) {
	item.Votes = slices.Grow(item.Votes, judges-len(item.Votes))
	for len(item.Votes) < judges {
		item.Votes = append(item.Votes, vote.Vote{Status: vote.Missing})
	}
}

// setVote stores a judge's one vote on an item.
func (r *reader) setVote(item *Item, judge string, row table.Row, label, status table.Cell) error {
	slot, err := r.slot(item, judge)
	if err != nil {
		return err
	}
	*slot, err = r.parseVote(row, label, status)
	return err
}

// parseVote reads a label, and the status beside it if the file has one.
func (r *reader) parseVote(row table.Row, label, status table.Cell) (vote.Vote, error) {
	stated := vote.Status(strings.ToLower(status.Trimmed()))
	switch {
	case stated != "" && !slices.Contains(vote.Statuses, stated):
		const format = "%q is not the status of a vote; use one of %v"
		return vote.Vote{}, r.file.Errorf(row, format, stated, vote.Statuses)
	case stated != "" && stated != vote.Voted:
		return vote.Vote{Status: stated}, nil
	// Beside the status "voted", even "NA" is a label.
	case stated == "" && label.Missing(), label.Trimmed() == "":
		return vote.Vote{Status: vote.Missing}, nil
	}
	return vote.Vote{Status: vote.Voted, Label: label.Key()}, nil
}

func (r *reader) warnf(format string, args ...any) {
	r.votes.Warnings = append(r.votes.Warnings, r.file.Path+": "+fmt.Sprintf(format, args...))
}
