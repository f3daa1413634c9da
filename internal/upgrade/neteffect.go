package upgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"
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
// A partial revert cancels nothing, and as one may not say so, an action item
// is never cancelled.
func (b *Briefing) cancelReverts() {
	places, reverts := b.labelled(index.KeyRevert)
	// Newest first, so that a revert which is itself reverted cancels nothing.
	for i, revert := range slices.Backward(reverts) {
		item := &b.Changes[places[i]]
		if item.Cancelled || item.Bucket == data.Action || isPartial(revert) {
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

func isPartial(revert *data.Change) bool {
	text := strings.ToLower(revert.Main().Text)
	return slices.ContainsFunc([]string{"partial revert", "partially revert", "partly revert", "part of"}, func(phrase string) bool {
		return strings.Contains(text, phrase)
	})
}

// foldBumps leaves one row for each thing that is bumped, with its last
// version, and none if From has that last bump already. A bump that needs
// attention keeps its own row.
func (b *Briefing) foldBumps(had *bitset.BitSet) {
	type bump struct {
		change  *data.Change
		release data.Version
		item    *Item // nil if From has it
	}
	ix := b.history.ix
	last := map[string]bump{}
	consider := func(next bump) {
		held, ok := last[next.change.Bump.Subject]
		if !ok || cmp.Or(next.release.Compare(held.release), compareBumps(next.change, held.change)) > 0 {
			last[next.change.Bump.Subject] = next
		}
	}
	places, changes := b.labelled(index.KeyBump)
	for i, change := range changes {
		if item := &b.Changes[places[i]]; !item.Cancelled {
			consider(bump{change, item.Release, item})
		}
	}
	picked := had.Intersection(ix.Set(index.KeyBump))
	for _, release := range b.path {
		for doc := range ix.In(release) {
			if picked.Test(uint(doc)) {
				picked.Clear(uint(doc))
				consider(bump{ix.Change(doc), b.arrival(release.Version), nil})
			}
		}
	}
	folded := ix.NewSet()
	for i, change := range changes {
		item, final := &b.Changes[places[i]], last[change.Bump.Subject].item
		if item == final || item.Bucket != data.Other || item.Cancelled {
			continue
		}
		if folded.Set(uint(item.Doc)); final != nil {
			final.Folded = append(final.Folded, item.Doc)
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
				} else if len(unlisted) == 0 && h.Project == data.Kubernetes { // only From's branch moved it
					rows[d.Module], net = len(net), append(net, data.Dependency{Module: d.Module, From: d.To, To: d.From})
				}
			}
		}
	}
	net = slices.DeleteFunc(net, func(d data.Dependency) bool { return d.From == d.To })
	slices.SortFunc(net, func(a, b data.Dependency) int { return cmp.Compare(a.Module, b.Module) })
	return net, unlisted
}
