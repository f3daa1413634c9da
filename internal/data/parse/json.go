package parse

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
)

// jsonNote is one entry of the JSON that krel writes and relnotes.k8s.io reads.
type jsonNote struct {
	Text           string   `json:"text"`
	Markdown       string   `json:"markdown"`
	Author         string   `json:"author"`
	PR             int32    `json:"pr_number"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	Areas          []string `json:"areas"`
	ActionRequired bool     `json:"action_required"`
	DoNotPublish   bool     `json:"do_not_publish"`
	ReleaseVersion string   `json:"release_version"`
	Documentation  []struct {
		Description string `json:"description"`
		URL         string `json:"url"`
		Type        string `json:"type"`
	} `json:"documentation"`
}

// ReleaseNotesJSON reads the JSON of krel and relnotes.k8s.io.
func ReleaseNotesJSON(text string, opts Options) (Document, error) {
	var byKey map[string]jsonNote
	if err := json.Unmarshal([]byte(text), &byKey); err != nil {
		return Document{}, fmt.Errorf("it is not the release-notes JSON of krel or relnotes.k8s.io (%w); download it again, or use the Markdown changelog", err)
	}
	doc := Document{Form: FormJSON}
	release := data.Release{Project: opts.Project.Name, Version: opts.Release, Source: opts.Source}
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		entry := byKey[key]
		if stated, ok := data.ParseVersion(entry.ReleaseVersion); ok && release.Version.IsZero() {
			release.Version = stated
		}
		switch note := entry.note(opts.Source); {
		case entry.PR <= 0 || isPlaceholder(note.Text):
			release.Placeholders++
		case entry.DoNotPublish:
			doc.Unpublished = append(doc.Unpublished, note)
		default:
			release.Notes = append(release.Notes, note)
		}
	}
	for i := range release.Notes {
		release.Notes[i].Release = release.Version
	}
	doc.Releases = []data.Release{release}
	return doc, nil
}

func (j jsonNote) note(source data.Source) data.Note {
	// The markdown field is what the changelog publishes, so it is preferred.
	lines := splitLines(markup.Clean(strings.ReplaceAll(cmp.Or(j.Markdown, j.Text), "\u00a0", " ")))
	var r reader
	text := markdown(r.takeTrailers(&data.Note{}, lines))
	note := data.Note{
		Text:   markup.Clean(html.UnescapeString(text)),
		PRs:    []int{int(j.PR)},
		SIGs:   slugs(j.SIGs),
		Areas:  slugs(j.Areas),
		Urgent: j.ActionRequired || hasUrgentMarker(text),
		Source: source,
	}
	if j.Author != "" {
		note.Authors = []string{markup.Line(j.Author)}
	}
	for _, kind := range slugs(j.Kinds) {
		if known := kindHeadings[kind]; known != "" {
			note.Kinds = data.Union(note.Kinds, []string{known})
		}
	}
	if len(note.Kinds) == 0 {
		note.Kinds = []string{data.KindUncategorized}
	}
	for _, link := range j.Documentation {
		if markup.IsWebURL(link.URL) {
			title := cmp.Or(strings.Trim(markup.Line(link.Description), "[]:-* "), markup.Line(link.Type), "Documentation")
			note.Links = append(note.Links, data.Link{Title: title, URL: link.URL})
		}
	}
	return note
}

func slugs(labels []string) []string {
	var result []string
	for _, label := range labels {
		if slug := data.Slug(label); slug != "" {
			result = append(result, slug)
		}
	}
	return result
}

// GitHubReleases reads a list of releases as GitHub's API gives it. Tags that
// are no version of the project, such as a chart's, are passed over.
func GitHubReleases(text string, opts Options) ([]data.Release, error) {
	var entries []struct {
		Tag        string    `json:"tag_name"`
		Body       string    `json:"body"`
		Draft      bool      `json:"draft"`
		Prerelease bool      `json:"prerelease"`
		Published  time.Time `json:"published_at"`
	}
	if err := json.Unmarshal([]byte(text), &entries); err != nil {
		return nil, fmt.Errorf("it is not a list of GitHub releases: %w", err)
	}
	var releases []data.Release
	for _, entry := range entries {
		heading, ok := readReleaseHeading(entry.Tag, opts.Project)
		if !ok || entry.Draft || !strings.HasPrefix(entry.Tag, opts.Project.TagPrefix) {
			continue
		}
		if entry.Prerelease && heading.version.Pre == "" {
			heading.version.Pre = "pre"
		}
		heading.date = entry.Published.UTC().Truncate(24 * time.Hour)
		// The tag decides the release, whatever versions the body's headings name.
		body, _ := Decode([]byte(entry.Body))
		lines := slices.DeleteFunc(splitLines(body), func(l line) bool {
			own, ok := readReleaseHeading(l.text, opts.Project)
			return isHeading(l) && ok && own.version == heading.version
		})
		listsNothing := pointsElsewhere(lines)
		r := reader{Options: opts, references: takeReferences(lines)}
		r.readRelease(heading, lines)
		r.release.Notes = mergeRepeats(r.release.Notes)
		r.release.Partial = listsNothing
		releases = append(releases, *r.release)
	}
	return releases, nil
}

// pointsElsewhere reports whether a release's body is empty, or lists no change
// of its own and links to another page.
func pointsElsewhere(lines []line) bool {
	hasLink, hasText := false, false
	for _, l := range lines {
		linked := strings.Contains(l.text, "://")
		if l.kind == bulletLine && (!linked || containsAny(l.text, "/pull/", "/commit/")) || endsWithTrailer(l.text) {
			return false
		}
		hasLink, hasText = hasLink || linked, hasText || l.kind == textLine
	}
	return hasLink || !hasText
}
