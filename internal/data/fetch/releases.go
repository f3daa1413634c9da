package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// githubListCap is the lowest number of releases after which GitHub is known
// to refuse further pages, with status 422.
const githubListCap = 1000

// release is an entry of releases.json.
type release struct {
	Tag         string  `json:"tag_name"`
	Body        string  `json:"body"`
	Prerelease  bool    `json:"prerelease"`
	PublishedAt *string `json:"published_at"`
	Draft       bool    `json:"draft,omitempty"` // read, never written
}

func (j *job) listGitHubReleases(_ context.Context, from string) ([]item, error) {
	address := j.settings.githubAPI + "repos/" + strings.TrimPrefix(from, githubScheme) + "/releases?per_page=100"
	return []item{{releasesName, func(ctx context.Context) (File, error) { return j.getReleases(ctx, address) }}}, nil
}

// getReleases joins the pages into one file, which has the first page's ETag.
// New releases appear there, so one request tells whether there are any.
func (j *job) getReleases(ctx context.Context, address string) (File, error) {
	var releases []release
	first, err := j.askGitHub(ctx, query{url: address, cached: j.Cached[releasesName]}, &releases)
	if err != nil || first.unchanged {
		return first.File, err
	}
	if releases, err = j.appendLaterPages(ctx, releases, first); err != nil {
		return File{}, err
	}
	if releases = publishedNewestFirst(releases); len(releases) == 0 {
		return File{}, errors.New("has no published releases; if it keeps a changelog, give that file's URL to --from")
	}
	body, err := json.Marshal(releases)
	if err != nil {
		return File{}, err
	}
	if len(body) > j.settings.maxFileSize {
		return File{}, tooLarge(j.settings.maxFileSize)
	}
	return File{Body: body, ETag: first.ETag}, nil
}

func (j *job) appendLaterPages(ctx context.Context, releases []release, r reply) ([]release, error) {
	visited := map[string]bool{r.url.String(): true}
	for number := 2; ; number++ {
		next := nextPage(r)
		switch {
		case next == "":
			return releases, nil
		case visited[next]:
			return nil, errors.New("GitHub's pages of releases link in a circle; try again later")
		case textSize(releases) > j.settings.maxFileSize:
			return nil, tooLarge(j.settings.maxFileSize)
		case number > j.settings.maxPages:
			j.warn("kept only the newest %d releases: the limit is %d pages", len(releases), j.settings.maxPages)
			return releases, nil
		}
		visited[next] = true

		var page []release
		var err error
		r, err = j.askGitHub(ctx, query{url: next}, &page)
		switch {
		case statusOf(err) == http.StatusUnprocessableEntity && len(releases) >= githubListCap:
			j.warn("kept only the newest %d releases: GitHub lists no more", len(releases))
			return releases, nil
		case err != nil:
			return nil, fmt.Errorf("page %d of its releases: %w", number, err)
		}
		releases = append(releases, page...)
	}
}

var nextLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)<([^>]*)>[^<]*;\s*rel="?next\b`) })

// nextPage returns the address that the Link header calls next, or "".
func nextPage(r reply) string {
	match := nextLink().FindStringSubmatch(strings.Join(r.header.Values("Link"), ","))
	if match == nil {
		return ""
	}
	if next, err := r.url.Parse(match[1]); err == nil {
		return next.String()
	}
	return match[1] // asking for it fails, as the list is not complete
}

func textSize(releases []release) (size int) {
	for _, r := range releases {
		size += len(r.Tag) + len(r.Body) + len(r.published())
	}
	return size
}

// publishedNewestFirst also drops repeats, which come of a release being
// published between two pages.
func publishedNewestFirst(releases []release) []release {
	seen := map[string]bool{}
	releases = slices.DeleteFunc(releases, func(r release) bool {
		if r.Draft || r.Tag == "" || seen[r.Tag] {
			return true
		}
		seen[r.Tag] = true
		return false
	})
	// GitHub's times are all in UTC, so they sort as text.
	slices.SortStableFunc(releases, func(a, b release) int { return strings.Compare(b.published(), a.published()) })
	return releases
}

func (r release) published() string {
	if r.PublishedAt == nil {
		return ""
	}
	return *r.PublishedAt
}
