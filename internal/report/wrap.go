package report

import (
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
)

// wrap breaks text into lines of a width. List items hang, and a flag or a URL
// is not broken at its hyphens, so that it can be copied.
func wrap(text string, width int) string {
	const standIn = "\ue000" // a private character of one column, at which nothing breaks
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lead := min(len(line)-len(strings.TrimPrefix(strings.TrimLeft(line, " "), "- ")), width/2)
		body, isFree := line[lead:], !strings.Contains(line, standIn)
		if isFree {
			body = strings.ReplaceAll(body, "-", standIn)
		}
		if body = lipgloss.Wrap(body, width-lead, ""); isFree {
			body = strings.ReplaceAll(body, standIn, "-")
		}
		lines[i] = line[:lead] + strings.ReplaceAll(body, "\n", "\n"+strings.Repeat(" ", lead))
	}
	return strings.Join(lines, "\n")
}

// unwrap joins the lines that an author broke in mid-sentence, which would come
// out ragged at another width.
func unwrap(text string) string {
	const shortestWrapped = 60
	var joined []string
	previous := ""
	for line := range strings.SplitSeq(text, "\n") {
		words := strings.TrimSpace(line)
		continues := strings.IndexFunc(words, func(r rune) bool { return unicode.IsLetter(r) || r == '(' }) == 0
		if continues && len(previous) >= shortestWrapped && !strings.HasSuffix(previous, ":") {
			joined[len(joined)-1] += " " + words
		} else {
			joined = append(joined, line)
		}
		previous = line
	}
	return strings.Join(joined, "\n")
}
