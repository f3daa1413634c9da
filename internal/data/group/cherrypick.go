package group

import (
	"cmp"
	"slices"

	"github.com/kreltui/kreltui/internal/data"
)

const (
	// pickWindow is how far apart, in PR numbers, a fix and its cherry-picks
	// can be: about eight months of Kubernetes.
	pickWindow = 8000
	// mostNeighbours bounds the comparisons for one note.
	mostNeighbours = 1500
)

// candidate is a pair of clusters that say the same thing.
type candidate struct {
	a, b       int
	similarity float64
	distance   int
}

// joinCherryPicks merges clusters whose PRs carry one change to several
// branches. The closest pairs go first, so that of a fix and its redo each
// takes its own cherry-picks.
func joinCherryPicks(clusters []*cluster) []*cluster {
	var byPR []*cluster
	for _, c := range clusters {
		if first := c.notes[0]; len(first.PRs) > 0 && !first.IsProse() && !first.Release.IsZero() {
			c.words = readWording(first.Text)
			byPR = append(byPR, c)
		}
	}
	slices.SortStableFunc(byPR, func(a, b *cluster) int { return cmp.Compare(a.pr(), b.pr()) })
	candidates := findCandidates(byPR)
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.distance, b.distance))
	})

	joinedTo := map[*cluster]*cluster{}
	root := func(c *cluster) *cluster {
		for joinedTo[c] != nil {
			c = joinedTo[c]
		}
		return c
	}
	for _, pair := range candidates {
		a, b := root(byPR[pair.a]), root(byPR[pair.b])
		if a == b || a.notes[0].Repo != b.notes[0].Repo || shareBranch(a, b) {
			continue
		}
		if a.notes[0].Release.Compare(b.notes[0].Release) < 0 {
			a, b = b, a
		}
		a.notes, joinedTo[b] = append(a.notes, b.notes...), a
	}
	return slices.DeleteFunc(clusters, func(c *cluster) bool { return joinedTo[c] != nil })
}

func (c *cluster) pr() int { return c.notes[0].PRs[0] }

func findCandidates(byPR []*cluster) []candidate {
	prs, mainline, words := make([]int, len(byPR)), make([]bool, len(byPR)), make([]wording, len(byPR))
	var patches []int
	for i, c := range byPR {
		prs[i], words[i] = c.pr(), c.words
		mainline[i] = slices.ContainsFunc(c.notes, func(n *data.Note) bool { return n.Release.Mainline() })
		if !mainline[i] {
			patches = append(patches, i)
		}
	}
	var candidates []candidate
	for _, i := range patches {
		from, _ := slices.BinarySearch(prs, prs[i]-pickWindow)
		to, _ := slices.BinarySearch(prs, prs[i]+pickWindow)
		found := 0
		for j := max(from, i-mostNeighbours); j < min(to, i+mostNeighbours) && found < 50; j++ {
			if !mainline[j] && j <= i || !words[i].mayResemble(&words[j]) {
				continue
			}
			if similarity, same := saySame(byPR[i], byPR[j]); same {
				candidates = append(candidates, candidate{i, j, similarity, max(prs[i]-prs[j], prs[j]-prs[i])})
				found++
			}
		}
	}
	return candidates
}

// saySame compares every wording of two clusters, as a cherry-pick usually
// keeps the text that the main line had before it was edited.
func saySame(a, b *cluster) (similarity float64, same bool) {
	sameAuthor := slices.Equal(a.notes[0].Authors, b.notes[0].Authors)
	oldest := readWording(b.notes[len(b.notes)-1].Text)
	for _, other := range []*wording{&b.words, &oldest} {
		if isRewording(&a.words, other, sameAuthor) {
			similarity, same = max(similarity, a.words.similarity(other)), true
		}
	}
	return similarity, same
}

// isRewording accepts added or dropped words more readily than replaced ones,
// since one replaced word is how sibling changes differ: "removes the X plugin".
func isRewording(a, b *wording, sameAuthor bool) bool {
	if !a.keepsNamesOf(b) || !b.keepsNamesOf(a) {
		return false
	}
	shared, onlyA, onlyB := a.overlap(b)
	switch similarity := a.similarity(b); {
	case onlyA+onlyB == 0:
		return shared >= 3 || sameAuthor
	case onlyA == 0 || onlyB == 0:
		// Many added words are a second fix that rode along.
		return onlyA+onlyB <= 4 && (similarity >= 0.8 || sameAuthor && similarity >= 0.65)
	default:
		return sameAuthor && shared >= 10 && similarity >= 0.75
	}
}

// shareBranch reports whether one line of history would get both clusters, in
// which case the second is a redo or a follow-up, not a cherry-pick.
func shareBranch(a, b *cluster) bool {
	for _, x := range a.notes {
		for _, y := range b.notes {
			if x.Release.Contains(y.Release) || y.Release.Contains(x.Release) {
				return true
			}
		}
	}
	return false
}
