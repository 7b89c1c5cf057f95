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

var latexSpecial = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`, "~", `\textasciitilde{}`, "^", `\textasciicircum{}`,
	"<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`, "[", "{[}", "]", "{]}", "*", "{*}", `"`, "''", "`", "{`}", "--", "-{}-",
	"κ", `$\kappa$`, "α", `$\alpha$`, "×", `$\times$`, "…", `\ldots{}`, "\uFFFD", "?",
)

// LaTeX keeps a user's text on one line, and from becoming a command.
func LaTeX(text string) string {
	words := strings.Fields(Safe(text))
	for i, word := range words {
		if rest, quoted := strings.CutPrefix(word, `"`); quoted {
			words[i] = "``" + latexSpecial.Replace(rest)
		} else {
			words[i] = latexSpecial.Replace(word)
		}
	}
	return strings.Join(words, " ")
}
