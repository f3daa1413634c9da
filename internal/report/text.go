package report

import (
	"bufio"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
)

// The terminal's own palette suits its background, whichever that is.
const (
	bold  = "\x1b[1m"
	faint = "\x1b[2m"
	red   = "\x1b[1;31m"
	amber = "\x1b[33m"
	blue  = "\x1b[36m"
	found = "\x1b[1;4m"
)

var bucketInks = [...]string{red, amber, blue, faint}

// textWriter writes for people. A bufio.Writer keeps its first error for Flush.
type textWriter struct {
	out *bufio.Writer
	Style
	started bool
}

func writeText(out *bufio.Writer, doc *Document, style Style) error {
	w := textWriter{out: out, Style: style}
	if doc.Title != "" {
		w.paragraph("", bold, markup.Line(doc.Title))
	}
	for _, warning := range doc.Warnings {
		w.hanging(w.ink(red, "! "), "  ", markup.Line(warning))
	}
	for _, line := range doc.Lines {
		w.paragraph("", "", markup.Line(line))
	}
	for i := range doc.Sections {
		w.section(&doc.Sections[i], doc.Detail)
	}
	return nil
}

func (w *textWriter) ink(code, text string) string {
	if w.Width == 0 || code == "" || text == "" {
		return text
	}
	return code + text + ansi.ResetStyle
}

func (w *textWriter) line(parts ...string) {
	for _, part := range parts {
		_, _ = w.out.WriteString(part)
	}
	_ = w.out.WriteByte('\n')
	w.started = true
}

func (w *textWriter) gap() {
	if w.started {
		w.line()
	}
}

func (w *textWriter) paragraph(indent, code, text string) {
	if text != "" {
		w.hanging(indent, indent, w.ink(code, text))
	}
}

// room returns the columns that are left beside a margin.
func (w *textWriter) room(margin string) int {
	const narrowest, widest = 20, 120
	return max(min(w.Width, widest)-ansi.StringWidth(margin), narrowest)
}

// teaser returns a note on one line. For a terminal it is cut to a few lines'
// worth, so that one long note does not push a list off the screen.
func (w *textWriter) teaser(e *Entry, margin string) string {
	const mostLines = 5
	text := markup.Line(markup.Plain(e.note().Text))
	kept := text
	if w.Width > 0 {
		kept = ansi.Truncate(text, mostLines*w.room(margin), "")
	}
	if kept == text {
		return text
	}
	if space := strings.LastIndexByte(kept, ' '); space > len(kept)/2 {
		kept = kept[:space]
	}
	return kept + " ..."
}

// hanging writes text with one prefix for its first line and another for the rest.
func (w *textWriter) hanging(first, rest, text string) {
	if w.Width > 0 {
		text = wrap(text, w.room(rest))
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			w.line(strings.TrimRight(first, " "))
		} else {
			w.line(first, line)
		}
		first = rest
	}
}

func (w *textWriter) section(s *Section, detail Detail) {
	if s.Title != "" {
		w.gap()
		w.paragraph("", bold, markup.Line(s.Title))
	}
	for _, line := range s.Lines {
		w.paragraph("  ", "", markup.Line(line))
	}
	w.table(s)
	releaseWidth, labelWidth, group := 0, 0, ""
	for i := 0; i < len(s.Entries) && (detail == Listed || detail == Timed); i++ {
		releaseWidth, labelWidth = max(releaseWidth, len(s.Entries[i].release())), max(labelWidth, len(s.Entries[i].label()))
	}
	for i := range s.Entries {
		e := &s.Entries[i]
		if e.Group != group {
			group = e.Group
			w.gap()
			w.paragraph("  ", bold, group)
		}
		switch detail {
		case Listed:
			w.listed(e, releaseWidth, labelWidth)
		case Timed:
			w.timed(e, releaseWidth, i == len(s.Entries)-1)
		case Explained, Complete:
			w.explained(e, detail)
		}
	}
}

func (w *textWriter) table(s *Section) {
	var widths []int
	for _, row := range s.Table {
		for column, cell := range row {
			if column == len(widths) {
				widths = append(widths, 0)
			}
			widths[column] = max(widths[column], ansi.StringWidth(markup.Line(cell)))
		}
	}
	total := 0
	for _, width := range widths {
		total += width + 2
	}
	if w.Width > 0 && total > w.Width && s.Title != "" {
		w.records(s.Table)
		return
	}
	for i, row := range s.Table {
		var line strings.Builder
		if s.Title != "" {
			line.WriteString("  ")
		}
		for column, cell := range row {
			line.WriteString(pad(markup.Line(cell), widths[column]+2))
		}
		text := strings.TrimRight(line.String(), " ")
		switch {
		case i > 0:
			w.line(text)
		case w.Width > 0 || s.Title != "": // a bare table in a pipe is all data
			w.line(w.ink(faint, text))
		}
	}
}

