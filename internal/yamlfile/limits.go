package yamlfile

import "github.com/goccy/go-yaml/token"

// Limits on a file.
const (
	MaxBytes   = 4 << 20
	MaxNesting = 32
	// MaxKeys is for one set of keys and values, which the parser reads in quadratic time.
	MaxKeys = 1000
)

// maxIndent stands in for the nesting of blocks, which tokens don't show. It allows eight columns a level.
const maxIndent = 8 * MaxNesting

// checkLimits refuses what could take long to parse, or expand without bound.
func (f *File) checkLimits(tokens token.Tokens) error {
	brackets := 0
	var keys keyCounts
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.AliasType:
			return Faults{f.faultOn(t.Position.Line,
				"aliases (*name) are not read; write the value out, or put text that begins with * in quotes")}
		}
		indentedTooFar := brackets == 0 && opensBlock(t) && t.Position.Column > maxIndent
		if brackets > MaxNesting || indentedTooFar {
			return Faults{f.faultOn(t.Position.Line, "values nest deeper than the limit of %d", MaxNesting)}
		}
		if brackets < 0 {
			continue // the parser will refuse it
		}
		count := keys.add(t, brackets)
		if count > MaxKeys {
			const format = "a set of keys and values has more than the limit of %d keys"
			return Faults{f.faultOn(t.Position.Line, format, MaxKeys)}
		}
	}
	return nil
}

func opensBlock(t *token.Token) bool {
	return t.Type == token.SequenceEntryType || t.Type == token.MappingValueType || t.Type == token.MappingKeyType
}

// keyCounts holds the number of keys in each open set: by its column in a block, and then by its depth in brackets.
type keyCounts [maxIndent + MaxNesting + 1]int

// add takes note of a token, and returns the number of keys so far in its set if it follows a key.
func (c *keyCounts) add(t *token.Token, brackets int) int {
	level := levelOf(t, brackets)
	switch t.Type {
	case token.MappingStartType:
		clear(c[level:])
	case token.SequenceEntryType:
		clear(c[level+1:])
	case token.MappingValueType:
		clear(c[level+1:])
		c[level]++
		return c[level]
	}
	return 0
}

func levelOf(t *token.Token, brackets int) int {
	if brackets > 0 {
		return maxIndent + brackets
	}
	column := t.Position.Column
	if t.Type == token.MappingValueType && t.Prev != nil {
		column = t.Prev.Position.Column // of the key before the colon
	}
	return min(max(column, 0), maxIndent)
}
