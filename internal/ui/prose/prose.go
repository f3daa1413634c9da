// Package prose draws a note's Markdown for the terminal.
//
// Glamour is never given the note itself: its parser eats placeholders and
// wildcards, and it decodes entities into live escape sequences. Package
// markup parses the note, this package breaks it into lines, and Glamour's
// elements draw each piece of each line. Nothing styled is ever wrapped or cut,
// so every line stands by itself.
package prose

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/kreltui/kreltui/internal/markup"
)

// Palette holds Lip Gloss colours such as "#7aa2f7" or "4"; "" is no colour.
// Body text always has the terminal's default colours.
type Palette struct {
	Code, Link, Heading, Faint string
	ASCII                      bool // decorate with ASCII only
}

// Mark restyles parts of the drawn text, such as the matches of a search.
type Mark struct {
	// Find returns byte ranges in the visible text, whose lines are joined by
	// "\n". Ranges may overlap or come in any order.
	Find func(text string) [][2]int
	// Style adds its colours and attributes to those of the text. Where marks
	// overlap, the last one wins.
	Style lipgloss.Style
}

// Renderer draws notes at any width. It is safe for concurrent use.
type Renderer struct {
	glyphs glyphs
	pen    pen
}

// New returns a Renderer that draws with the palette.
func New(p Palette) *Renderer {
	return &Renderer{glyphs: glyphsFor(p.ASCII), pen: newPen(p)}
}

// Render returns the lines of a note, without margins or padding. Each is at
// most width cells wide and closes its own styles and hyperlinks. Text wraps
// and is never cut, but a character wider than the whole line becomes "?".
func (r *Renderer) Render(md string, width int, marks ...Mark) []string {
	lines := r.glyphs.blocks(markup.Parse(md), max(width, 1))
	marked := findMarks(lines, marks)
	drawn := make([]string, len(lines))
	offset := 0
	for i, l := range lines {
		var out strings.Builder
		for _, p := range cut(l, marked.between(offset, offset+len(l.text))) {
			r.pen.draw(&out, p)
		}
		drawn[i] = out.String()
		offset += len(l.text) + 1
	}
	return drawn
}
