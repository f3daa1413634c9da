package prose

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/kreltui/kreltui/internal/markup"
)

// minColumn is the fewest cells to which a column is narrowed.
const minColumn = 12

// table draws a grid, or one cell below another where a grid does not fit.
func (g *glyphs) table(rows [][][]markup.Span, width int) []line {
	cells := make([][]line, len(rows))
	var widths []int
	for i, row := range rows {
		for j, spans := range row {
			r := body
			if i == 0 {
				r = heading
			}
			cell := flow(spans, r)
			cells[i] = append(cells[i], cell)
			if j == len(widths) {
				widths = append(widths, 1)
			}
			for text := range strings.SplitSeq(cell.text, "\n") {
				widths[j] = max(widths[j], min(ansi.StringWidth(text), width+1))
			}
		}
	}
	if !narrow(widths, width-ansi.StringWidth(g.column)*(len(widths)-1)) {
		return g.stack(cells, width)
	}
	rules := make([]string, len(widths))
	for j, w := range widths {
		rules[j] = strings.Repeat(g.rule, w)
	}
	lines := append(g.row(cells[0], widths), decorate(strings.Join(rules, g.crossing)))
	for _, row := range cells[1:] {
		lines = append(lines, g.row(row, widths)...)
	}
	return lines
}

// narrow takes cells from the widest columns, and reports whether they then
// fit in the room.
func narrow(widths []int, room int) bool {
	if room < len(widths) {
		return false
	}
	for _, w := range widths {
		room -= w
	}
	for ; room < 0; room++ {
		widest := slices.Index(widths, slices.Max(widths))
		if widths[widest] <= minColumn {
			return false
		}
		widths[widest]--
	}
	return true
}

func (g *glyphs) row(cells []line, widths []int) []line {
	columns := make([][]line, len(cells))
	height := 0
	for j, cell := range cells {
		columns[j] = wrap(cell, widths[j])
		height = max(height, len(columns[j]))
	}
	lines := make([]line, height)
	for i := range lines {
		var parts []line
		for j, column := range columns {
			var text line
			if i < len(column) {
				text = column[i]
			}
			parts = append(parts, text, spaces(widths[j]-ansi.StringWidth(text.text)), decorate(g.column))
		}
		lines[i] = join(parts[:len(parts)-1]...)
	}
	return lines
}

func (g *glyphs) stack(rows [][]line, width int) []line {
	var lines []line
	for i, row := range rows {
		if i > 0 {
			lines = append(lines, decorate(strings.Repeat(g.rule, min(width, minColumn))))
		}
		for _, cell := range row {
			lines = append(lines, wrap(cell, width)...)
		}
	}
	return lines
}
