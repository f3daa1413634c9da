package markup

import "strings"

// startsPipeTable reports whether lines start with a header and a row of dashes.
func startsPipeTable(lines []string) bool {
	return len(lines) >= 2 && strings.Trim(lines[1], "|-: ") == "" &&
		strings.Contains(lines[1], "-") && strings.Contains(lines[1], "|") && strings.Contains(lines[0], "|")
}

func (p *parser) pipeTable(lines []string) (Block, int) {
	table := Block{Kind: Table}
	p.addRow(&table, splitCells(lines[0]))
	n := 2
	for ; n < len(lines) && continuesText(lines[n]) && strings.Contains(lines[n], "|"); n++ {
		p.addRow(&table, splitCells(lines[n]))
	}
	return table, n
}

func splitCells(row string) []string {
	row = strings.TrimPrefix(strings.TrimSpace(row), "|")
	var cells []string
	start := 0
	for i := range len(row) + 1 {
		if i == len(row) && i > start || byteAt(row, i) == '|' && byteAt(row, i-1) != '\\' {
			cells = append(cells, strings.ReplaceAll(row[start:i], `\|`, "|"))
			start = i + 1
		}
	}
	return cells
}

// htmlTable reads up to the line with </table>. Text between cells becomes a
// cell too, so that a malformed table loses nothing. A lone <table> is a
// placeholder like any other.
func (p *parser) htmlTable(lines []string) (Block, int) {
	n := 1
	for n < len(lines) && !strings.Contains(strings.ToLower(lines[n-1]), "</table>") && opens(lines[n]) != Table {
		n++
	}
	source := strings.Join(lines[:n], " ")
	if lower := strings.ToLower(source); !strings.Contains(lower, "<td") && !strings.Contains(lower, "<th") {
		return p.paragraph(lines)
	}
	table := Block{Kind: Table}
	var cells []string
	start, inCell := 0, false
	for i := 0; i < len(source); i++ {
		tag := parseTag(source[i:])
		switch tag.name {
		case "table", "thead", "tbody", "tfoot", "tr", "td", "th":
		default:
			continue
		}
		if inCell || !isBlank(source[start:i]) {
			cells = append(cells, source[start:i])
		}
		isCell := tag.name == "td" || tag.name == "th"
		if !isCell {
			p.addRow(&table, cells)
			cells = nil
		}
		start, inCell = i+tag.size, isCell && !tag.closing
		i = start - 1
	}
	if !isBlank(source[start:]) {
		cells = append(cells, source[start:])
	}
	p.addRow(&table, cells)
	return table, n
}

// addRow adds a row, unless all its cells are empty.
func (p *parser) addRow(table *Block, cells []string) {
	row, filled := make([][]Span, len(cells)), false
	for i, cell := range cells {
		row[i] = p.inline.spans(Line(cell))
		filled = filled || len(row[i]) > 0
	}
	if filled {
		table.Rows = append(table.Rows, row)
	}
}
