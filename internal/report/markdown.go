package report

import (
	"bufio"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
)

// writeMarkdown writes a checklist that is ready to paste into a ticket.
func writeMarkdown(out *bufio.Writer, doc *Document, _ Style) error {
	var blocks []string
	if doc.Title != "" {
		blocks = append(blocks, "# "+markup.Escape(doc.Title))
	}
	for _, warning := range doc.Warnings {
		blocks = append(blocks, "> **Warning:** "+markup.Escape(warning))
	}
	blocks = appendList(blocks, doc.Lines)
	for _, s := range doc.Sections {
		if s.Title != "" {
			blocks = append(blocks, "## "+markup.Escape(s.Title))
		}
		blocks = appendList(blocks, s.Lines)
		if len(s.Table) > 1 {
			blocks = append(blocks, markdownTable(s.Table))
		}
		var items []string
		for i := range s.Entries {
			e := &s.Entries[i]
			if e.Group != "" && (i == 0 || e.Group != s.Entries[i-1].Group) {
				blocks, items = append(appendJoined(blocks, items), "### "+markup.Escape(e.Group)), nil
			}
			items = append(items, MarkdownItem(e))
		}
		blocks = appendJoined(blocks, items)
	}
	if len(blocks) == 0 {
		return nil
	}
	_, err := out.WriteString(strings.Join(blocks, "\n\n") + "\n")
	return err
}

func appendJoined(blocks, items []string) []string {
	if len(items) == 0 {
		return blocks
	}
	return append(blocks, strings.Join(items, "\n"))
}

func appendList(blocks, lines []string) []string {
	return appendJoined(blocks, each(lines, func(line string) string { return "- " + markup.Escape(line) }))
}

func markdownTable(table [][]string) string {
	rows := each(table, func(row []string) string { return "| " + strings.Join(each(row, markup.Escape), " | ") + " |" })
	return rows[0] + "\n|" + strings.Repeat(" --- |", len(table[0])) + "\n" + strings.Join(rows[1:], "\n")
}

// MarkdownItem writes an entry as one item of a checklist.
func MarkdownItem(e *Entry) string {
	box := "- [ ] "
	if e.Done {
		box = "- [x] "
	}
	label := markup.Escape(e.label())
	if url := e.url(); markup.IsWebURL(url) && !strings.ContainsAny(url, `()<>\&`) {
		label = "[" + label + "](" + url + ")"
	}
	if e.Change.Bucket != data.Other {
		label = "**" + Badge(e.Change) + "** " + label
	}
	startsWithText, endsWithText := markup.Edges(e.note().Text)
	item := label + " (" + markup.Escape(e.release()) + "):"
	if item += " "; !startsWithText {
		item = strings.TrimSpace(item) + "\n\n"
	}
	item += markup.Safe(e.note().Text)

	var details []string
	if e.isDigest() {
		details = append(details, data.DigestNotice)
	}
	if context := e.note().Context; context != "" {
		details = append(details, markup.Escape("Under: "+markup.Plain(context)))
	}
	if len(e.Stages) > 0 {
		details = append(details, "Stage: "+strings.Join(e.Stages, ", "))
	}
	if e.Change.Bucket != data.Other {
		details = append(details, markup.Escape("Why: "+Verdict(&e.Change.Triage)), markup.Safe(appliesIf(e.Change)))
	}
	if firsts := e.Change.FirstReleases(); len(firsts) > 1 && e.Bookmarked {
		details = append(details, "First in "+JoinVersions(firsts))
	}
	details = append(details, each(e.Notes(), markup.Escape)...)
	if e.Comment != "" {
		details = append(details, "Comment: "+markup.Escape(e.Comment))
	}
	if len(details) > 0 && !endsWithText {
		item += "\n"
	}
	for _, detail := range details {
		item += "\n- " + detail
	}
	return box + strings.ReplaceAll(strings.ReplaceAll(item, "\n", "\n  "), "\n  \n", "\n\n")
}
