package prose

import (
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/kreltui/kreltui/internal/markup"
)

// role is the part that text plays in the layout.
type role uint8

const (
	body role = iota
	heading
	decoration
)

// look is all that decides how text is drawn, marks aside.
type look struct {
	role  role
	style markup.Style
	url   string
}

// run gives a look to the text from the end of the run before it.
type run struct {
	end int
	look
}

// line is visible text and the runs that cover it. Until it is wrapped, it may
// be of any width and hold newlines.
type line struct {
	text string
	runs []run
}

func lineOf(text string, l look) line {
	return line{text, []run{{len(text), l}}}
}

func spaces(n int) line { return lineOf(strings.Repeat(" ", max(n, 0)), look{}) }

func (l line) slice(start, end int) line {
	part := line{text: l.text[start:end]}
	i := sort.Search(len(l.runs), func(i int) bool { return l.runs[i].end > start })
	for at := start; at < end; i++ {
		at = min(l.runs[i].end, end)
		part.runs = append(part.runs, run{at - start, l.runs[i].look})
	}
	return part
}

// join returns the parts as one line, without trailing spaces.
func join(parts ...line) line {
	var b lineBuilder
	for _, part := range parts {
		start := 0
		for _, r := range part.runs {
			b.add(part.text[start:r.end], r.look)
			start = r.end
		}
	}
	l := b.line()
	if text := strings.TrimRight(l.text, " "); text != l.text {
		return l.slice(0, len(text))
	}
	return l
}

type lineBuilder struct {
	text strings.Builder
	runs []run
}

func (b *lineBuilder) add(text string, l look) {
	b.text.WriteString(text)
	if last := len(b.runs) - 1; last >= 0 && b.runs[last].look == l {
		b.runs[last].end = b.text.Len()
	} else if text != "" {
		b.runs = append(b.runs, run{b.text.Len(), l})
	}
}

func (b *lineBuilder) line() line { return line{b.text.String(), b.runs} }

// nextCharacter measures the grapheme cluster that s starts with.
func nextCharacter(s string) (size, cells int) {
	if s[0] == '\n' || s[0] < utf8.RuneSelf && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		return 1, 1
	}
	cluster, cells := ansi.FirstGraphemeCluster(s, ansi.GraphemeWidth)
	return len(cluster), cells
}
