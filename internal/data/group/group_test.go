package group_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/group"
	"github.com/kreltui/kreltui/internal/testkit/corpus"
)

func TestCorpusChanges(t *testing.T) {
	releases := group.Sources{Upstream: corpus.Releases(t)}.Releases()
	changes := group.Changes(data.Kubernetes, releases)
	byPR, ids := map[string][]int{}, map[string]bool{}
	grouped, published := 0, 0
	for i := range changes {
		for _, pr := range changes[i].Merged().PRs {
			byPR[strconv.Itoa(pr)] = append(byPR[strconv.Itoa(pr)], i)
		}
		ids[changes[i].ID] = true
		grouped += len(changes[i].Notes)
	}
	for _, release := range releases {
		published += len(release.Notes)
	}
	if grouped != published || len(ids) != len(changes) {
		t.Errorf("%d of %d notes are in a change; %d IDs for %d changes", grouped, published, len(ids), len(changes))
	}

	for _, row := range corpus.Table(t, "backports.tsv") {
		a, b := byPR[row[1]], byPR[row[2]]
		same := slices.ContainsFunc(a, func(i int) bool { return slices.Contains(b, i) })
		if len(a) == 0 || len(b) == 0 || same != (row[0] == "same") {
			t.Errorf("#%s and #%s should be %s: %s", row[1], row[2], row[0], row[3])
		}
	}

	var firsts []string
	for _, version := range changes[byPR["112299"][0]].FirstReleases() {
		firsts = append(firsts, version.Bare())
	}
	if want := []string{"1.22.15", "1.23.12", "1.24.6", "1.25.2", "1.26.0"}; !slices.Equal(firsts, want) {
		t.Errorf("the gzip change is first in %v, want %v", firsts, want)
	}
}
