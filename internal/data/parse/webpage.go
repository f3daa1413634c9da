package parse

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kreltui/kreltui/internal/data"
)

const webBullets = "•◦▪‣●○·"

// isWebPage recognises text copied from a browser, which has round bullets or
// headings without their "#".
func isWebPage(lines []line, project data.Project) bool {
	return slices.ContainsFunc(lines, func(l line) bool {
		if l.kind != textLine {
			return false
		}
		_, isRelease := readWebRelease(l, project)
		return isRelease || strings.TrimLeft(l.text, webBullets) != l.text || data.Slug(l.text) == "changes-by-kind"
	})
}

func readWebRelease(l line, project data.Project) (data.Version, bool) {
	if l.indent > 0 || len(l.text) > 50 {
		return data.Version{}, false
	}
	if heading, ok := readReleaseHeading(l.text, project); ok && !heading.unreleased {
		return heading.version, true
	}
	// A label can be glued to the version: "v1.2.3Stable".
	if glued := strings.IndexFunc(l.text, unicode.IsUpper); glued > 0 {
		return data.ParseVersion(l.text[:glued])
	}
	return data.Version{}, false
}

// readWebPage restores the Markdown structure that copying lost, and reads the
// result as a changelog.
func readWebPage(text string, opts Options) Document {
	doc := Document{Form: FormWebPage}
	var restored strings.Builder
	for raw := range strings.Lines(text) {
		content := strings.TrimLeft(raw, " \t")
		if item := strings.TrimLeft(content, webBullets); item != content {
			raw = raw[:len(raw)-len(content)] + "- " + splitGluedLabel(strings.TrimLeft(item, " \t"))
		}
		restored.WriteString(raw)
	}
	lines := splitLines(restored.String())
	furniture := make([]bool, len(lines))
	for i := range lines {
		if l := &lines[i]; l.kind == textLine && l.indent == 0 {
			furniture[i] = !restoreHeading(l, lines[i+1:], opts.Project) && !leadsToTrailer(lines[i:])
		}
	}
	for i := range lines {
		if furniture[i] {
			lines[i] = line{}
			doc.SkippedLines++
		}
	}
	doc.Releases = readChangelog(lines, opts)
	for i := range doc.Releases {
		// Without PRs it is somebody's account of the release, not its notes.
		doc.Releases[i].Partial = !slices.ContainsFunc(doc.Releases[i].Notes, func(n data.Note) bool { return len(n.PRs) > 0 })
	}
	return doc
}

// restoreHeading turns l into a heading if it is one.
func restoreHeading(l *line, following []line, project data.Project) bool {
	if version, ok := readWebRelease(*l, project); ok {
		*l = line{kind: headingLine, level: 1, text: version.String()}
		return true
	}
	if len(l.text) > 70 || strings.HasSuffix(l.text, ".") || endsWithTrailer(l.text) {
		return false
	}
	name := data.Slug(l.text)
	next := slices.IndexFunc(following, func(l line) bool { return l.kind != blankLine })
	opened, known := section{}.under(l.text, 0, "")
	switch {
	case kindHeadings[name] != "" || isDownloadList(name) || name == "changed" || name == "removed" || strings.HasPrefix(name, "no-really"):
		l.level = 3
	case known || opened.urgent:
		l.level = 2
	case strings.HasPrefix(name, "cve-"):
		l.level = 3
	case next >= 0 && following[next].kind == bulletLine && !strings.HasSuffix(l.text, ":"):
		l.level, l.text = 2, strings.TrimSpace(strings.TrimRight(strings.TrimSuffix(l.text, ")"), "0123456789("))
	default:
		return false
	}
	l.kind = headingLine
	return true
}

// leadsToTrailer reports whether a paragraph belongs to a note that a trailer
// closes before the next bullet.
func leadsToTrailer(lines []line) bool {
	const longestNote = 40
	for _, l := range lines[:min(len(lines), longestNote)] {
		if l.kind == bulletLine && l.indent == 0 || kindHeadings[data.Slug(l.text[:min(len(l.text), 40)])] != "" {
			return false
		}
		if endsWithTrailer(l.text) {
			return true
		}
	}
	return false
}

// splitGluedLabel separates the badges that a page draws beside a title, which
// copying joins to it: "breakingThe x flagremoval planned in v1.40".
func splitGluedLabel(item string) string {
	for _, badge := range []string{"deprecated since v", "removal planned in v"} {
		if at := strings.Index(item, badge); at > 0 && !strings.ContainsAny(item[at-1:at], " (") {
			item = item[:at] + ", " + item[at:]
		}
	}
	for _, tag := range data.Tags {
		title, ok := strings.CutPrefix(item, tag)
		if ok && title != "" && unicode.IsLetter(rune(title[0])) {
			return tag + ": " + title
		}
	}
	return item
}
