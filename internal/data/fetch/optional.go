package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// The minors whose JSON relnotes.k8s.io keeps in its own repository, for when
// the bucket's index lacks them.
const firstBundledMinor, lastBundledMinor = 16, 27

// optionalItems returns what adds to upstream's changelogs: the calendar, and
// the labels of each minor's .0 release.
func (j *job) optionalItems(ctx context.Context, changelogs []string) []item {
	optional := func(name, address string) item { return j.webItem(name, query{url: address, noRetry: true}) }
	items := []item{optional(patchDatesName, j.settings.patchDates), optional(minorDatesName, j.settings.minorDates)}

	index, indexErr := j.labelsIndex(ctx)
	failed := func(context.Context) (File, error) { return File{}, indexErr }
	if indexErr != nil {
		items = append(items, item{labelsIndexName, failed})
	}
	for _, changelog := range changelogs {
		v, ok := data.ParseMinor(strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(changelog), "changelog-"), ".md"))
		if !ok {
			continue
		}
		name := "release-notes-" + v.Bare() + ".json"
		_, cached := j.Cached[name]
		switch {
		case index[v] != "":
			items = append(items, optional(name, index[v]))
		case indexErr != nil && cached: // a failure, so that the caller keeps its copy
			items = append(items, item{name, failed})
		case v.Major == 1 && firstBundledMinor <= v.Minor && v.Minor <= lastBundledMinor:
			items = append(items, optional(name, j.settings.bundledLabels+name))
		}
	}
	return items
}

// labelsIndex returns the address of each release's JSON. Only the path of an
// entry is used: that turns gs:// addresses into downloads, and keeps the index
// from naming another host.
func (j *job) labelsIndex(ctx context.Context) (map[data.Version]string, error) {
	r, err := j.client.get(ctx, query{url: j.settings.downloads + "release/" + labelsIndexName, noRetry: true})
	if err != nil {
		return nil, err
	}
	var entries map[string]string
	if json.Unmarshal(r.Body, &entries) != nil || len(entries) == 0 {
		return nil, errors.New("the index of release-notes JSON is unreadable; try again later")
	}
	index := map[data.Version]string{}
	for release, address := range entries {
		v, ok := data.ParseVersion(release)
		if u, err := url.Parse(address); ok && err == nil && strings.HasSuffix(u.Path, ".json") {
			index[v] = j.settings.downloads + strings.TrimPrefix(u.EscapedPath(), "/")
		}
	}
	return index, nil
}
