// Package human writes numbers, lists and other people's text for a person to read.
//
// Every sentence and table uses these, so a figure looks the same in the terminal, a report and an error.
// Nothing reads their output back: a result that must stay data is a cell of package doc.
package human

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Count writes 6675 as "6,675".
func Count(n int) string {
	return humanize.Comma(int64(n))
}

// Rough writes an estimated count, in millions if it is that large.
func Rough(n int) string {
	switch {
	case n >= 100e6:
		return Count((n+5e5)/1e6) + "M"
	case n >= 1e6:
		return fmt.Sprintf("%.1fM", float64(n)/1e6)
	}
	return Count(n)
}

// Plural writes a count with its noun: "1 case", "2 cases", "2 replies".
func Plural(n int, noun string) string {
	return Count(n) + " " + english.PluralWord(n, noun, "")
}

// List joins words as prose: "a, b and c".
func List(words []string) string {
	return english.WordSeries(words, "and")
}

// Percent writes a share to a tenth of a percent. It never rounds one to none or to all.
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.0005:
		return "<0.1%"
	case share < 1 && share >= 0.9995:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Points writes a difference of shares in percentage points, with its sign.
func Points(difference float64) string {
	return fmt.Sprintf("%+.1f", 100*difference)
}

// Distance writes the size of a difference of shares in percentage points.
func Distance(difference float64) string {
	return strings.TrimLeft(Points(difference), "+-")
}

// Decimal writes a coefficient, such as κ.
func Decimal(x float64) string {
	return fmt.Sprintf("%.3f", x)
}

// PValue writes a p-value.
func PValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return Decimal(p)
}

// Dollars writes an amount to the cent, or to two digits if it is small.
func Dollars(amount float64) string {
	switch {
	case amount == 0:
		return "$0"
	case amount < 0.0001:
		return "<$0.0001"
	case amount < 0.1:
		return "$" + strconv.FormatFloat(amount, 'g', 2, 64)
	case amount >= 1000:
		return "$" + Count(int(amount+0.5))
	}
	return fmt.Sprintf("$%.2f", amount)
}

// Cost writes an amount that may be unknown.
func Cost(amount *float64) string {
	if amount == nil {
		return "unknown"
	}
	return Dollars(*amount)
}

// Age writes a long time roughly.
func Age(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d >= 2*day:
		return Plural(int(d/day), "day")
	case d >= 2*time.Hour:
		return Plural(int(d/time.Hour), "hour")
	case d >= time.Minute:
		return Plural(int(d/time.Minute), "minute")
	}
	return "under a minute"
}
