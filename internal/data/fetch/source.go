package fetch

import (
	"context"
	"errors"
	"net/url"
	"strings"
)

const sourceHint = "use a folder, a file, an http(s) URL or github:owner/repo"

// sourceKind is one way to spell --from.
type sourceKind struct {
	remote    bool
	normalize func(from string) (string, error)
	// list is given a normalized source. It puts the items that matter most first.
	list func(j *job, ctx context.Context, from string) ([]item, error)
}

// kindOf is the one place that knows every kind of source.
func kindOf(from string) sourceKind {
	switch lower := strings.ToLower(strings.TrimSpace(from)); {
	case strings.HasPrefix(lower, githubScheme):
		return sourceKind{remote: true, normalize: normalizeGitHub, list: (*job).listGitHubReleases}
	case strings.HasPrefix(lower, "http:"), strings.HasPrefix(lower, "https:"):
		return sourceKind{remote: true, normalize: normalizeURL, list: (*job).listWeb}
	case looksLikeAddress(lower):
		return sourceKind{normalize: refuseAddress}
	default:
		return sourceKind{normalize: normalizePath, list: (*job).listLocal}
	}
}

// IsRemote reports whether fetching from a source uses the network.
func IsRemote(from string) bool { return kindOf(from).remote }

// Normalize returns the spelling of a source to remember: a path becomes
// absolute, a folder's URL ends in a slash, and the address of a page on
// github.com becomes that of its content. Empty stays empty. It reads nothing,
// and keeps any credentials; see Redact.
func Normalize(from string) (string, error) {
	if from == "" {
		return "", nil
	}
	return kindOf(from).normalize(from)
}

// Redact returns a source for display, without the user, password and query
// of a URL, any of which may be a secret.
func Redact(from string) string {
	if !looksLikeAddress(from) {
		return from
	}
	if u, err := url.Parse(from); err == nil && u.Host != "" {
		return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
	}
	// A password with a slash or a question mark in it is what stops a URL parsing.
	prefix := ""
	if scheme, rest, ok := strings.Cut(from, "://"); ok {
		prefix, from = scheme+"://", rest
	}
	from, _, _ = strings.Cut(from[strings.LastIndex(from, "@")+1:], "?")
	return prefix + from
}

// looksLikeAddress recognises URLs, "user:password@host" and "git@host:repo".
func looksLikeAddress(from string) bool {
	head := from
	if i := strings.IndexAny(from, `/\`); i >= 0 {
		head = from[:i]
	}
	return strings.Contains(from, "://") || strings.Contains(head, "@") && strings.Contains(head, ":")
}

func refuseAddress(from string) (string, error) {
	return "", errors.New(Redact(from) + ": this kind of address cannot be fetched; " + sourceHint)
}