// records writes a table that is too wide: each row's first cell, and then the
// others by name.
func (w *textWriter) records(table [][]string) {
	for _, row := range table[1:] {
		w.paragraph("  ", "", markup.Line(row[0]))
		w.paragraph("    ", faint, markup.Line(describeRow(table[0][1:], row[1:])))
	}
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

func (w *textWriter) tick(e *Entry) string {
	switch {
	case !e.Bookmarked:
		return ""
	case e.Done:
		return "[x] "
	}
	return "[ ] "
}

func (w *textWriter) listed(e *Entry, releaseWidth, labelWidth int) {
	head := w.tick(e) + pad(e.release(), releaseWidth+2) + w.ink(faint, pad(e.label(), labelWidth+2)) +
		w.ink(bucketInks[e.Change.Bucket], pad(Badge(e.Change), len("ACTION")+2))
	margin := strings.Repeat(" ", ansi.StringWidth(head))
	text := w.teaser(e, margin)
	if w.Width > 0 && w.Highlight != nil {
		spans := w.Highlight(text)
		for i := len(spans) - 1; i >= 0; i-- {
			text = text[:spans[i][0]] + w.ink(found, text[spans[i][0]:spans[i][1]]) + text[spans[i][1]:]
		}
	}
	if e.isDigest() {
		text += w.ink(faint, " [model-written summary]")
	}
	if comment := w.ink(blue, "// "+markup.Line(e.Comment)); e.Comment != "" && w.Width > 0 {
		text += "\n" + comment
	} else if e.Comment != "" { // a pipe gets one line a change
		text += "  " + comment
	}
	w.hanging(head, margin, text)
}

func (w *textWriter) explained(e *Entry, detail Detail) {
	const indent = "    "
	w.gap()
	w.line("  ", w.tick(e), w.ink(bucketInks[e.Change.Bucket], Badge(e.Change)), "  ", w.ink(bold, e.label()), "  ", w.ink(faint, e.release()))
	if context := e.note().Context; context != "" && detail != Complete {
		w.paragraph(indent, faint, markup.Line(markup.Plain(context))+":")
	}
	text := markup.Plain(e.note().Text)
	if w.Width > 0 && !strings.Contains(e.note().Text, "```") {
		text = unwrap(text)
	}
	w.paragraph(indent, "", text)
	if e.isDigest() {
		w.paragraph(indent, faint, data.DigestNotice)
	}
	if detail == Complete {
		w.line()
	}
	if e.Change.Bucket != data.Other || detail == Complete {
		w.paragraph(indent, faint, "Why: "+Verdict(&e.Change.Triage))
		w.paragraph(indent, faint, markup.Plain(appliesIf(e.Change)))
	}
	for _, note := range e.Notes() {
		w.paragraph(indent, amber, markup.Line(note))
	}
	w.paragraph(indent, blue, markup.Clean(e.Comment))
	if detail != Complete {
		return
	}
	w.line()
	for _, f := range append(Facts(e.Change), fact("URL", e.url()), fact("ID", e.Change.ID)) {
		values := each(f.Values, func(link data.Link) string {
			if f.Label == "Links" {
				return link.Title + " " + link.URL
			}
			return link.Title
		})
		if len(values) > 0 {
			w.hanging(indent+w.ink(faint, pad(f.Label, 11)), indent+pad("", 11), markup.Line(strings.Join(values, ", ")))
		}
	}
}

func (w *textWriter) timed(e *Entry, releaseWidth int, isLast bool) {
	dot, rail := "●", "│"
	if len(e.Stages) == 0 {
		dot = "○"
	}
	if w.ASCII {
		dot, rail = map[string]string{"●": "*", "○": "o"}[dot], "|"
	}
	if isLast {
		rail = " "
	}
	stages := ""
	if len(e.Stages) > 0 {
		stages = w.ink(bold, strings.Join(e.Stages, ", ")) + "  "
	}
	if len(e.note().PRs) > 0 {
		stages += w.ink(faint, e.label())
	}
	head, margin := pad(e.release(), releaseWidth+1)+dot+" ", pad("", releaseWidth+1)+w.ink(faint, rail)+" "
	if stages != "" {
		w.line(head, strings.TrimRight(stages, " "))
		head = margin
	}
	text := w.teaser(e, margin)
	if e.isDigest() {
		text += " [model-written summary]"
	}
	w.hanging(head, margin, text)
	for _, remark := range e.Remarks {
		w.paragraph(margin, faint, remark)
	}
}
