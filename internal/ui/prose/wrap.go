package prose

import "strings"

// emojiSelector has no width of its own, but widens what comes before it, even
// the space of an indentation.
const emojiSelector = "\ufe0f"

// wrap breaks text into lines of at most width cells, and at its newlines.
func wrap(l line, width int) []line {
	var lines []line
	for start := 0; start < len(l.text); {
		rest := l.text[start:]
		n := lineEnd(rest, width)
		if n == 0 && rest[0] != '\n' {
			n, _ = nextCharacter(rest)
			lines = append(lines, lineOf("?", look{role: decoration}))
		} else if text := strings.TrimRight(rest[:n], " "); text != "" {
			lines = append(lines, l.slice(start, start+len(text)))
		}
		rest = strings.TrimPrefix(strings.TrimLeft(rest[n:], " "), "\n")
		start = len(l.text) - len(rest)
	}
	return lines
}

// lineEnd returns how many bytes of text go on its first line. It breaks
// between words, so a flag such as --foo-bar stays whole if any line can hold
// it. A word too long for that breaks after punctuation, or else anywhere.
func lineEnd(text string, width int) int {
	var used, afterWord, afterPunctuation int
	inText := false // past the indentation
	if strings.HasPrefix(text, emojiSelector) {
		used = 1
	}
	for i := 0; i < len(text); {
		if text[i] == '\n' {
			return i
		}
		size, cells := nextCharacter(text[i:])
		// Scripts with wide characters put no spaces between words.
		if inText && (text[i] == ' ' && size == 1 || cells > 1) {
			afterWord = i
		}
		if used += cells; used > width {
			switch {
			case afterWord > 0:
				return afterWord
			case afterPunctuation > 0:
				return afterPunctuation
			}
			return i
		}
		if used > width/2 && strings.IndexByte("/,.-_=&:", text[i]) >= 0 {
			afterPunctuation = i + size
		}
		inText = inText || text[i] != ' '
		i += size
	}
	return len(text)
}
