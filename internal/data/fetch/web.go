package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

func normalizeURL(from string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(from))
	if err != nil || u.Hostname() == "" {
		// Neither the address nor the parser's complaint is safe to repeat.
		return "", errors.New("the URL is malformed; write it as https://host/folder/, with any special characters in a password percent-encoded")
	}
	u.Host, u.Fragment = strings.ToLower(u.Host), ""
	if content, ok := githubContent(u); ok {
		return Normalize(content)
	}
	switch name := path.Base(u.Path); {
	case strings.HasSuffix(u.Path, "/"):
	case strings.EqualFold(name, listName):
		u = sibling(u, "")
	case !slices.Contains([]string{".md", ".markdown", ".txt", ".json"}, strings.ToLower(path.Ext(name))):
		u = u.JoinPath("/")
	}
	return u.String(), nil
}

// sibling returns the address of a file in u's folder. It keeps the user and
// the query, which may be what grants access.
func sibling(u *url.URL, name string) *url.URL {
	return u.ResolveReference(&url.URL{Path: "./" + name, RawQuery: u.RawQuery})
}

func (j *job) listWeb(ctx context.Context, from string) ([]item, error) {
	u, err := url.Parse(from)
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(u.Path, "/") {
		return []item{j.webItem(safeName(path.Base(u.Path)), query{url: from})}, nil
	}

	names, err := j.webFolderNames(ctx, u)
	if err != nil {
		return nil, err
	}
	items := make([]item, len(names))
	for i, name := range names {
		items[i] = j.webItem(name, query{url: sibling(u, name).String(), stayOnHost: true})
	}
	if j.Project.Name == data.Kubernetes && from == j.settings.upstream {
		items = append(items, j.optionalItems(ctx, names)...)
	}
	return items, nil
}

func (j *job) webItem(name string, q query) item {
	return item{name, func(ctx context.Context) (File, error) {
		q.cached = j.Cached[name]
		r, err := j.client.get(ctx, q)
		return r.File, err
	}}
}

// webFolderNames returns the names to fetch from a folder, at least one of
// which holds notes.
func (j *job) webFolderNames(ctx context.Context, folder *url.URL) ([]string, error) {
	contents, onGitHub := j.githubContentsURL(folder)
	// Kubernetes's release tools keep its README current. Other projects have
	// none, or one that stopped listing files years ago.
	if onGitHub && j.Project.Name != data.Kubernetes {
		return j.githubFolderNames(ctx, contents)
	}

	names, readmeErr := j.listedNames(ctx, sibling(folder, listName))
	switch {
	case !lacksList(readmeErr):
		return names, readmeErr
	case onGitHub:
		return j.githubFolderNames(ctx, contents)
	}
	names, indexErr := j.listedNames(ctx, folder)
	switch {
	case !lacksList(indexErr):
		return names, indexErr
	case errors.Is(readmeErr, errWebPage), statusOf(readmeErr) == http.StatusForbidden:
		return nil, readmeErr
	}
	return nil, fmt.Errorf("no %s or directory index there lists release notes (%s); check the URL, or add a %[1]s that links to each file",
		listName, wantedText(j.Project))
}

var (
	errEmptyList = errors.New("lists no release notes")
	errWebPage   = errors.New("answered with a web page instead of a list of files; check the URL, and whether the network wants you to sign in")
)

// lacksList reports whether the server works but has no list at one address.
// Object stores say "forbidden" for what does not exist.
func lacksList(err error) bool {
	return errors.Is(err, errEmptyList) || errors.Is(err, errWebPage) ||
		slices.Contains([]int{http.StatusBadRequest, http.StatusForbidden, http.StatusNotFound, http.StatusGone}, statusOf(err))
}

func (j *job) listedNames(ctx context.Context, address *url.URL) ([]string, error) {
	r, err := j.client.get(ctx, query{url: address.String(), stayOnHost: true})
	if err != nil {
		return nil, err
	}
	if len(r.Body) > maxListSize {
		return nil, fmt.Errorf("its list of files is larger than %s; check the URL", sizeText(maxListSize))
	}
	linked, elsewhere := parseList(r.Body, r.url)
	names := j.choose(linked)
	switch {
	case slices.ContainsFunc(names, holdsNotes):
	case isWebPage(r.Body):
		return nil, errWebPage
	default:
		return nil, errEmptyList
	}
	if i := slices.IndexFunc(elsewhere, func(name string) bool {
		return wanted(j.Project, name) && !slices.Contains(names, name)
	}); i >= 0 {
		j.warn("ignored links that lead out of the folder, such as the one to %+.60q; copy those files into it", elsewhere[i])
	}
	return names, nil
}
