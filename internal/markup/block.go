package markup

import (
	"strings"

	"github.com/kreltui/kreltui/internal/ascii"
)

// maxDepth bounds the nesting of lists and quotes. Deeper markers are text.
const maxDepth = 10

// parser splits lines into blocks. Each of its block methods takes the lines
// from the block's first on, and returns how many it used. They strip markers
// and indentation from those lines in place.
type parser struct {
	inline scanner
}

func (p *parser) blocks(lines []string, depth int) []Block {
	var blocks []Block
	gap := false
	for len(lines) > 0 {
		if isBlank(lines[0]) {
			gap, lines = len(blocks) > 0, lines[1:]
			continue
		}
		block, used := p.block(lines, depth, gap)
		lines = lines[used:]
		if block.Kind == Rule || len(block.Spans)+len(block.Lines)+len(block.Rows)+len(block.Children) > 0 {
			block.Gap, gap = gap, false
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (p *parser) block(lines []string, depth int, afterGap bool) (Block, int) {
	kind := opens(lines[0])
	switch {
	case kind == CodeBlock:
		return fencedCode(lines)
	case kind == Rule:
		return Block{Kind: Rule}, 1
	case kind == Heading:
		return p.heading(lines[0]), 1
	case kind == Item && depth < maxDepth:
		return p.item(lines, depth)
	case kind == Quote && depth < maxDepth:
		return p.quote(lines, depth)
	case kind == Table:
		return p.htmlTable(lines)
	case startsPipeTable(lines):
		return p.pipeTable(lines)
	case afterGap && isIndentedCode(lines[0]):
		return indentedCode(lines)
	}
	return p.paragraph(lines)
}

// opens returns the kind of block that a line starts, judged by itself.
func opens(line string) Kind {
	line = line[indentOf(line):]
	switch {
	case line == "" || ascii.IsLetter(line[0]):
		return Paragraph
	case fenceOf(line) != "":
		return CodeBlock
	case isRule(line):
		return Rule
	case itemMarker(line) != "":
		return Item
	case isHeading(line):
		return Heading
	case line[0] == '>' && byteAt(line, 1) != '=' && !ascii.IsDigit(byteAt(line, 1)):
		return Quote
	case hasPrefixFold(line, "<table>") || hasPrefixFold(line, "<table "):
		return Table
	}
	return Paragraph
}

func (p *parser) paragraph(lines []string) (Block, int) {
	n := 1
	for n < len(lines) && continuesText(lines[n]) && !startsPipeTable(lines[n:]) {
		n++
	}
	for i := range n {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return Block{Spans: p.inline.spans(strings.Join(lines[:n], "\n"))}, n
}

func continuesText(line string) bool { return !isBlank(line) && opens(line) == Paragraph }

func isHeading(line string) bool {
	level := runOf(line, '#')
	return 1 <= level && level <= 6 && byteAt(line, level) == ' ' && !isBlank(line[level:])
}

func (p *parser) heading(line string) Block {
	marker, title, _ := strings.Cut(strings.TrimSpace(line), " ")
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = open
	}
	return Block{Kind: Heading, Marker: marker, Spans: p.inline.spans(title)}
}

func isRule(line string) bool {
	c := line[0]
	return (c == '-' || c == '*' || c == '_') &&
		strings.Trim(line, line[:1]+" ") == "" && strings.Count(line, line[:1]) >= 3
}

// itemMarker returns the bullet or number that starts a list item. Long
// numbers are more often the end of a wrapped sentence.
func itemMarker(line string) string {
	digits := runWhile(line, ascii.IsDigit)
	c := byteAt(line, digits)
	bullet := digits == 0 && (c == '-' || c == '*' || c == '+')
	number := 1 <= digits && digits <= 2 && (c == '.' || c == ')')
	if (bullet || number) && byteAt(line, digits+1) == ' ' && !isBlank(line[digits+1:]) {
		return line[:digits+1]
	}
	return ""
}

// item takes the lines that are indented by two columns more than the marker,
// however wide that is, and unindented text that follows them directly.
func (p *parser) item(lines []string, depth int) (Block, int) {
	indent := indentOf(lines[0])
	marker := itemMarker(lines[0][indent:])
	margin := indent + len(marker) + 1
	n := 1
	for i := 1; i < len(lines); i++ {
		if isBlank(lines[i]) {
			continue
		}
		if indentOf(lines[i]) < indent+2 && (i > n || opens(lines[i]) != Paragraph) {
			break
		}
		lines[i], n = dedent(lines[i], margin), i+1
	}
	lines[0] = strings.TrimLeft(lines[0][margin:], " ")
	if len(marker) == 1 {
		marker = "-"
	}
	return Block{Kind: Item, Marker: marker, Children: p.blocks(lines[:n], depth+1)}, n
}

func (p *parser) quote(lines []string, depth int) (Block, int) {
	n := 0
	for ; n < len(lines) && opens(lines[n]) == Quote; n++ {
		lines[n] = dedent(lines[n][indentOf(lines[n])+1:], 1)
	}
	return Block{Kind: Quote, Children: p.blocks(lines[:n], depth+1)}, n
}

// fenceOf returns the backticks or tildes with which a line opens a fence.
func fenceOf(line string) string {
	n := max(runOf(line, '`'), runOf(line, '~'))
	if n < 3 || strings.Contains(line[n:], line[:1]) {
		return ""
	}
	return line[:n]
}

// fencedCode reads up to the closing fence, or else to the end of the
// enclosing block. Authors also put code on the same line as either fence.
func fencedCode(lines []string) (Block, int) {
	indent := indentOf(lines[0])
	fence := fenceOf(lines[0][indent:])
	block := Block{Kind: CodeBlock}
	if info := strings.TrimSpace(lines[0][indent+len(fence):]); isLanguage(info) {
		block.Marker = info
	} else {
		block.Lines = []string{info}
	}
	n := 1
	for closed := false; n < len(lines) && !closed; n++ {
		line := strings.TrimRight(dedent(lines[n], indent), " ")
		if code := strings.TrimRight(line, fence[:1]); len(line)-len(code) >= len(fence) &&
			(isBlank(code) || fence[0] == '`' && !strings.Contains(code, fence)) {
			line, closed = strings.TrimRight(code, " "), true
		}
		block.Lines = append(block.Lines, line)
	}
	block.Lines = trimBlankLines(block.Lines)
	return block, n
}

func isLanguage(info string) bool {
	return info == "" || ascii.IsLetter(info[0]) && len(info) <= 16 &&
		runWhile(info, func(c byte) bool { return isAlnum(c) || c == '-' || c == '+' }) == len(info)
}

// isIndentedCode tells code from a paragraph that is merely indented too far.
func isIndentedCode(line string) bool {
	return indentOf(line) >= 4 && opens(line) == Paragraph &&
		!strings.Contains(line, "`") && !strings.Contains(line, "](") && !strings.Contains(line, "**")
}

func indentedCode(lines []string) (Block, int) {
	n, margin := 1, indentOf(lines[0])
	for i := 1; i < len(lines); i++ {
		if isBlank(lines[i]) {
			continue
		}
		indent := indentOf(lines[i])
		if indent < 4 || fenceOf(lines[i][indent:]) != "" || i > n && !isIndentedCode(lines[i]) {
			break
		}
		n, margin = i+1, min(margin, indent)
	}
	for i := range n {
		lines[i] = strings.TrimRight(dedent(lines[i], margin), " ")
	}
	return Block{Kind: CodeBlock, Lines: lines[:n:n]}, n
}

func trimBlankLines(lines []string) []string {
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func isBlank(s string) bool                  { return strings.TrimSpace(s) == "" }
func indentOf(line string) int               { return runOf(line, ' ') }
func dedent(line string, columns int) string { return line[min(columns, indentOf(line)):] }
