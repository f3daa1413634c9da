// Package group decides which notes are the same change, and which text wins
// when several sources have the same note.
//
// A wrong merge hides a note and a missed one only repeats it, so every rule
// here errs towards keeping notes apart.
package group

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// cluster is a change in the making.
type cluster struct {
	notes []*data.Note // newest release first, until cherry-picks are joined
	words wording
}

// Changes groups the notes of one project's releases, which are newest first.
func Changes(project string, releases []data.Release) []data.Change {
	clusters := joinCherryPicks(clusterNotes(releases))
	covered := map[data.Version]bool{}
	for _, release := range releases {
		covered[release.Version] = release.Source == data.Upstream
	}
	changes := make([]data.Change, len(clusters))
	for i, c := range clusters {
		changes[i] = c.change(project)
		main := changes[i].Main()
		changes[i].Aside = main.Source == data.Import && len(main.PRs) == 0 && covered[main.Release] ||
			main.Is(data.KindDependency) && isUnchanged(main)
	}
	assignIDs(changes)
	return changes
}

func isUnchanged(note *data.Note) bool {
	return strings.Contains(note.Text, "unchanged") && !strings.Contains(note.Text, "updated")
}

// key is what notes must share before their texts are compared.
type key struct {
	repo string
	pr   int
	text string // for notes without a PR, and for prose
}

func keyOf(note *data.Note) key {
	switch {
	case note.Is(data.KindAdvisory) && strings.HasPrefix(note.Text, "**CVE-"):
		// Each branch publishes an advisory again, with small edits.
		title, _, _ := strings.Cut(note.Text, "\n")
		title, _, _ = strings.Cut(title, ":")
		return key{text: title}
	case note.IsProse() || len(note.PRs) == 0:
		return key{text: note.Release.MinorName() + note.File + note.Context + note.Text}
	}
	return key{repo: note.Repo, pr: note.PRs[0]}
}

// clusterNotes joins the notes that one PR has in several releases. The
// clusters come in the order of their newest note.
func clusterNotes(releases []data.Release) []*cluster {
	var clusters []*cluster
	byKey := map[key][]*cluster{}
	for r := range releases {
		notes := releases[r].Notes
		keys := make([]key, len(notes))
		repeats := make(map[key]int, len(notes))
		for i := range notes {
			keys[i] = keyOf(&notes[i])
			repeats[keys[i]]++
		}
		for i := range notes {
			note, k := &notes[i], keys[i]
			c := findCluster(byKey[k], note, repeats[k] == 1)
			if c == nil {
				c = &cluster{}
				clusters, byKey[k] = append(clusters, c), append(byKey[k], c)
			}
			c.notes = append(c.notes, note)
		}
	}
	return clusters
}

// findCluster picks, among the clusters of a note's PR, the one it repeats.
func findCluster(candidates []*cluster, note *data.Note, aloneInRelease bool) *cluster {
	const mostCompared = 50
	candidates = candidates[max(len(candidates)-mostCompared, 0):]
	for _, c := range candidates {
		if c.notes[len(c.notes)-1].Text == note.Text {
			return c
		}
	}
	var best *cluster
	bestScore := 0.5
	for _, c := range candidates {
		last := c.notes[len(c.notes)-1]
		if last.Release == note.Release {
			continue // one PR with several notes
		}
		// A PR's only note is that note however it was rewritten for the final
		// release. A later minor that cites the PR again is saying something new.
		rewritten := aloneInRelease && len(candidates) == 1 && len(last.PRs) == len(note.PRs) &&
			(last.Release.Branch() == note.Release.Branch() || !last.Release.Mainline() || !note.Release.Mainline())
		if score := Similarity(last.Text, note.Text); score >= bestScore || rewritten {
			best, bestScore = c, score
		}
	}
	return best
}

func (c *cluster) change(project string) data.Change {
	// Upstream's final wording on the newest branch is the most carefully edited.
	slices.SortStableFunc(c.notes, func(a, b *data.Note) int {
		return cmp.Or(cmp.Compare(sourceRank(a.Source), sourceRank(b.Source)), b.Release.Compare(a.Release))
	})
	change := data.Change{Project: project, Notes: make([]data.Note, len(c.notes))}
	for i, note := range c.notes {
		change.Notes[i] = *note
	}
	return change
}

func sourceRank(source data.Source) int {
	return slices.Index([]data.Source{data.Upstream, data.Import, data.Digest}, source)
}

// assignIDs derives each ID from the change's oldest PR, so that neither a new
// cherry-pick nor a rewording changes it. The text counts only where the PR
// does not tell changes apart.
func assignIDs(changes []data.Change) {
	keys := make([]key, len(changes))
	sharing := make(map[key]int, len(changes))
	for i := range changes {
		keys[i] = keyOf(changes[i].Main())
		for n := range changes[i].Notes {
			if k := keyOf(&changes[i].Notes[n]); k.pr > 0 && k.pr < keys[i].pr {
				keys[i] = k
			}
		}
		sharing[keys[i]]++
	}
	for i, k := range keys {
		if main := changes[i].Main(); sharing[k] > 1 {
			k.text = main.Release.MinorName() + main.Text
		}
		hash := fnv.New64a()
		_, _ = fmt.Fprint(hash, changes[i].Project, " ", k.repo, k.pr, " ", k.text)
		changes[i].ID = fmt.Sprintf("c%011x", hash.Sum64()>>20)
	}
}
