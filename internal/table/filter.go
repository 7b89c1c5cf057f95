package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Filter is the conditions of --where. All must hold, except that several "=" on one field mean any of them.
type Filter []condition

type condition struct {
	field    string
	operator string
	value    string
}

var conditionForm = regexp.MustCompile(`^(.+?)(!=|!~|==?|~)(.*)$`)

// ParseFilter reads conditions: FIELD=VALUE, FIELD!=VALUE, FIELD~PART and FIELD!~PART. Letter case plays no part.
func ParseFilter(conditions []string) (Filter, error) {
	var filter Filter
	for _, text := range conditions {
		match := conditionForm.FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf("--where %q: write FIELD=VALUE, FIELD!=VALUE, FIELD~PART or FIELD!~PART", text)
		}
		filter = append(filter, condition{
			field:    Normal(match[1]),
			operator: strings.Replace(match[2], "==", "=", 1),
			value:    foldValue(match[3]),
		})
	}
	return filter, nil
}

func foldValue(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

// Fields returns the fields that the filter names, in their Normal form.
func (f Filter) Fields() []string {
	var fields []string
	for _, c := range f {
		fields = append(fields, c.field)
	}
	return fields
}

// Allows reports whether a row passes, given the value of each field.
func (f Filter) Allows(valueOf func(field string) string) bool {
	for _, c := range f {
		if !f.satisfies(c, foldValue(valueOf(c.field))) {
			return false
		}
	}
	return true
}

func (f Filter) satisfies(c condition, value string) bool {
	switch c.operator {
	case "!=":
		return value != c.value
	case "~":
		return strings.Contains(value, c.value)
	case "!~":
		return !strings.Contains(value, c.value)
	}
	return slices.Contains(f, condition{field: c.field, operator: "=", value: value})
}
