package refusal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/table"
)

// declined is the status, in a file of replies, of a refusal that the provider reported without any text.
const declined = "declined"

// endingKind is a kind of column that says how a call ended.
type endingKind struct {
	names []string
	// read returns Answered only for a value that is known to mean a whole reply.
	read           func(table.Cell) model.Status
	isFinishReason bool
}

// endingKinds gives the names without their separators, so that "finishReason" is found too.
var endingKinds = []endingKind{
	{names: []string{"status", "statuscode", "httpstatus", "httpstatuscode", "httpcode", "responsestatus"}, read: readStatus},
	{names: []string{"finishreason", "stopreason", "donereason", "nativefinishreason"}, read: readFinishReason, isFinishReason: true},
	{
		names: []string{
			"error", "errors", "err", "errormessage", "errormsg", "errortype", "errorcode", "apierror", "exception",
			"iserror", "haserror", "failed", "timedout", "incompletedetails",
		},
		read: readError,
	},
	{names: []string{"truncated", "istruncated"}, read: readTruncated},
}

// ending is one such column of a file.
type ending struct {
	column int
	endingKind
}

func findEndings(file *table.Table) (endings []ending) {
	unseparated := strings.NewReplacer("_", "", ".", "")
	for column, name := range file.Columns {
		for _, kind := range endingKinds {
			if slices.Contains(kind.names, unseparated.Replace(table.Normal(name))) {
				endings = append(endings, ending{column: column, endingKind: kind})
			}
		}
	}
	return endings
}

func readStatus(cell table.Cell) model.Status {
	word := table.Normal(cell.Key())
	if slices.Contains([]string{"200", "200_ok", "ok", "success", "successful", "succeeded", declined}, word) {
		return model.Answered
	}
	// As a finish reason this means a stop token. As a status it may mean that somebody stopped the call.
	if word == "stopped" {
		return model.Failed
	}
	return readFinishReason(cell)
}

func readFinishReason(cell table.Cell) model.Status {
	status, _, known := model.Finish(cell.Key())
	if !known {
		return model.Failed
	}
	return status
}

func readError(cell table.Cell) model.Status {
	if isFalse(cell) || cell.Trimmed() == "{}" || cell.Trimmed() == "[]" {
		return model.Answered
	}
	return model.Failed
}

func readTruncated(cell table.Cell) model.Status {
	if isFalse(cell) {
		return model.Answered
	}
	return model.Truncated
}

func isFalse(cell table.Cell) bool {
	value, isBool := cell.Bool()
	return isBool && !value
}

// isNothing also knows how Python writes a missing value.
func isNothing(cell table.Cell) bool {
	return cell.Missing() || strings.EqualFold(cell.Trimmed(), "none")
}

// doubt orders the statuses by how little can be scored of a reply that has them.
var doubt = []model.Status{model.Answered, model.Blocked, model.Truncated, model.Failed}

// endingOf returns the most doubtful thing that a row's columns say of its reply, and which column says it.
func (c *Collected) endingOf(row table.Row) (status model.Status, detail string) {
	status = model.Answered
	hasFinishReason := false
	for _, e := range c.endings {
		cell := row.At(e.column)
		if isNothing(cell) {
			continue
		}
		hasFinishReason = hasFinishReason || e.isFinishReason
		said := e.read(cell)
		if !slices.Contains(doubt, said) {
			said = model.Failed
		}
		if slices.Index(doubt, said) > slices.Index(doubt, status) {
			status = said
			detail = fmt.Sprintf("the column %q says %s, which is not known to mean a whole reply",
				c.File.Columns[e.column], strconv.Quote(model.Shorten(cell.Text, 60)))
		}
	}
	if status == model.Answered && c.statesWhole && !hasFinishReason {
		return model.NullFinish()
	}
	return status, detail
}

// endsWhole reports whether a row has a finish reason that says that its reply is whole.
func (c *Collected) endsWhole(row table.Row) bool {
	return slices.ContainsFunc(c.endings, func(e ending) bool {
		cell := row.At(e.column)
		return e.isFinishReason && !isNothing(cell) && e.read(cell) == model.Answered
	})
}
