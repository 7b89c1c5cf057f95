package term

import (
	"regexp"
	"strings"
)

var markup = regexp.MustCompile("[\\\\`*_<>\\[\\]|&~$]|://|www\\.")

// Markdown keeps a user's text on one line, and from becoming markup, HTML or a link.
func Markdown(text string) string {
	return markup.ReplaceAllStringFunc(strings.Join(strings.Fields(Safe(text)), " "), func(found string) string {
		if found == "www." {
			return `www\.`
		}
		return `\` + found
	})
}
