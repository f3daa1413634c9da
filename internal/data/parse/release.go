package parse

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/kreltui/kreltui/internal/data"
)

// releaseHeading is a heading that opens a release.
type releaseHeading struct {
	version    data.Version
	date       time.Time
	unreleased bool
	worded     bool // words follow the version, so it may only be mentioned
	start, end int  // the release's lines, from this heading on
}

func findReleases(lines []line, project data.Project) []releaseHeading {
	var headings []releaseHeading
	level := 3 // of the first release
	for i, l := range lines {
		if l.kind != headingLine || l.level > 3 {
			continue
		}
		heading, ok := readReleaseHeading(l.text, project)
		if !ok {
			continue
		}
		if len(headings) == 1 && headings[0].worded && !slices.ContainsFunc(lines[headings[0].start+1:i], isContent) {
			headings, level = nil, 3 // that was the file's title
		}
		// Below the releases' level, a version without a date heads something else.
		if heading.date.IsZero() && l.level > level && (heading.worded || l.level > 2) {
			continue
		}
		if len(headings) > 0 {
			headings[len(headings)-1].end = i
		}
		heading.start, heading.end, level = i, len(lines), min(level, l.level)
		headings = append(headings, heading)
	}
	return headings
}

func isContent(l line) bool {
	return l.kind == bulletLine && !isContentsLink(l.text) || l.kind == textLine
}

// readReleaseHeading recognises "v1.30.2", "[1.2.0] - 2024-05-01", "v3.6.15
// (TBC)", "Release notes for 5.1.0", "controller-v1.12.0" and "[Unreleased]".
func readReleaseHeading(title string, project data.Project) (releaseHeading, bool) {
	const longestHeading = 400
	if len(title) > longestHeading {
		return releaseHeading{}, false
	}
	rest := strings.ToLower(strings.Trim(title, "*_` "))
	if len(rest) < 25 && strings.Contains(rest, "unreleased") {
		return releaseHeading{unreleased: true}, true
	}
	leads := []string{"release notes for", "release", "version", project.Name, strings.ToLower(project.Title), project.TagPrefix, "controller"}
	if project.Name == data.Kubernetes {
		leads = leads[:len(leads)-1]
	}
	for _, lead := range leads {
		rest = strings.TrimLeft(strings.TrimPrefix(rest, lead), " -–—:[")
	}
	if strings.HasPrefix(rest, "unreleased") {
		return releaseHeading{unreleased: true}, true
	}
	end := strings.IndexAny(rest+" ", " ](:*+")
	if !strings.Contains(rest[:end], ".") {
		return releaseHeading{}, false
	}
	var heading releaseHeading
	for _, word := range strings.FieldsFunc(rest[end:], func(r rune) bool { return strings.ContainsRune(" ()[]*_", r) }) {
		switch date, err := time.Parse(time.DateOnly, strings.ReplaceAll(word, "/", "-")); {
		case err == nil:
			heading.date = date
		case word == "tbc" || word == "tbd" || word == "unreleased" || word == "upcoming":
			heading.unreleased = true
		case unicode.IsLetter(rune(word[0])) && word[0] < 0x80 && !strings.Contains(word, "://"):
			heading.worded = true
		}
	}
	var ok bool
	if heading.version, ok = data.ParseVersion(rest[:end]); !ok && !heading.date.IsZero() {
		heading.version, ok = data.ParseMinor(rest[:end])
	}
	return heading, ok
}
