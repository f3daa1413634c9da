package scan

import (
	"cmp"
	"strings"
	"sync"

	"github.com/kreltui/kreltui/assets"
	"github.com/kreltui/kreltui/internal/data"
)

// api is the lifetime of one kind in one API version. A zero version means
// never, or for introduced, before the table starts.
type api struct {
	version, kind                   string
	introduced, deprecated, removed data.Version
	replacement                     string // "apps/v1", or "discovery.k8s.io/v1 EndpointSlice"
}

// apiTable holds every version of each kind, the most mature first.
type apiTable map[string][]api

var apis = sync.OnceValue(func() apiTable {
	table := apiTable{}
	for line := range strings.Lines(assets.APIs) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(cells) != 6 || line[0] == '#' {
			continue
		}
		row := api{version: cells[0], kind: cells[1], replacement: strings.TrimPrefix(cells[5], "-")}
		row.introduced, _ = data.ParseMinor(cells[2])
		row.deprecated, _ = data.ParseMinor(cells[3])
		row.removed, _ = data.ParseMinor(cells[4])
		table[row.kind] = append(table[row.kind], row)
	}
	return table
})

func reached(minor, to data.Version) bool { return !minor.IsZero() && minor.Compare(to.Branch()) <= 0 }

func (a api) isRetiring(to data.Version) bool {
	return reached(a.deprecated, to) || reached(a.removed, to)
}

func (a api) isServed(to data.Version) bool {
	return a.introduced.Compare(to.Branch()) <= 0 && !reached(a.removed, to)
}

// check returns a finding if the API is deprecated or removed at to.
func (t apiTable) check(version, kind string, to data.Version) (Finding, bool) {
	// The items of an IngressList need not repeat their kind.
	for _, row := range t[strings.TrimSuffix(kind, "List")] {
		if row.version == version && row.isRetiring(to) {
			return Finding{
				APIVersion: row.version, Kind: strings.Clone(kind),
				DeprecatedIn: spellMinor(row.deprecated), RemovedIn: spellMinor(row.removed),
				Replacement: t.replacement(row, to), Removed: reached(row.removed, to),
			}, true
		}
	}
	return Finding{}, false
}

// replacement returns the most mature successor that to serves. The one that
// upstream named at the time may be gone by then, or not there yet.
func (t apiTable) replacement(old api, to data.Version) string {
	named, kind, _ := strings.Cut(old.replacement, " ")
	group, rows := groupOf(cmp.Or(named, old.version)), t[cmp.Or(kind, old.kind)]
	for _, row := range rows {
		if groupOf(row.version) != group || !row.isServed(to) {
			continue
		}
		if row == old {
			break
		}
		return strings.TrimSpace(row.version + " " + kind)
	}
	for _, row := range rows {
		if row.version == named && reached(row.removed, to) {
			return ""
		}
	}
	return old.replacement
}

// isRetiring reports whether any kind of the API version is on its way out.
func (t apiTable) isRetiring(version string, to data.Version) bool {
	for _, rows := range t {
		for _, row := range rows {
			if row.version == version && row.isRetiring(to) {
				return true
			}
		}
	}
	return false
}

func groupOf(version string) string { return version[:strings.IndexByte(version, '/')+1] }

func spellMinor(v data.Version) string {
	if v.IsZero() {
		return ""
	}
	return "v" + v.MinorName()
}
