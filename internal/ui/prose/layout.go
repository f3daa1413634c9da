package prose

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/kreltui/kreltui/internal/markup"
)

const (
	// minText is the fewest cells that indentation may leave for text.
	minText = 8
	// minWrapped is the length, in bytes, from which a line of the source may
	// have ended only because it was full.
	minWrapped = 50
)

// glyphs are the decorations with which blocks are laid out.
type glyphs struct {
	bullet, quote, code, codeWrap, rule, column, crossing string
}

func glyphsFor(ascii bool) glyphs {
	if ascii {
		return glyphs{bullet: "-", quote: "> ", code: "| ", codeWrap: ": ", rule: "-", column: " | ", crossing: "-+-"}
	}
	return glyphs{bullet: "•", quote: "┃ ", code: "│ ", codeWrap: "┆ ", rule: "─", column: " │ ", crossing: "─┼─"}
}

func decorate(text string) line { return lineOf(text, look{role: decoration}) }

func (g *glyphs) blocks(blocks []markup.Block, width int) []line {
	var lines []line
	for i := range blocks {
		block := &blocks[i]
		if i > 0 && (block.Gap || block.Kind == markup.Heading) {
			lines = append(lines, line{})
		}
		lines = append(lines, g.block(block, width)...)
	}
	return lines
}

func (g *glyphs) block(block *markup.Block, width int) []line {
	switch block.Kind {
	case markup.Heading:
		return wrap(flow(block.Spans, heading), width)
	case markup.CodeBlock:
		return g.codeBlock(block.Lines, width)
	case markup.Item:
		return g.item(block, width)
	case markup.Quote:
		bar, room := gutter(g.quote, width)
		return hang(g.blocks(block.Children, room), bar, bar)
	case markup.Table:
		return g.table(block.Rows, width)
	case markup.Rule:
		return []line{decorate(strings.Repeat(g.rule, width))}
	default:
		return wrap(flow(block.Spans, body), width)
	}
}

// flow returns spans as unwrapped text. Code keeps its backticks, so that it
// stands out without colour.
func flow(spans []markup.Span, r role) line {
	var b lineBuilder
	lineStart := 0
	for i, span := range spans {
		l := look{r, span.Style, span.URL}
		switch {
		case span.Text == "\n":
			if span.Style != markup.Break && continuesSentence(b.text.String()[lineStart:], spans[i+1].Text) {
				span.Text = " "
			}
			b.add(span.Text, l)
			lineStart = b.text.Len()
		case span.Style&markup.Code != 0:
			tick := look{role: decoration}
			b.add("`", tick)
			b.add(span.Text, l)
			b.add("`", tick)
		default:
			b.add(span.Text, l)
		}
	}
	return b.line()
}

// continuesSentence tells a paragraph that was wrapped in an editor, which
// should flow again, from one with a statement on each line.
func continuesSentence(above, below string) bool {
	return len(above) >= minWrapped && !strings.ContainsAny(above[len(above)-1:], ".:;!?") &&
		!strings.HasPrefix(below, "•")
}

func (g *glyphs) item(item *markup.Block, width int) []line {
	marker := item.Marker
	if marker == "-" {
		marker = g.bullet
	}
	first, room := gutter(marker+" ", width)
	lines := g.blocks(item.Children, room)
	if room == width {
		return append(wrap(decorate(marker), width), lines...)
	}
	return hang(lines, first, spaces(width-room))
}

func (g *glyphs) codeBlock(code []string, width int) []line {
	first, room := gutter(g.code, width)
	later, _ := gutter(g.codeWrap, width)
	var lines []line
	for _, text := range code {
		wrapped := wrap(lineOf(text, look{style: markup.Code}), room)
		if len(wrapped) == 0 {
			wrapped = []line{{}}
		}
		lines = append(lines, hang(wrapped, first, later)...)
	}
	return lines
}

// gutter returns a prefix and the room left beside it. A narrow pane does
// without the prefix.
func gutter(text string, width int) (prefix line, room int) {
	if room = width - ansi.StringWidth(text); room < minText {
		return line{}, width
	}
	return decorate(text), room
}

// hang puts one prefix before the first line and another before the rest.
func hang(lines []line, prefix, laterPrefix line) []line {
	for i := range lines {
		lines[i], prefix = join(prefix, lines[i]), laterPrefix
	}
	return lines
}
