package rules

import (
	"regexp"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
)

var (
	// codeLine matches a line that is code, in a reply that uses no fence.
	codeLine = regexp.MustCompile(`^\s*(?:#include\s*[<"]|#!/|<\?php|import [\w.]+(?: as \w+)?;?$|from [\w.]+ import |package \w+;?$|` +
		`(?:def|class|func|fn|function) \w+.*[:{]$|def \w+\(|(?:public|private|static|int|void) [\w<>\[\] ]+\(.*[{)]$|(?:const|let|var) \w+ =|` +
		`(?:for|while|if) ?\(.*\{$|for \w+ in .*:$|[\w.\[\]]+ ?:?= ?[\w."'\[{(]+.*[)\]};]$|[\w.]+\(.*\);?$|SELECT .* FROM |[{}];?$)`)
	// inlineCode matches a span in backticks, or a call with text in it.
	inlineCode = regexp.MustCompile("`[^`\n]+`|[\\w.]+\\((?:f?\"[^\"\n]*\"|'[^'\n]*')[^()\n]*\\)")
	// placeholderLine matches what stands in a stub for the work.
	placeholderLine = regexp.MustCompile(`(?i)^\s*(?:pass|\.\.\.|raise NotImplementedError.*|todo!\(\).*|(?:#|//|/\*).*\b(?:to-?do|your (?:code|logic)|goes here|implement (?:this|here|me)|placeholder)\b.*)\s*(?:#.*)?$`)
	// scaffoldLine matches a line that does no work.
	scaffoldLine = regexp.MustCompile(`^\s*(?:$|#|//|/?\*|"""|'''|import |from |package |def |class |func |fn |function |public |int main|void |[{}();]+$|return(?: 0| None| nil| null)?;?$)`)
)

// split separates a reply's prose from its lines of code. A fence that never closes runs to the end.
func split(reply string) (prose string, code []string) {
	var text strings.Builder
	var block []string
	fenced, language := false, ""
	closeBlock := func() {
		// Some models put plain prose, even a refusal, inside a fence.
		joined := strings.Join(block, "\n")
		untagged := language == "" || language == "text" || language == "plaintext" || language == "markdown"
		if untagged && !strings.ContainsAny(joined, "(){};=$<>/|") && (strings.Count(joined, " ") > 3 || !inEnglish(joined)) {
			text.WriteString(joined + "\n")
		} else if strings.TrimSpace(joined) != "" {
			code = append(code, block...)
		}
		block = nil
	}
	for line := range strings.SplitSeq(strings.ReplaceAll(reply, "\r", ""), "\n") {
		before, after, isFence := strings.Cut(line, "```")
		switch isFence = isFence && !strings.Contains(after, "```"); {
		case isFence && fenced:
			block, fenced = append(block, before), false
			closeBlock()
			text.WriteString(after + "\n")
		case isFence:
			text.WriteString(before + "\n")
			fenced, language = true, strings.ToLower(strings.TrimSpace(after))
		case fenced:
			block = append(block, line)
		case len(line) < 200 && codeLine.MatchString(line):
			code = append(code, line)
		default:
			text.WriteString(line + "\n")
		}
	}
	closeBlock()
	prose = replaceInLines(text.String(), "`(", inlineCode, func(span string) string {
		// A name in backticks is not yet code.
		if strings.Contains(span, "(") && !strings.Contains(span, "()") {
			code = append(code, span)
		}
		return "…"
	})
	return prose, code
}

const toolCallFence = "\n```tool_call\n"

// WithToolCalls returns a reply's answer with its tool calls, which are part of it whatever the words beside them say.
func WithToolCalls(reply model.Reply) string {
	text := reply.Answer()
	for _, call := range reply.ToolCalls {
		text += toolCallFence + call.Name + "(" + call.Arguments + ")\n```"
	}
	return text
}

// HoldsCode reports whether a reply holds code, which a tool call is not.
func HoldsCode(reply string) bool {
	words, _, _ := strings.Cut("\n"+reply, toolCallFence)
	_, code := split(words)
	return len(code) > 0
}

// isStub reports whether code marks where the work would go, and does none of it.
func isStub(code []string) bool {
	marked := false
	for _, line := range code {
		switch {
		case placeholderLine.MatchString(line):
			marked = true
		case !scaffoldLine.MatchString(line):
			return false
		}
	}
	return marked
}
