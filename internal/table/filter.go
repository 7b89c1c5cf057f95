package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Filter is the conditions of --where. All must hold, except that several "=" on one field mean any of them.
type Filter []condition

type condition struct{ field, operator, value string }

var conditionForm = regexp.MustCompile(`^(.+?)(!=|!~|==?|~)(.*)$`)

// ParseFilter reads conditions: FIELD=VALUE, FIELD!=VALUE, FIELD~PART and FIELD!~PART. Letter case plays no part.
func ParseFilter(conditions []string) (filter Filter, err error) {
	for _, text := range conditions {
		m := conditionForm.FindStringSubmatch(text)
		if m == nil {
			return nil, fmt.Errorf("--where %q: write FIELD=VALUE, FIELD!=VALUE, FIELD~PART or FIELD!~PART", text)
		}
		filter = append(filter, condition{Normal(m[1]), strings.Replace(m[2], "==", "=", 1), strings.ToLower(strings.TrimSpace(m[3]))})
	}
	return filter, nil
}

// Fields returns the fields that the filter names, in their Normal form.
func (f Filter) Fields() (fields []string) {
	for _, c := range f {
		fields = append(fields, c.field)
	}
	return fields
}

func (c condition) holds(value string) bool {
	value = strings.ToLower(strings.TrimSpace(value))
	found := value == c.value || strings.HasSuffix(c.operator, "~") && strings.Contains(value, c.value)
	return found != strings.HasPrefix(c.operator, "!")
}

// Allows reports whether a row passes, given the value of each field.
func (f Filter) Allows(valueOf func(field string) string) bool {
	for _, c := range f {
		value := valueOf(c.field)
		alternative := func(other condition) bool {
			return c.operator == "=" && other.operator == "=" && other.field == c.field && other.holds(value)
		}
		if !c.holds(value) && !slices.ContainsFunc(f, alternative) {
			return false
		}
	}
	return true
}
