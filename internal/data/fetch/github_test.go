package fetch

import (
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"
)

const releasesPath = "/repos/o/r/releases"

func newGitHub(t *testing.T) (*server, settings) {
	api := newServer(t, nil)
	s := testSettings()
	s.githubAPI, s.githubToken = api.URL+"/", "secret"
	return api, s
}

// linkedPage is a page of releases that is not the last.
func linkedPage(body, next string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Link", `</back>; rel="prev", <`+next+`>; rel="next", </end>; rel="last"`)
		page(body)(w, r)
	}
}

func releaseList(count int) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"tag_name": "v1.0.%d"}`, i)
	}
	return "[" + strings.Join(entries, ",") + "]"
}

func TestReleases(t *testing.T) {
	api, s := newGitHub(t)
	api.handle(releasesPath, linkedPage(`[
		{"tag_name": "v3.0.0", "draft": true, "published_at": null},
		{"tag_name": "v1.0.1", "body": "b", "published_at": "2030-02-01T00:00:00Z", "assets": [{}]}]`, api.URL+"/2"))
	api.handle("/2", page(`[
		{"tag_name": "v1.0.1", "body": "b", "published_at": "2030-02-01T00:00:00Z"},
		{"tag_name": "v2.0.0-rc.1", "body": null, "prerelease": true, "published_at": "2030-03-01T00:00:00Z"}]`))
	req := otherFrom("github:o/r")
	first := mustFetch(t, req, s)
	checkFiles(t, first, "releases.json")
	const want = `[{"tag_name":"v2.0.0-rc.1","body":"","prerelease":true,"published_at":"2030-03-01T00:00:00Z"},` +
		`{"tag_name":"v1.0.1","body":"b","prerelease":false,"published_at":"2030-02-01T00:00:00Z"}]`
	if got := string(first.Files[0].Body); got != want {
		t.Errorf("got %s", got)
	}

	req.Cached = byName(first.Files)
	if second := mustFetch(t, req, s); !reflect.DeepEqual(second, first) || len(api.seen("/2")) != 1 {
		t.Errorf("the second fetch gave %q", second.Files)
	}
	for _, r := range api.seen("/") {
		if r.Header.Get("Authorization") != "Bearer secret" {
			t.Errorf("%s came without the token", r.URL)
		}
	}
}

func TestNoShortListOfReleases(t *testing.T) {
	for want, second := range map[string]http.HandlerFunc{
		"500 Internal Server Error": status(500),
		"422 Unprocessable":         status(422),
		"web page":                  page(portal),
		"not the expected list":     page(`{"message": "server-words"}`),
		"circle":                    linkedPage("[]", "/2"),
	} {
		api, s := newGitHub(t)
		api.handle(releasesPath, linkedPage(releaseList(100), "/2"))
		api.handle("/2", second)
		checkFails(t, otherFrom("github:o/r"), s, want)
	}
}

func TestCapsOnReleasesAreReported(t *testing.T) {
	api, s := newGitHub(t)
	api.handle(releasesPath, linkedPage(releaseList(githubListCap), "/2"))
	api.handle("/2", status(422))
	for _, s.maxPages = range []int{1, 2} {
		if result := mustFetch(t, otherFrom("github:o/r"), s); len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "newest 1000") {
			t.Errorf("warnings: %q", result.Warnings)
		}
	}
	s.maxFileSize = len(releaseList(githubListCap))
	checkFails(t, otherFrom("github:o/r"), s, "larger than the limit")
}

func TestGitHubAdvice(t *testing.T) {
	reset := strconv.FormatInt(time.Now().Add(19*time.Minute+50*time.Second).Unix(), 10)
	spent := status(403, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset)
	for _, tt := range []struct {
		token   string
		handler http.HandlerFunc
		want    string
	}{
		{"", spent, "try again in 20 min, or set GITHUB_TOKEN"},
		{"secret", status(403, "Retry-After", "60"), "try again in 60 s"},
		{"secret", status(401), "GITHUB_TOKEN may have expired"},
		{"", status(404), "private repository"},
		{"", page("[]"), "no published releases"},
		{"secret\nx", page("[]"), "GITHUB_TOKEN holds characters"},
	} {
		api, s := newGitHub(t)
		api.handle(releasesPath, tt.handler)
		s.githubToken = tt.token
		checkFails(t, otherFrom("github:o/r"), s, tt.want)
	}
}

func TestTokenStaysWithTheAPI(t *testing.T) {
	api, s := newGitHub(t)
	other := newServer(t, map[string]string{"/list": releaseList(1)})

	api.handle(releasesPath, linkedPage(releaseList(1), other.URL+"/list"))
	if checkFails(t, otherFrom("github:o/r"), s, "another host"); len(other.seen("/")) > 0 {
		t.Error("a Link to another host was followed")
	}

	api.handle(releasesPath, redirect("/renamed"))
	api.handle("/renamed", redirect(other.URL+"/hop"))
	other.handle("/hop", redirect(api.URL+"/back"))
	api.handle("/back", page(releaseList(1)))
	mustFetch(t, otherFrom("github:o/r"), s)
	var got []string
	for _, r := range []*http.Request{api.seen("/renamed")[0], other.seen("/hop")[0], api.seen("/back")[0]} {
		got = append(got, r.Header.Get("Authorization"))
	}
	if want := []string{"Bearer secret", "", ""}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestFolderOnGitHub(t *testing.T) {
	api, s := newGitHub(t)
	api.handle("/repos/o/r/contents/CHANGELOG", page(`[{"name": "CHANGELOG-1.2.md", "type": "file"}, {"name": "CHANGELOG-1.3.md", "type": "file"},
		{"name": "README.md", "type": "file"}, {"name": "CHANGELOG-1.4.md", "type": "dir"}, {"name": "../CHANGELOG-1.5.md", "type": "file"}]`))
	const folder = "/o/r/HEAD/CHANGELOG/"
	raw := newServer(t, map[string]string{
		folder + "README.md": "CHANGELOG-1.2.md", folder + "CHANGELOG-1.2.md": "2", folder + "CHANGELOG-1.3.md": "3",
	})
	s.githubRaw = raw.URL + "/"

	checkFiles(t, mustFetch(t, otherFrom(raw.URL+folder), s), "CHANGELOG-1.2.md", "CHANGELOG-1.3.md")
	checkFiles(t, mustFetch(t, kubernetesFrom(raw.URL+folder), s), "CHANGELOG-1.2.md")
	raw.handle(folder+"README.md", page("The list has moved."))
	checkFiles(t, mustFetch(t, kubernetesFrom(raw.URL+folder), s), "CHANGELOG-1.2.md", "CHANGELOG-1.3.md")
	for _, r := range raw.seen("/") {
		if r.Header.Get("Authorization") != "" {
			t.Errorf("%s came with the token", r.URL)
		}
	}
}

func TestGitHubContentsURL(t *testing.T) {
	j := &job{settings: defaultSettings()}
	for folder, want := range map[string]string{
		"o/r/HEAD/a/b/":          "https://api.github.com/repos/o/r/contents/a/b",
		"o/r/v1+x/":              "https://api.github.com/repos/o/r/contents?ref=v1%2Bx",
		"o/r/refs/heads/main/a/": "https://api.github.com/repos/o/r/contents/a?ref=main",
		"o/r/":                   "",
	} {
		u, _ := url.Parse(githubRaw + folder)
		if got, _ := j.githubContentsURL(u); got != want {
			t.Errorf("%s: got %q, want %q", folder, got, want)
		}
	}
}
