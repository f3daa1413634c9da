package ui

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/kreltui/kreltui/internal/markup"
)

// line builds one row of the screen, and never lets it grow past its width.
type line struct {
	theme *theme
	out   strings.Builder
	room  int
	base  ink  // under every piece, such as the selection's background
	plain bool // pieces give up their own colours
}

func (t *theme) line(width int) *line {
	l := &line{theme: t, room: max(width, 0)}
	l.out.Grow(2 * l.room)
	return l
}

// row starts a row of a list. Its selection is a bar in the pane that has the
// focus, and bold elsewhere.
func (t *theme) row(width int, selected, focused bool) *line {
	l := t.line(width)
	switch {
	case selected && focused:
		l.base, l.plain = t.selected, t.reverses
	case selected:
		l.base = t.bold
	}
	return l
}

// add appends plain text, cut with an ellipsis if it does not fit.
func (l *line) add(text string, k ink) *line {
	const mostBytesPerCell = 8
	if l.room == 0 || text == "" {
		return l
	}
	width := l.room + 1
	if len(text) <= mostBytesPerCell*l.room {
		width = ansi.StringWidth(text)
	}
	if width > l.room {
		text = strings.ToValidUTF8(text[:min(len(text), mostBytesPerCell*(l.room+1))], "")
		text = ansi.Truncate(text, l.room, l.theme.ellipsis)
		// Whatever follows would stand after the ellipsis.
		width = ansi.StringWidth(text)
		text, width = text+strings.Repeat(" ", max(l.room-width, 0)), l.room
	}
	l.write(text, k)
	l.room -= width
	return l
}

func (l *line) write(text string, k ink) {
	if l.plain && k != l.theme.bold {
		k = ""
	}
	l.out.WriteString(string(l.base))
	l.out.WriteString(string(k))
	l.out.WriteString(text)
	if l.base != "" || k != "" {
		l.out.WriteString(ansi.ResetStyle)
	}
}

// styled appends text that has its own escape sequences.
func (l *line) styled(text string) *line {
	width := ansi.StringWidth(text)
	if width > l.room {
		text = ansi.Truncate(text, l.room, "")
		width = ansi.StringWidth(text)
	}
	l.out.WriteString(text)
	l.room -= width
	return l
}

// hyperlink appends text that opens a URL when clicked, if it is a web address.
func (l *line) hyperlink(text, url string) *line {
	if !markup.IsWebURL(url) {
		return l.add(text, "")
	}
	l.out.WriteString(ansi.SetHyperlink(url))
	l.add(text, l.theme.link)
	l.out.WriteString(ansi.ResetHyperlink())
	return l
}

// marked appends text with some ranges of it highlighted.
func (l *line) marked(text string, spans [][2]int, k ink) *line {
	highlight, at := l.theme.match, 0
	if l.plain {
		highlight = l.theme.bold
	}
	upTo := func(end int, k ink) {
		// A piece that would just fill the line must not hide that more follows.
		if end < len(text) && end-at >= l.room && ansi.StringWidth(text[at:end]) == l.room {
			end = len(text)
		}
		l.add(text[at:end], k)
		at = end
	}
	for _, span := range spans {
		upTo(max(span[0], at), k)
		upTo(max(span[1], at), highlight)
	}
	return l.add(text[at:], k)
}

// space appends up to n spaces.
func (l *line) space(n int) *line {
	if n = min(n, l.room); n > 0 {
		l.write(strings.Repeat(" ", n), "")
		l.room -= n
	}
	return l
}

// column appends text in a fixed width.
func (l *line) column(text string, width int, k ink) *line {
	rest := max(l.room-max(width, 0), 0)
	l.room -= rest
	l.add(text, k).space(l.room)
	l.room = rest
	return l
}

// String pads the line to its width.
func (l *line) String() string { return l.space(l.room).out.String() }

// frame is a pane's content with the labels on its border.
type frame struct {
	title   string
	corner  string // at the right of the top edge
	foot    *line  // on the bottom edge; may be nil
	lines   []string
	focused bool
}

// box draws a frame. Its lines must already be as wide as the inside.
func (t *theme) box(f frame, r rect) []string {
	inside := r.inner()
	lines := make([]string, r.height)
	if r.width < 4 || r.height < 2 {
		for i := range lines {
			lines[i] = t.line(r.width).String()
		}
		return lines
	}
	border, edge, title := t.border, t.frame, t.bold
	if f.focused {
		border, edge, title = t.focusBorder, t.accent, t.title
	}
	paint := func(text string) string { return string(edge) + text + ansi.ResetStyle }

	top := t.line(inside.width).add(border.Top, edge).add(" "+f.title+" ", title)
	if corner := " " + f.corner + " "; f.corner != "" && ansi.StringWidth(corner) < top.room {
		top.add(strings.Repeat(border.Top, top.room-ansi.StringWidth(corner)-1), edge).add(corner, t.faint)
	}
	lines[0] = paint(border.TopLeft) + top.add(strings.Repeat(border.Top, top.room), edge).String() + paint(border.TopRight)

	left, right, blank := paint(border.Left), paint(border.Right), strings.Repeat(" ", inside.width)
	for i := range inside.height {
		content := blank
		if i < len(f.lines) {
			content = f.lines[i]
		}
		lines[i+1] = left + content + right
	}

	bottom := f.foot
	if bottom == nil {
		bottom = t.line(inside.width)
	}
	lines[r.height-1] = paint(border.BottomLeft) + bottom.add(strings.Repeat(border.Bottom, bottom.room), edge).String() + paint(border.BottomRight)
	return lines
}

// wrap breaks plain text into lines of a width, padded.
func (t *theme) wrap(text string, width int, k ink) []string {
	var lines []string
	for _, wrapped := range t.prose.Render(markup.Escape(text), max(width, 1)) {
		lines = append(lines, t.line(width).add(ansi.Strip(wrapped), k).String())
	}
	return lines
}

// paragraph wraps plain text for a box, with a margin on either side.
func (t *theme) paragraph(text string, width int, k ink) []string {
	lines := t.wrap(text, width-2, k)
	for i, wrapped := range lines {
		lines[i] = t.line(width).space(1).styled(wrapped).String()
	}
	return lines
}
