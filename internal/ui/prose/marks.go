package prose

import (
	"image/color"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
)

// marking holds the mark on each byte of the visible text. It is nil when
// nothing is marked.
type marking []*ansi.Style

func findMarks(lines []line, marks []Mark) marking {
	if len(marks) == 0 {
		return nil
	}
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	text := strings.Join(texts, "\n")
	var marked marking
	for _, mark := range marks {
		if mark.Find == nil {
			continue
		}
		style := attributesOf(mark.Style)
		for _, found := range mark.Find(text) {
			if marked == nil {
				marked = make(marking, len(text))
			}
			for i := max(found[0], 0); i < min(found[1], len(text)); i++ {
				marked[i] = &style
			}
		}
	}
	return marked
}

func (m marking) between(start, end int) marking {
	if m == nil {
		return nil
	}
	return m[start:end]
}

// attributesOf keeps the parts of a style that cannot change a line's width.
func attributesOf(s lipgloss.Style) ansi.Style {
	var style ansi.Style
	if s.GetBold() {
		style = style.Bold()
	}
	if s.GetFaint() {
		style = style.Faint()
	}
	if s.GetItalic() {
		style = style.Italic(true)
	}
	if s.GetUnderline() {
		style = style.Underline(true)
	}
	if s.GetReverse() {
		style = style.Reverse(true)
	}
	if s.GetStrikethrough() {
		style = style.Strikethrough(true)
	}
	if c := s.GetForeground(); isColor(c) {
		style = style.ForegroundColor(c)
	}
	if c := s.GetBackground(); isColor(c) {
		style = style.BackgroundColor(c)
	}
	return style
}

func isColor(c color.Color) bool {
	_, none := c.(lipgloss.NoColor)
	return c != nil && !none
}

// piece is text that is drawn in one go.
type piece struct {
	text string
	look
	mark *ansi.Style
}

// cut splits a line wherever its look or mark changes, but never inside a
// character: the halves of an emoji are wider than the whole.
func cut(l line, marked marking) []piece {
	pieces := make([]piece, 0, len(l.runs))
	runs := l.runs
	for i := 0; i < len(l.text); {
		for runs[0].end <= i {
			runs = runs[1:]
		}
		var mark *ansi.Style
		if marked != nil {
			mark = marked[i]
		}
		start := i
		for i < runs[0].end && (marked == nil || marked[i] == mark) {
			size, _ := nextCharacter(l.text[i:])
			i += size
		}
		pieces = append(pieces, piece{l.text[start:i], runs[0].look, mark})
	}
	return pieces
}
