package parse

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// Form is the shape that a file's notes came in.
type Form string

// The forms that Any reads.
const (
	FormChangelog Form = "changelog"
	FormDraft     Form = "draft"
	FormJSON      Form = "release-notes JSON"
	FormWebPage   Form = "web page text"
	FormExcerpts  Form = "excerpts"
)

// Document is what one file holds.
type Document struct {
	Form     Form
	Releases []data.Release
	// Unpublished holds JSON entries marked do_not_publish. They may label a
	// note that the changelog has, but never become one.
	Unpublished  []data.Note
	SkippedLines int // of text that is no note
}

// Count returns how many notes and dependency changes the document holds.
func (d *Document) Count() (notes, dependencies int) {
	for _, release := range d.Releases {
		notes += len(release.Notes)
		dependencies += len(release.Dependencies)
	}
	return notes, dependencies
}

// Any reads decoded text in whichever form it is. Notes that name no release
// get opts.Release, which may be unknown.
func Any(text string, opts Options) (Document, error) {
	var doc Document
	var err error
	if body, ok := JSONBody(text); ok {
		doc, err = ReleaseNotesJSON(body, opts)
	} else {
		doc = readText(text, opts)
	}
	if notes, dependencies := doc.Count(); err == nil && notes+dependencies == 0 {
		err = errors.New("it holds no release notes; kreltui reads changelogs, drafts, release-notes JSON, text copied from a page, and its own JSON export")
	}
	return doc, err
}

// Published reads a file that a project publishes: a changelog, or a draft
// whose name gives its release. Anything looser could be an error page.
func Published(name, text string, opts Options) ([]data.Release, error) {
	opts.Release, _ = VersionInName(name)
	doc := readText(text, opts)
	if doc.Form == FormChangelog || doc.Form == FormDraft && !opts.Release.IsZero() {
		return doc.Releases, nil
	}
	return nil, errors.New(`it is not a changelog: it has no release heading such as "# v1.30.0"`)
}

// JSONBody returns the JSON in text, skipping a title above it.
func JSONBody(text string) (string, bool) {
	const mostTitleLines = 5
	for range mostTitleLines {
		text = strings.TrimSpace(text)
		if text != "" && (text[0] == '{' || text[0] == '[') {
			inner := strings.TrimSpace(text[1:])
			return text, inner == "" || strings.ContainsAny(inner[:1], `"{}]`)
		}
		if startsBullet(text) {
			break
		}
		_, text, _ = strings.Cut(text, "\n")
	}
	return "", false
}

func readText(text string, opts Options) Document {
	lines := splitLines(text)
	starts, _ := findReleases(lines, opts.Project)
	switch {
	case len(starts) > 0:
		return Document{Form: FormChangelog, Releases: readChangelog(lines, opts)}
	case slices.ContainsFunc(lines, isDraftHeading):
		return Document{Form: FormDraft, Releases: readChangelog(lines[slices.IndexFunc(lines, isHeading):], opts)}
	case isWebPage(lines, opts.Project):
		return readWebPage(text, opts)
	}
	return readExcerpts(lines, opts)
}

func isHeading(l line) bool { return l.kind == headingLine }

func isDraftHeading(l line) bool { return isHeading(l) && data.Slug(l.text) == "changes-by-kind" }

// VersionInName finds the release in a file name such as "1.37.md" or
// "release-notes-1.22.0-alpha.1.json". A bare minor means its .0.
func VersionInName(path string) (data.Version, bool) {
	name := filepath.Base(path)
	for at := range len(name) {
		if !isDigit(name[at]) || at > 0 && (isDigit(name[at-1]) || name[at-1] == '.') {
			continue
		}
		numbers := name[at : len(name)-len(strings.TrimLeft(name[at:], "0123456789."))]
		if v, ok := data.ParseInstalled(name[at:]); ok {
			return v, true
		}
		if v, ok := data.ParseVersion(strings.TrimSuffix(numbers, ".")); ok {
			return v, true
		}
		if v, ok := data.ParseMinor(strings.TrimSuffix(numbers, ".")); ok {
			return v, true
		}
	}
	return data.Version{}, false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
