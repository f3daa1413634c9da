package parse

import (
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// Options say whose notes a file holds.
type Options struct {
	Project data.Project
	Source  data.Source
	// Release owns the notes of a file that has no release heading.
	Release data.Version
}

// Changelog reads a Markdown changelog, and returns its releases in the order
// they appear. A file without release headings gives opts.Release.
func Changelog(text string, opts Options) []data.Release {
	return readChangelog(splitLines(text), opts)
}

// reader walks a changelog section by section.
type reader struct {
	Options
	releases   []data.Release
	release    *data.Release // nil in a section that is not released
	sections   []section     // the open headings, outermost first
	references map[string]string
	lastPR     int // to judge a link whose label and URL disagree
}

func readChangelog(lines []line, opts Options) []data.Release {
	r := reader{Options: opts, references: takeReferences(lines)}
	starts, headings := findReleases(lines, opts.Project)
	if len(starts) == 0 {
		r.readRelease(releaseHeading{version: opts.Release}, lines)
	}
	// What precedes the first release is a title and a list of contents.
	for i, start := range starts {
		end := len(lines)
		if i+1 < len(starts) {
			end = starts[i+1]
		}
		if !headings[i].unreleased {
			r.readRelease(headings[i], lines[start+1:end])
		}
	}
	for i := range r.releases {
		r.releases[i].Notes = mergeRepeats(r.releases[i].Notes)
	}
	return r.releases
}

func findReleases(lines []line, project data.Project) (starts []int, headings []releaseHeading) {
	deepest := 3 // below the first release's level, versions head other things
	for i, l := range lines {
		if l.kind != headingLine || l.level > deepest {
			continue
		}
		if heading, ok := readReleaseHeading(l.text, project); ok {
			starts, headings = append(starts, i), append(headings, heading)
			deepest = max(l.level, 2)
		}
	}
	return starts, headings
}

func (r *reader) readRelease(heading releaseHeading, lines []line) {
	if last := len(r.releases) - 1; last < 0 || r.releases[last].Version != heading.version {
		r.releases = append(r.releases, data.Release{
			Project: r.Project.Name, Version: heading.version, Date: heading.date, Source: r.Source,
		})
	}
	r.release = &r.releases[len(r.releases)-1]
	r.sections = append(r.sections[:0], section{role: preambleRole})

	body := untilHeading(lines)
	r.readBody(body, "")
	for lines = lines[len(body):]; len(lines) > 0; lines = lines[1+len(body):] {
		title := lines[0]
		if isAdvisoryHeading(title) {
			body = untilNextAdvisory(lines[1:])
			r.addProse(data.KindAdvisory, title.text, body, section{})
			continue
		}
		for len(r.sections) > 1 && r.current().level >= title.level {
			r.sections = r.sections[:len(r.sections)-1]
		}
		next, known := r.current().under(title.text, title.level, r.Project.Name)
		r.sections = append(r.sections, next)
		body = untilHeading(lines[1:])
		if known {
			title.text = ""
		}
		r.readBody(body, title.text)
	}
}

func (r *reader) current() section { return r.sections[len(r.sections)-1] }

func untilHeading(lines []line) []line {
	if end := slices.IndexFunc(lines, func(l line) bool { return l.kind == headingLine }); end >= 0 {
		return lines[:end]
	}
	return lines
}

func isAdvisoryHeading(l line) bool {
	return l.kind == headingLine && strings.HasPrefix(strings.ToUpper(strings.TrimLeft(l.text, "*[`")), "CVE-")
}

// untilNextAdvisory returns an advisory's body, whose subheadings can be on
// the advisory's own level.
func untilNextAdvisory(lines []line) []line {
	for i, l := range lines {
		if l.kind == headingLine && (l.level <= 2 || isAdvisoryHeading(l) || kindHeadings[data.Slug(l.text)] != "") {
			return lines[:i]
		}
	}
	return lines
}

// readBody reads the lines between two headings. title is the heading above
// them, unless it is a standard one.
func (r *reader) readBody(lines []line, title string) {
	s := r.current()
	switch s.role {
	case skippedRole:
		return
	case downloadsRole:
		lines = slices.DeleteFunc(lines, func(l line) bool { return strings.Contains(l.text, "|") })
		s.kind = data.KindKnownIssue
	case modulesRole:
		lines = r.takeModules(lines, s.change)
	case preambleRole:
		if isAdvisoryProse(lines) {
			r.addProse(data.KindAdvisory, "", lines, s)
			return
		}
	case notesRole:
	}
	entries := splitEntries(lines, s.urgent)
	if title != "" && (s.kind == data.KindTheme || s.kind == data.KindKnownIssue) {
		entries = r.takeTitledProse(title, entries, s)
	}
	for _, e := range entries {
		r.addNote(e, s)
	}
}

func isAdvisoryProse(lines []line) bool {
	first := slices.IndexFunc(lines, func(l line) bool { return l.kind != blankLine })
	return first >= 0 && lines[first].kind == textLine && strings.Contains(lines[first].text, "vulnerability") &&
		!slices.ContainsFunc(lines, func(l line) bool { return endsWithTrailer(l.text) })
}

// takeTitledProse makes one note of a theme or known issue that has its own
// heading, and returns the entries that still need a note: those with a PR.
func (r *reader) takeTitledProse(title string, entries []entry, s section) []entry {
	if !slices.ContainsFunc(entries, func(e entry) bool { return e.lines[0].kind != bulletLine }) {
		return entries
	}
	var body []line
	var rest []entry
	for _, e := range entries {
		if e.lines[0].kind == bulletLine && hasTrailer(e.lines) {
			rest = append(rest, e)
		} else {
			body = append(append(body, e.lines...), line{})
		}
	}
	s.context = ""
	r.addProse(s.kind, title, body, s)
	return rest
}

func (r *reader) addProse(kind, title string, body []line, s section) {
	if title != "" {
		body = slices.Concat([]line{{kind: textLine, text: "**" + strings.Trim(title, "*: ") + "**"}, {}}, body)
	}
	s.kind = kind
	r.addNote(entry{lines: body, whole: true}, s)
}

// takeReferences blanks the definitions of reference links and returns them.
func takeReferences(lines []line) map[string]string {
	references := map[string]string{}
	for i, l := range lines {
		if l.kind != textLine || l.text[0] != '[' {
			continue
		}
		if label, url, ok := strings.Cut(l.text[1:], "]: "); ok && strings.HasPrefix(url, "http") && !strings.Contains(url, " ") {
			references[strings.ToLower(label)] = url
			lines[i] = line{}
		}
	}
	return references
}

// mergeRepeats joins notes that a release lists under several kinds.
func mergeRepeats(notes []data.Note) []data.Note {
	type identity struct {
		pr            int
		text, context string
	}
	seen := make(map[identity]int, len(notes))
	merged := notes[:0]
	for _, note := range notes {
		id := identity{text: note.Text, context: note.Context}
		if len(note.PRs) > 0 {
			id.pr, id.context = note.PRs[0], ""
		}
		if at, ok := seen[id]; ok {
			merged[at].Absorb(&note)
			continue
		}
		seen[id] = len(merged)
		merged = append(merged, note)
	}
	return merged
}
