package markup

import (
	"strings"
	"sync"
)

var scanners = sync.Pool{New: func() any { return new(scanner) }}

// Plain returns a note's text as its author meant it, without markup. Links
// are reduced to their labels. Line breaks and list markers stay, bullets as
// "-", and the newline is the only control character in the result.
func Plain(md string) string {
	md = normalize(md)
	if !strings.Contains(md, "\n") && opens(md) == Paragraph {
		if text, ok := plainLine(md); ok {
			return text
		}
	}
	var out strings.Builder
	out.Grow(len(md))
	writePlain(&out, Parse(md), "")
	return out.String()
}

// plainLine is the short cut for most notes: it builds no blocks or spans. It
// gives up on a line with a <br>.
func plainLine(line string) (text string, ok bool) {
	s := scanners.Get().(*scanner)
	defer scanners.Put(s)
	s.scan(strings.TrimSpace(line))
	if len(s.tokens) == 1 {
		return strings.TrimSpace(s.tokens[0].Text), true
	}
	var out strings.Builder
	out.Grow(len(line))
	for i := range s.tokens {
		if s.tokens[i].Style == Break {
			return "", false
		}
		out.WriteString(s.tokens[i].Text)
	}
	return strings.TrimSpace(out.String()), true
}

// Text returns the text of spans without their styles.
func Text(spans []Span) string {
	var out strings.Builder
	for _, span := range spans {
		out.WriteString(span.Text)
	}
	return out.String()
}

// writePlain starts at the cursor, and indents the lines after the first.
func writePlain(out *strings.Builder, blocks []Block, indent string) {
	newline := "\n" + indent
	for i := range blocks {
		block := &blocks[i]
		if block.Gap {
			out.WriteByte('\n')
		}
		if i > 0 {
			out.WriteString(newline)
		}
		switch block.Kind {
		case Paragraph, Heading:
			for _, span := range block.Spans {
				if span.Text == "\n" {
					span.Text = newline
				}
				out.WriteString(span.Text)
			}
		case CodeBlock:
			out.WriteString(strings.Join(block.Lines, newline))
		case Item:
			out.WriteString(block.Marker + " ")
			writePlain(out, block.Children, indent+strings.Repeat(" ", len(block.Marker)+1))
		case Quote:
			writePlain(out, block.Children, indent)
		case Table:
			out.WriteString(strings.Join(plainRows(block.Rows), newline))
		case Rule:
			out.WriteString("---")
		}
	}
}

func plainRows(rows [][][]Span) []string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = Text(cell)
		}
		lines[i] = Line(strings.Join(cells, " | "))
	}
	return lines
}
