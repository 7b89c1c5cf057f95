package model

import "encoding/json"

// deepestJSON is far beyond any honest reply, and far below what would exhaust a recursive parser.
const deepestJSON = 256

// ValidJSON reports whether text from a model or a server is JSON that is safe to parse and to store.
func ValidJSON[T string | []byte](text T) bool {
	depth, inString := 0, false
	for i := 0; i < len(text) && depth <= deepestJSON; i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return depth == 0 && json.Valid([]byte(text))
}
