package upgrade

import (
	"math"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search/index"
)

// Advisory is a published vulnerability.
type Advisory struct {
	Item
	CVE      string
	Title    string
	Severity string         // "Medium (6.5)"; empty if not stated
	FixedIn  []data.Version // oldest first
	affected [][2]data.Version
}

// findAdvisories checks both ends against every advisory, wherever it was
// published: mostly that is in patches which are not on the path.
func (b *Briefing) findAdvisories(has *bitset.BitSet) {
	ix := b.history.ix
	advisories := ix.Set("kind:" + data.KindAdvisory).Intersection(ix.Set("project:" + b.Project))
	docs, listed := index.Members(advisories), map[string]bool{}
	for i, change := range ix.Changes(docs) {
		advisory := readAdvisory(change)
		advisory.Item = Item{Doc: docs[i], Bucket: change.Bucket}
		listed[advisory.CVE] = true
		switch {
		case advisory.affects(b.To):
			b.addOpen(advisory)
		case advisory.affects(b.From):
			advisory.Release = advisory.fixAfter(b.From)
			b.Fixed = append(b.Fixed, advisory)
		}
	}

	// Many CVEs get no advisory, only a note on their fix.
	fixes := ix.Set("is:" + data.TagSecurity).Intersection(ix.Set("is:" + data.Action.String())).Difference(advisories)
	for _, release := range slices.Backward(b.history.releases) {
		if release.Version.Branch() != b.To.Branch() || release.Version.Compare(b.To) <= 0 {
			continue
		}
		for doc := range ix.In(release) {
			if fixes.Test(uint(doc)) && !has.Test(uint(doc)) {
				for _, advisory := range b.unlistedCVEs(Item{Doc: doc, Release: release.Version}, listed) {
					b.addOpen(advisory)
				}
			}
		}
	}
	for _, item := range b.Changes {
		if fixes.Test(uint(item.Doc)) {
			b.Fixed = append(b.Fixed, b.unlistedCVEs(item, listed)...)
		}
	}
}

func (b *Briefing) addOpen(advisory Advisory) {
	advisory.Release = advisory.fixAfter(b.To)
	b.Open = append(b.Open, advisory)
	b.recommend(advisory.Release)
}

// unlistedCVEs makes an advisory of each CVE that an ordinary note fixes, and
// adds them to listed.
func (b *Briefing) unlistedCVEs(fix Item, listed map[string]bool) (advisories []Advisory) {
	change := b.history.ix.Change(fix.Doc)
	for _, id := range change.Identifiers {
		if id.Kind == data.CVE && !listed[id.Name] {
			advisory := readAdvisory(change)
			advisory.Item, advisory.CVE, listed[id.Name] = fix, id.Name, true
			advisories = append(advisories, advisory)
		}
	}
	return advisories
}

// fixAfter returns the nearest release that has the fix, for someone who runs v.
func (a *Advisory) fixAfter(v data.Version) data.Version {
	if at := slices.IndexFunc(a.FixedIn, func(fix data.Version) bool { return fix.Compare(v) > 0 }); at >= 0 {
		return a.FixedIn[at]
	}
	return a.FixedIn[len(a.FixedIn)-1]
}

func readAdvisory(change *data.Change) Advisory {
	var a Advisory
	for _, wording := range change.Wordings() {
		a.readText(markup.Plain(wording))
	}
	if len(a.FixedIn) == 0 {
		a.FixedIn = change.FirstReleases()
	}
	slices.SortFunc(a.FixedIn, data.Version.Compare)
	if at := slices.IndexFunc(change.Identifiers, func(id data.Identifier) bool { return id.Kind == data.CVE }); at >= 0 {
		a.CVE = change.Identifiers[at].Name
		a.Title = strings.TrimLeft(strings.TrimPrefix(a.Title, a.CVE), ": ")
	}
	return a
}

// readText reads the title, the rating, and the lists under "Affected Versions"
// and "Fixed Versions".
func (a *Advisory) readText(text string) {
	list := ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		lower := strings.ToLower(strings.TrimLeft(line, "# "))
		if a.Title == "" {
			a.Title = line
		}
		switch {
		case strings.HasPrefix(lower, "affected version"), strings.HasPrefix(lower, "fixed version"):
			list, _, _ = strings.Cut(lower, " ")
		case strings.HasPrefix(lower, "- "):
			a.readVersions(list, lower)
		case line != "":
			list = ""
		}
		for _, severity := range []string{"Critical", "High", "Medium", "Low"} {
			if _, rating, ok := strings.Cut(line, "Rating: "+severity); ok {
				score, _, _ := strings.Cut(rating, "CVSS")
				a.Severity = strings.TrimSpace(severity + score)
			} else if a.Severity == "" && strings.Contains(line, "("+severity+")") {
				a.Severity = severity
			}
		}
	}
}

// readVersions reads "- kubelet v1.22.0 - v1.22.13", "<= v1.21.?" or "v1.20".
func (a *Advisory) readVersions(list, line string) {
	var bounds [][2]data.Version
	for _, word := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" ,<=>≤()–", r) }) {
		for part := range strings.SplitSeq(strings.ReplaceAll(word, "-v", " v"), " ") {
			if v, ok := data.ParseVersion(strings.TrimRight(part, ".+")); ok {
				bounds = append(bounds, [2]data.Version{v, v})
			} else if v, ok := data.ParseMinor(strings.TrimRight(part, ".?x*")); ok {
				bounds = append(bounds, [2]data.Version{v, {Major: v.Major, Minor: v.Minor, Patch: math.MaxInt32}})
			}
		}
	}
	if len(bounds) == 0 {
		return
	}
	from, to := bounds[0][0], bounds[len(bounds)-1][1]
	switch {
	case list == "fixed":
		a.FixedIn = data.Union(a.FixedIn, []data.Version{from})
	case list == "affected" && len(bounds) == 1 && strings.ContainsAny(line, "<≤"):
		a.affected = append(a.affected, [2]data.Version{{}, to})
	case list == "affected":
		a.affected = append(a.affected, [2]data.Version{from, to})
	}
}

// affects reports whether a version has the flaw. The fixed list decides where
// it covers the branch, since the affected one is at times off by a patch.
func (a *Advisory) affects(v data.Version) bool {
	for _, fix := range a.FixedIn {
		if fix.Branch() == v.Branch() {
			return v.Compare(fix) < 0
		}
	}
	return slices.ContainsFunc(a.affected, func(span [2]data.Version) bool {
		return span[0].Compare(v) <= 0 && v.Compare(span[1]) <= 0
	})
}
