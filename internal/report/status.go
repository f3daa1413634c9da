package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/markup"
)

// Synced says in a line what a sync brought. It is empty if it brought only
// failures.
func Synced(s library.Synced) string {
	const mostNamed = 6
	news := "nothing new"
	switch {
	case len(s.New) > mostNamed:
		news = fmt.Sprintf("%d new releases, up to %s", len(s.New), s.New[0])
	case len(s.New) > 0:
		news = Count(len(s.New), "new release") + ": " + JoinVersions(s.New)
	case s.Updated > 0:
		news = "no new release, " + Count(s.Updated, "file") + " updated"
	case len(s.Failures) > 0:
		return ""
	}
	return markup.Line(s.Project + ": " + news + " (from " + s.From + ")")
}

// ReleasesOf names the releases of an import.
func ReleasesOf(imported *library.Imported) string {
	if len(imported.Releases) > 1 {
		return Count(len(imported.Releases), "release")
	}
	return imported.Releases[0].Version.String()
}

// Imported says in a line what an import read and what it skipped.
func Imported(imported *library.Imported, isNew bool) string {
	if len(imported.Releases) == 0 {
		return ""
	}
	notes, dependencies := imported.Count()
	summary := "read " + Count(notes, "note")
	if dependencies > 0 {
		summary += " and " + Count(dependencies, "dependency change")
	}
	if imported.Releases[0].Version.IsZero() {
		summary += ", filed under their PR's release where the cache knows it, else under an unknown one"
	} else {
		summary += " of " + ReleasesOf(imported)
	}
	placeholders := 0
	for _, release := range imported.Releases {
		placeholders += release.Placeholders
	}
	skipped := slices.DeleteFunc([]string{
		Count(imported.SkippedLines, "line") + " of other text",
		Count(placeholders, "empty entry"),
		Count(len(imported.Unpublished), "entry") + " marked do_not_publish",
	}, func(what string) bool { return strings.HasPrefix(what, "0 ") })
	if len(skipped) == 0 {
		skipped = []string{"nothing"}
	}
	if summary += "; skipped " + strings.Join(skipped, ", ") + "."; !isNew {
		summary += " They were imported before, so nothing changed."
	}
	return summary
}

// Build identifies the running program.
type Build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

// About is the report of the version command.
func About(build Build, lib *library.Library, configPath string, now time.Time) *Document {
	type projectJSON struct {
		Project string       `json:"project"`
		Synced  *time.Time   `json:"synced"`
		From    string       `json:"from"`
		Newest  data.Version `json:"newest,omitzero"`
	}
	doc := &Document{Title: strings.TrimSpace(fmt.Sprint("kreltui ", build.Version, " (", build.Go, ", ", build.Platform, ") ", build.Commit))}
	var projects []projectJSON
	for _, project := range lib.Index.Projects() {
		f := lib.Freshness(project)
		j := projectJSON{Project: project, From: markup.Line(f.From), Newest: f.Newest.Version}
		line := project + ": never synced"
		switch {
		case !f.Synced.IsZero():
			j.Synced, line = &f.Synced, fmt.Sprintf("%s: synced %s from %s", project, Age(f.Synced, now), f.From)
		case lib.IsCached(project):
			line = project + ": synced at an unknown time"
		case project == data.Kubernetes:
			line += ", so it uses the built-in digest, a model-written summary; run `kreltui sync`"
		}
		if !f.Newest.Version.IsZero() {
			line += strings.TrimSuffix("; the newest release is "+f.Newest.Version.String()+" of "+Date(f.Newest.Date), " of ")
		}
		doc.Lines, projects = append(doc.Lines, line), append(projects, j)
	}
	doc.Lines = append(doc.Lines, "cache: "+lib.Home.Cache, "data: "+lib.Home.Data, "config: "+configPath)
	doc.JSON = func() any {
		return struct {
			Build
			Projects []projectJSON `json:"projects"`
			Cache    string        `json:"cache"`
			Data     string        `json:"data"`
			Config   string        `json:"config"`
		}{build, orEmpty(projects), lib.Home.Cache, lib.Home.Data, configPath}
	}
	return doc
}
