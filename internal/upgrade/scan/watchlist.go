package scan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kreltui/kreltui/internal/data"
)

// watchlist holds the identifiers that are specific enough to look for, by
// the way a file spells them.
type watchlist struct {
	flags     spellings // without their dashes
	gates     spellings // and plugins
	kinds     spellings
	metrics   spellings
	qualified spellings          // label keys, API versions, sysctls; "domain/" stands for all its keys
	fields    map[string][]field // by their last key, in lower case
}

type spellings map[string][]data.Identifier

func (s spellings) add(spelling string, id data.Identifier) { s[spelling] = append(s[spelling], id) }

// field is a key that counts only under the given keys, outermost first.
type field struct {
	id      data.Identifier
	parents []string
}

func newWatchlist(ids []data.Identifier, to data.Version) *watchlist {
	list := &watchlist{
		flags: spellings{}, gates: spellings{}, kinds: spellings{}, metrics: spellings{}, qualified: spellings{},
		fields: map[string][]field{},
	}
	seen := map[data.Identifier]bool{}
	for _, id := range ids {
		if !seen[id] && id.Name != "" && !isCommon(id.Name) {
			seen[id] = true
			list.add(id, to)
		}
	}
	return list
}

func (l *watchlist) add(id data.Identifier, to data.Version) {
	switch id.Kind {
	case data.Flag:
		if name := strings.ReplaceAll(strings.TrimLeft(id.Name, "-"), "_", "-"); len(name) > 1 {
			l.flags.add(name, id)
		}
	case data.Gate, data.APIKind:
		// Prose does not always say which of the two a name is. Its place in a file does.
		l.gates.add(id.Name, id)
		l.kinds.add(id.Name, id)
	case data.Metric:
		l.metrics.add(id.Name, id)
	case data.APIVersion:
		if isTellingVersion(id.Name, to) {
			l.qualified.add(id.Name, id)
		}
	case data.LabelKey:
		l.addLabel(id)
	case data.Field:
		l.addField(id)
	default:
		// Everybody runs the components, and no file names a module or a CVE.
	}
}

// isTellingVersion reports whether using an API version sets a user apart.
// GA versions do not, and nor does the current version of a component's
// configuration, which stays alpha or beta for years.
func isTellingVersion(name string, to data.Version) bool {
	group, version, _ := strings.Cut(name, "/")
	if !strings.Contains(version, "alpha") && !strings.Contains(version, "beta") {
		return false
	}
	isConfig := strings.HasSuffix(group, ".config.k8s.io") || group == "kubeadm.k8s.io"
	return !isConfig || apis().isRetiring(name, to)
}

func (l *watchlist) addLabel(id data.Identifier) {
	domain, key, _ := strings.Cut(strings.TrimRight(id.Name, "*"), "/")
	switch {
	case domain == "app.kubernetes.io":
	case key != "":
		l.qualified.add(id.Name, id)
	case strings.Contains(domain, "alpha.") || strings.Contains(domain, "beta."):
		// container.apparmor.security.beta.kubernetes.io/ is followed by a container's name.
		l.qualified.add(domain+"/", id)
	}
}

func (l *watchlist) addField(id data.Identifier) {
	path := fieldPath(id.Name)
	if len(path) == 0 {
		return
	}
	last := len(path) - 1
	if !slices.ContainsFunc(path, func(key string) bool { return !isCommonField(key) }) || last == 0 && !isCompound(path[0]) {
		return
	}
	key := strings.ToLower(path[last])
	l.fields[key] = append(l.fields[key], field{id: id, parents: path[:last]})

	// Other names pass for fields when a note does not say what they are.
	switch name := id.Name; {
	case strings.Count(name, ".") > 1: // a sysctl
		l.qualified.add(name, id)
	case strings.Count(name, "_") > 1: // a metric or an environment variable
		l.metrics.add(name, id)
	case unicode.IsUpper(rune(name[0])): // a gate or a plugin
		l.gates.add(name, id)
	}
}

// fieldPath returns the keys of a name such as "Pod.spec.containers[*].env".
// It drops leading type names, which no file spells as keys.
func fieldPath(name string) []string {
	var path []string
	for key := range strings.SplitSeq(name, ".") {
		if key, _, _ = strings.Cut(key, "["); key != "" && key != "*" {
			path = append(path, key)
		}
	}
	if i := slices.IndexFunc(path, func(key string) bool { return strings.EqualFold(key, "spec") }); i >= 0 {
		return path[i:]
	}
	if len(path) > 1 && unicode.IsUpper(rune(path[0][0])) && !hasSuffixFold(path[0], "status") {
		return path[1:]
	}
	return path
}

// isCompound reports whether a name is made of several words.
func isCompound(name string) bool {
	return strings.ContainsFunc(name[1:], func(r rune) bool { return unicode.IsUpper(r) || r == '-' || r == '_' })
}
