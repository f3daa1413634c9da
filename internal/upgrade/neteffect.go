package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/search/index"
)

// labelled returns the places in Changes of the items that have a key, and
// their changes.
func (b *Briefing) labelled(key string) (places []int, changes []*data.Change) {
	set := b.history.ix.Set(key)
	var docs []uint32
	for i := range b.Changes {
		if doc := b.Changes[i].Doc; set.Test(uint(doc)) {
			places, docs = append(places, i), append(docs, doc)
		}
	}
	return places, b.history.ix.Changes(docs)
}

// cancelReverts marks each revert and what it undoes, if both are on the path.
// An action item is never cancelled: the revert may undo only part of it.
func (b *Briefing) cancelReverts() {
	places, reverts := b.labelled(index.KeyRevert)
	// Newest first, so that a revert which is itself reverted cancels nothing.
	for i, revert := range slices.Backward(reverts) {
		item := &b.Changes[places[i]]
		if item.Cancelled || item.Bucket == data.Action {
			continue
		}
		var undone []*Item
		for _, ref := range revert.Reverts {
			for _, doc := range b.history.ix.Docs(index.IDKey(ref.ID)) {
				if at := slices.IndexFunc(b.Changes, func(other Item) bool { return other.Doc == doc }); at >= 0 && b.Changes[at].Bucket != data.Action {
					undone = append(undone, &b.Changes[at])
				}
			}
		}
		if len(undone) == len(revert.Reverts) {
			for _, cancelled := range append(undone, item) {
				cancelled.Cancelled = true
			}
		}
	}
}

// foldBumps leaves one row for each thing that is bumped, with its last
// version. A bump that needs attention keeps its own row.
func (b *Briefing) foldBumps() {
	places, bumps := b.labelled(index.KeyBump)
	last := map[string]int{}
	for i, bump := range bumps {
		held, ok := last[bump.Bump.Subject]
		if b.Changes[places[i]].Cancelled {
			continue
		}
		if !ok || cmp.Or(b.Changes[places[i]].Release.Compare(b.Changes[places[held]].Release), compareBumps(bump, bumps[held])) > 0 {
			last[bump.Bump.Subject] = i
		}
	}
	folded := b.history.ix.NewSet()
	for i, bump := range bumps {
		item := b.Changes[places[i]]
		if final := last[bump.Bump.Subject]; final != i && item.Bucket == data.Other && !item.Cancelled {
			b.Changes[places[final]].Folded = append(b.Changes[places[final]].Folded, item.Doc)
			folded.Set(uint(item.Doc))
		}
	}
	b.Changes = slices.DeleteFunc(b.Changes, func(item Item) bool { return folded.Test(uint(item.Doc)) })
}

// compareBumps orders two bumps of one release by version, then by PR.
func compareBumps(a, b *data.Change) int {
	first, second := "v"+strings.TrimPrefix(a.Bump.Version, "v"), "v"+strings.TrimPrefix(b.Bump.Version, "v")
	order := 0
	if semver.IsValid(first) && semver.IsValid(second) {
		order = semver.Compare(first, second)
	}
	return cmp.Or(order, slices.Compare(a.Main().PRs, b.Main().PRs))
}

// Dependencies folds the module changes on the path into one row a module, and
// returns the minors that published no list.
func (b *Briefing) Dependencies() (net []data.Dependency, unlisted []data.Version) {
	h := b.history
	rows := map[string]int{}
	for _, release := range b.path {
		// A final release's list covers its pre-releases.
		if release.Version.Pre != "" && b.To.Contains(release.Version.Branch()) {
			continue
		}
		dependencies := h.ix.Dependencies(release)
		if len(dependencies) == 0 && release.Version == release.Version.Branch() && h.Project == data.Kubernetes {
			unlisted = append(unlisted, release.Version)
		}
		for _, d := range dependencies {
			if row, ok := rows[d.Module]; ok {
				net[row].To = d.To
			} else {
				rows[d.Module], net = len(net), append(net, d)
			}
		}
	}
	// The next minor's list starts from From's .0, but From's patches moved on.
	for _, release := range slices.Backward(h.releases) {
		if b.From.Contains(release.Version) && !b.To.Contains(release.Version) {
			for _, d := range h.ix.Dependencies(release) {
				if row, ok := rows[d.Module]; ok {
					net[row].From = d.To
				}
			}
		}
	}
	net = slices.DeleteFunc(net, func(d data.Dependency) bool { return d.From == d.To })
	slices.SortFunc(net, func(a, b data.Dependency) int { return cmp.Compare(a.Module, b.Module) })
	return net, unlisted
}
