package fetch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	githubScheme = "github:"
	// githubFolderLimit is the most entries that the contents API returns.
	githubFolderLimit = 1000
)

var repoName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w-]+/\.*[\w-][\w.-]*$`) })

func normalizeGitHub(from string) (string, error) {
	repo := strings.TrimSuffix(strings.Trim(strings.TrimSpace(from)[len(githubScheme):], "/"), ".git")
	if !repoName().MatchString(repo) {
		return "", errors.New("a GitHub source is written github:owner/repo, such as github:helm/helm; a token goes in GITHUB_TOKEN")
	}
	return githubScheme + repo, nil
}

// githubContent turns the address of a page on github.com into the source that
// the page shows.
func githubContent(page *url.URL) (string, bool) {
	parts := strings.Split(strings.Trim(page.EscapedPath(), "/"), "/")
	if strings.TrimPrefix(page.Host, "www.") != "github.com" || len(parts) < 2 {
		return "", false
	}
	repo, rest := parts[0]+"/"+parts[1], parts[2:]
	switch {
	case len(rest) == 0, len(rest) == 1 && rest[0] == "releases", len(rest) > 2 && rest[0] == "releases" && rest[1] == "tag":
		return githubScheme + repo, true
	case len(rest) > 1 && slices.Contains([]string{"blob", "raw", "tree"}, rest[0]):
		return githubRaw + repo + "/" + strings.Join(rest[1:], "/"), true
	}
	return "", false
}

// githubContentsURL returns the API address that lists a folder of raw files,
// if the folder is on GitHub.
func (j *job) githubContentsURL(folder *url.URL) (string, bool) {
	rest, ok := strings.CutPrefix(folder.Scheme+"://"+folder.Host+folder.EscapedPath(), j.settings.githubRaw)
	parts := strings.Split(strings.TrimSuffix(rest, "/"), "/")
	if !ok || len(parts) < 3 {
		return "", false
	}
	if len(parts) > 4 && parts[2] == "refs" { // refs/heads/main, refs/tags/v1
		parts = slices.Delete(parts, 2, 4)
	}
	address := j.settings.githubAPI + strings.Join(slices.Concat([]string{"repos"}, parts[:2], []string{"contents"}, parts[3:]), "/")
	if ref, _ := url.PathUnescape(parts[2]); ref != "HEAD" {
		address += "?ref=" + url.QueryEscape(ref)
	}
	return address, true
}

func (j *job) githubFolderNames(ctx context.Context, contents string) ([]string, error) {
	var entries []struct{ Name, Type string }
	if _, err := j.askGitHub(ctx, query{url: contents}, &entries); err != nil {
		return nil, err
	}
	if len(entries) >= githubFolderLimit {
		j.warn("GitHub lists only the first %d files of a folder; clone the repository and use --from to get the rest", githubFolderLimit)
	}
	var names []string
	for _, entry := range entries {
		if entry.Type == "file" && !strings.Contains(entry.Name, "/") {
			names = append(names, entry.Name)
		}
	}
	if names = j.choose(names); !slices.ContainsFunc(names, holdsNotes) {
		return nil, fmt.Errorf("holds no release notes (%s); point --from at their folder, or at one file", wantedText(j.Project))
	}
	return names, nil
}

// askGitHub calls the API and decodes its answer, unless that is unchanged. It
// is the only function that sends the token.
func (j *job) askGitHub(ctx context.Context, q query, answer any) (reply, error) {
	if !strings.HasPrefix(q.url, j.settings.githubAPI) {
		return reply{}, errors.New("GitHub's answer links to another host; check whether a proxy rewrites it")
	}
	q.header = http.Header{"Accept": {"application/vnd.github+json"}}
	if token := j.settings.githubToken; token != "" {
		if !isHeaderValue(token) {
			return reply{}, errors.New("GITHUB_TOKEN holds characters that no token has; set it again, or unset it")
		}
		q.header.Set("Authorization", "Bearer "+token)
	}

	r, err := j.client.get(ctx, q)
	switch {
	case err != nil:
		return reply{}, j.adviseOnGitHub(err)
	case r.unchanged || json.Unmarshal(r.Body, answer) == nil:
		return r, nil
	case isWebPage(r.Body):
		return reply{}, errors.New("got a web page instead of GitHub's answer; check whether the network wants you to sign in")
	default:
		return reply{}, errors.New("GitHub's answer is not the expected list; check the source, or try again later")
	}
}

// adviseOnGitHub replaces general advice where the token is what matters.
func (j *job) adviseOnGitHub(err error) error {
	p, ok := errors.AsType[*problem](err)
	if !ok {
		return err
	}
	advised, anonymous := *p, j.settings.githubToken == ""
	switch {
	case p.rateLimited && anonymous:
		advised.advice += ", or set GITHUB_TOKEN for a higher limit"
	case p.rateLimited:
	case p.status == http.StatusNotFound:
		advised.advice = "check the name; a private repository needs a GITHUB_TOKEN that can read it"
	case p.status != http.StatusUnauthorized && p.status != http.StatusForbidden:
	case anonymous:
		advised.advice = "set GITHUB_TOKEN, or try again later"
	default:
		advised.advice = "GITHUB_TOKEN may have expired or lack access; renew it, or unset it"
	}
	return &advised
}
