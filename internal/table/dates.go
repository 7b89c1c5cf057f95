package table

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Dates and times come out in ISO 8601, whatever the format of the file.
const (
	dateLayout     = time.DateOnly
	timeLayout     = "15:04:05.999999999"
	dateTimeLayout = dateLayout + "T" + timeLayout
)

// dateStyle is what a workbook's number format shows of a number, which is all that marks it as a date.
type dateStyle struct {
	date  bool
	clock bool
}

func (b *workbook) readStyles(part string) error {
	if !b.archive.has(part) {
		return nil
	}
	custom := map[string]dateStyle{}
	return b.archive.walk(part, func(e element) error {
		switch {
		case e.opens("numFmt") && e.parent == "numFmts":
			custom[e.attr("numFmtId")] = styleOfCode(e.attr("formatCode"))
		case e.opens("xf") && e.parent == "cellXfs":
			id := e.attr("numFmtId")
			style, ok := custom[id]
			if !ok {
				style = builtinStyles[id]
			}
			b.dateStyles = append(b.dateStyles, style)
		}
		return nil
	})
}

// builtinStyles are the formats of dates and times that a workbook need not spell out (ECMA-376, 18.8.30).
var builtinStyles = map[string]dateStyle{
	"14": {date: true}, "15": {date: true}, "16": {date: true}, "17": {date: true},
	"18": {clock: true}, "19": {clock: true}, "20": {clock: true}, "21": {clock: true},
	"22": {date: true, clock: true},
	"45": {clock: true}, "47": {clock: true},
}

var (
	elapsedTime = regexp.MustCompile(`\[(h+|m+|s+)\]`)
	decoration  = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
)

func styleOfCode(code string) dateStyle {
	code = strings.ToLower(code)
	if elapsedTime.MatchString(code) {
		return dateStyle{}
	}
	code = decoration.ReplaceAllString(code, "")
	if strings.ContainsAny(code, "#?@") {
		return dateStyle{}
	}
	return dateStyle{date: strings.ContainsAny(code, "yd"), clock: strings.ContainsAny(code, "hs")}
}

// numberText returns a number as it is stored, unless its style shows it as a date or a time.
func (b *workbook) numberText(number, styleNumber string) string {
	if styleNumber == "" {
		return number
	}
	index, err := strconv.Atoi(styleNumber)
	if err != nil || index < 0 || index >= len(b.dateStyles) || b.dateStyles[index] == (dateStyle{}) {
		return number
	}
	const daysToYear10000 = 2_958_466
	days, err := strconv.ParseFloat(number, 64)
	isDate := err == nil && days >= 0 && days < daysToYear10000
	if !isDate {
		return number
	}

	style := b.dateStyles[index]
	moment := b.momentOf(days)
	switch {
	case !style.date && days < 1:
		return moment.Format(timeLayout)
	case !style.clock && days == math.Trunc(days):
		return moment.Format(dateLayout)
	}
	return moment.Format(dateTimeLayout)
}

// momentOf converts a count of days, to the millisecond.
func (b *workbook) momentOf(days float64) time.Time {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case b.from1904:
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	case days < 60:
		epoch = epoch.AddDate(0, 0, 1) // day 60 is a 29 February that 1900 did not have
	}
	const millisecondsPerDay = 24 * 60 * 60 * 1000
	return time.UnixMilli(epoch.UnixMilli() + int64(math.Round(days*millisecondsPerDay))).UTC()
}
