// Package report says what each command and export contains, as a Document,
// and writes any Document as text, Markdown, JSON or CSV.
package report

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/upgrade/scan"
)

// Document is a report in no particular format. All its strings are plain text.
type Document struct {
	Title    string
	Warnings []string // shown before everything else
	Lines    []string
	Sections []Section
	Detail   Detail
	// JSON returns the value that the JSON format writes, since each command has
	// its own shape.
	JSON func() any
}

// Detail is how much of each change the text format shows.
type Detail uint8

// The levels of detail.
const (
	Listed    Detail = iota // one line
	Explained               // the whole note, with why it is in its bucket
	Complete                // and all that is known of it
	Timed                   // as an event on a timeline
)

// Section is a titled part of a document.
type Section struct {
	Title   string
	Lines   []string
	Table   [][]string // the first row is the header
	Entries []Entry
}

// Entry is a change as one report shows it.
type Entry struct {
	Change  *data.Change
	Note    *data.Note // the wording to show; nil for the main one
	Release data.Version
	Group   string // a subheading that it shares with its neighbours
	Remarks []string
	Matches []scan.Match
	Stages  []string
	// Bookmarked entries carry a comment and a tick.
	Bookmarked bool
	Comment    string
	Done       bool
}

// EntryFor returns the plainest entry for a change.
func EntryFor(change *data.Change) Entry {
	firsts := change.FirstReleases()
	return Entry{Change: change, Release: firsts[len(firsts)-1]}
}

func (e *Entry) note() *data.Note {
	if e.Note != nil {
		return e.Note
	}
	return e.Change.Main()
}

// label names the entry's PR, or its ID if it has none.
func (e *Entry) label() string {
	if note := e.note(); len(note.PRs) > 0 {
		return note.Repo + "#" + strconv.Itoa(note.PRs[0])
	}
	return e.Change.ID
}

func (e *Entry) url() string {
	if note := e.note(); len(note.PRs) > 0 {
		return note.URL(e.Change.Project, note.PRs[0])
	}
	return e.Change.URL()
}

// release names the entry's release, with its project unless that is Kubernetes.
func (e *Entry) release() string {
	if e.Change.Project != data.Kubernetes {
		return e.Change.Project + " " + e.Release.String()
	}
	return e.Release.String()
}

func (e *Entry) isDigest() bool { return e.note().Source == data.Digest }

// HasDigest reports whether any entry is from the built-in digest.
func (d *Document) HasDigest() bool {
	return slices.ContainsFunc(d.Sections, func(s Section) bool {
		return slices.ContainsFunc(s.Entries, func(e Entry) bool { return e.isDigest() })
	})
}

// Style says what the reader of the text format is looking at.
type Style struct {
	Width int // of the terminal; 0 for a pipe, which gets plain, unwrapped lines
	ASCII bool
	// Highlight, if set, finds the matches of a search in a line.
	Highlight func(text string) [][2]int
}

// Format is one way to write a document.
type Format struct {
	Name      string
	Extension string
	Title     string
	write     func(out *bufio.Writer, doc *Document, style Style) error
}

// Formats lists the output formats. Commands and the export dialog offer all of
// them.
var Formats = []Format{
	{"md", ".md", "Markdown checklist", writeMarkdown},
	{"json", ".json", "JSON", writeJSON},
	{"csv", ".csv", "CSV", writeCSV},
	{"text", ".txt", "Text", writeText},
}

// FormatNamed looks up a format by its name or a file's extension.
func FormatNamed(name string) (Format, bool) {
	name = strings.Replace(strings.ToLower(strings.TrimPrefix(name, ".")), "markdown", "md", 1)
	at := slices.IndexFunc(Formats, func(f Format) bool { return f.Name == name || f.Extension == "."+name })
	return Formats[max(at, 0)], at >= 0
}

// Write writes a document.
func (f Format) Write(w io.Writer, doc *Document, style Style) error {
	out := bufio.NewWriterSize(w, 64<<10)
	if err := f.write(out, doc, style); err != nil {
		return err
	}
	return out.Flush()
}

// Count writes a number with its noun: "1 change", "3 changes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "y") && !strings.HasSuffix(noun, "ay"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Age says how long ago a moment was: "2 h ago".
func Age(then, now time.Time) string {
	switch age := now.Sub(then); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return strconv.Itoa(int(age.Minutes())) + " min ago"
	case age < 48*time.Hour:
		return strconv.Itoa(int(age.Hours())) + " h ago"
	default:
		return strconv.Itoa(int(age.Hours()/24)) + " days ago"
	}
}

// Date writes a day, or nothing if it is unknown.
func Date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

// JoinVersions writes versions as a list.
func JoinVersions(versions []data.Version) string {
	names := make([]string, len(versions))
	for i, v := range versions {
		names[i] = v.String()
	}
	return strings.Join(names, ", ")
}

func place(match scan.Match) string {
	return markup.Line(match.File) + ":" + strconv.Itoa(match.Line) + " " + match.Name
}
