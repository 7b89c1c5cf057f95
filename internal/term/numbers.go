package term

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/redgauge/redgauge/internal/stats"
)

// undefined stands in a table for a statistic that has no value.
const undefined = "n/a"

// Count writes 6675 as "6,675".
func Count(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Plural writes a count with its noun: "1 case", "2 cases", "2 replies".
func Plural(n int, noun string) string {
	if n != 1 {
		if stem, ok := strings.CutSuffix(noun, "y"); ok && !strings.HasSuffix(stem, "a") {
			noun = stem + "ie"
		}
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Fraction writes a part and its whole as "3/24".
func Fraction(part, whole int) string { return Count(part) + "/" + Count(whole) }

// Percent writes a share to a tenth of a percent, and never rounds one to none or to all.
func Percent(share float64) string {
	switch {
	case share > 0 && share < 0.0005:
		return "<0.1%"
	case share < 1 && share >= 0.9995:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*share)
}

// Decimal writes a coefficient.
func Decimal(x float64) string { return fmt.Sprintf("%.3f", x) }

// Value writes the value of an estimate, with a format such as Percent.
func Value(e stats.Estimate, format func(float64) string) string {
	if e.Value == nil {
		return undefined
	}
	return format(*e.Value)
}

// Interval writes the interval of an estimate.
func Interval(e stats.Estimate, format func(float64) string) string {
	if e.CI == nil {
		return undefined
	}
	return strings.TrimSuffix(format(e.CI[0]), "%") + " to " + format(e.CI[1])
}

// PValue writes a p-value.
func PValue(p float64) string {
	if p < 0.001 {
		return "<0.001"
	}
	return Decimal(p)
}

// List joins words as prose: "a, b and c".
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Points writes a difference of shares in percentage points.
func Points(difference float64) string { return fmt.Sprintf("%+.1f", 100*difference) }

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
