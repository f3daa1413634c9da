package report

import (
	"bufio"
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
)

var csvHeader = []string{
	"id", "project", "releases", "prs", "bucket", "kinds", "sigs", "authors", "text", "url", "source",
	"comment", "done", "section", "remarks",
}

const csvText, csvSection = 8, 13 // places in csvHeader

// writeCSV writes a row for each change. Warnings and other lines get rows too,
// so that a spreadsheet does not hide a gap.
func writeCSV(out *bufio.Writer, doc *Document, _ Style) error {
	w := csv.NewWriter(out)
	write := func(row []string) { _ = w.Write(each(row, inertCell)) } // Error reports a failure
	if len(doc.Sections) == 1 && doc.Sections[0].Title == "" && doc.Sections[0].Table != nil {
		for _, row := range doc.Sections[0].Table {
			write(row)
		}
		w.Flush()
		return w.Error()
	}
	write(csvHeader)
	writeLines := func(section string, lines []string) {
		for _, line := range lines {
			row := make([]string, len(csvHeader))
			row[csvText], row[csvSection] = line, section
			write(row)
		}
	}
	writeLines("Warning", doc.Warnings)
	writeLines("Summary", doc.Lines)
	for _, s := range doc.Sections {
		writeLines(s.Title, s.Lines)
		if len(s.Table) > 1 {
			writeLines(s.Title, each(s.Table[1:], func(row []string) string { return describeRow(s.Table[0], row) }))
		}
		for i := range s.Entries {
			write(csvRow(&s.Entries[i], s.Title))
		}
	}
	w.Flush()
	return w.Error()
}

func describeRow(header, row []string) string {
	var parts []string
	for i, cell := range row {
		if cell != "" {
			parts = append(parts, header[i]+": "+cell)
		}
	}
	return strings.Join(parts, "; ")
}

func csvRow(e *Entry, section string) []string {
	note := e.Change.Merged()
	remarks := append(append(each(e.Matches, place), e.Remarks...), e.Stages...)
	if e.isDigest() {
		remarks = append(remarks, data.DigestNotice)
	}
	return []string{
		e.Change.ID, e.Change.Project, strings.Join(each(e.Change.Releases(), data.Version.String), " "),
		strings.Join(each(note.PRs, strconv.Itoa), " "), e.Change.Bucket.String(), strings.Join(note.Kinds, " "),
		strings.Join(note.SIGs, " "), strings.Join(note.Authors, " "), markup.Plain(e.note().Text), e.url(),
		string(e.note().Source), e.Comment, strconv.FormatBool(e.Done), section, strings.Join(remarks, "; "),
	}
}

// inertCell keeps a spreadsheet from running a cell as a formula.
func inertCell(cell string) string {
	cell = markup.Clean(cell)
	if first := strings.TrimSpace(cell); strings.HasPrefix(cell, "\t") || first != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(first[:min(len(first), 4)])[0]) {
		return "'" + cell
	}
	return cell
}
