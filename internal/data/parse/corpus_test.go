package parse_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/testkit/corpus"
)

// TestTrailersLandInTheirRelease finds trailers with a regular expression that
// shares nothing with the parser.
func TestTrailersLandInTheirRelease(t *testing.T) {
	parsed := map[string]bool{}
	for _, release := range corpus.Releases(t) {
		for _, note := range release.Notes {
			for _, pr := range note.PRs {
				parsed[release.Version.String()+" "+strconv.Itoa(pr)] = true
			}
		}
	}
	heading := regexp.MustCompile(`^# (v\d\S+)$`)
	trailer := regexp.MustCompile(`\(\[?#(\d+)(?:\]\([^)]*\))?, *\[?@`)
	total, missed := 0, 0
	for _, name := range corpus.Changelogs(t) {
		release := ""
		for line := range strings.SplitSeq(corpus.Text(t, "corpus", "kubernetes", name), "\n") {
			if match := heading.FindStringSubmatch(line); match != nil {
				release = match[1]
			}
			for _, match := range trailer.FindAllStringSubmatch(line, -1) {
				if total++; !parsed[release+" "+match[1]] {
					missed++
					t.Logf("%s #%s: %.60s", release, match[1], line)
				}
			}
		}
	}
	share := 1 - float64(missed)/float64(total)
	t.Logf("%d of %d trailers missed; %.2f%% kept", missed, total, 100*share)
	if total < 17000 || share < 0.998 {
		t.Error("want at least 99.8% of at least 17,000 trailers")
	}
}

func TestIrregularNotes(t *testing.T) {
	releases := corpus.Releases(t)
	if len(releases) != 463 {
		t.Errorf("read %d releases, want 463", len(releases))
	}
	find := func(version string, pr int) []data.Note {
		at := slices.IndexFunc(releases, func(r data.Release) bool { return r.Version.String() == version })
		return slices.DeleteFunc(slices.Clone(releases[at].Notes), func(n data.Note) bool { return !slices.Contains(n.PRs, pr) })
	}
	for _, c := range []struct {
		why, release string
		pr           int
		holds        func(n data.Note) bool
	}{
		{"unclosed fence", "v1.18.9", 94306, func(n data.Note) bool { return !strings.Contains(n.Text, "\n") }},
		{"pasted template", "v1.22.0-beta.1", 101822, func(n data.Note) bool { return !strings.Contains(n.Text, "\n") }},
		{"one-space sibling", "v1.19.0", 92905, func(n data.Note) bool { return n.Urgent && len(n.PRs) == 1 }},
		{"two-space sibling", "v1.25.0-beta.0", 111619, func(n data.Note) bool { return n.Urgent && len(n.PRs) == 1 }},
		{"sibling with children", "v1.20.0-beta.2", 95382, func(n data.Note) bool { return strings.Count(n.Text, "\n- ") > 5 }},
		{"trailer on last child", "v1.37.0", 139870, func(n data.Note) bool { return strings.Count(n.Text, "\n- ") == 3 }},
		{"label over children", "v1.14.0", 67678, func(n data.Note) bool { return n.Context == "kube-apiserver" && n.Urgent }},
		{"parent and child", "v1.18.0", 88002, func(n data.Note) bool { return len(n.PRs) == 1 }},
		{"repeated trailer", "v1.23.0", 96345, func(n data.Note) bool { return !strings.Contains(n.Text, "96345") }},
		{"lone trailer", "v1.10.0", 57613, func(n data.Note) bool { return strings.Contains(n.Text, "--storage_driver_table") }},
		{"several PRs", "v1.16.0", 79062, func(n data.Note) bool { return len(n.PRs) > 3 }},
		{"wrong URL", "v1.11.0", 63977, func(n data.Note) bool { return len(n.PRs) == 1 }},
		{"wrong label", "v1.18.0", 88381, func(n data.Note) bool { return slices.Contains(n.SIGs, "cluster-lifecycle") }},
		{"other repository", "v1.24.0", 670, func(n data.Note) bool { return n.Repo == "kubernetes-csi/external-snapshotter" }},
		{"SIGs in the bracket", "v1.20.0", 95856, func(n data.Note) bool { return len(n.SIGs) == 3 }},
		{"courtesy wording", "v1.12.0", 68080, func(n data.Note) bool { return slices.Contains(n.SIGs, "api-machinery") }},
		{"test name", "v1.23.0", 104664, func(n data.Note) bool { return len(n.SIGs) == 0 && strings.Contains(n.Text, "[sig-network]") }},
	} {
		if notes := find(c.release, c.pr); len(notes) == 0 || !c.holds(notes[0]) {
			t.Errorf("%s: %s #%d is read as %+v", c.why, c.release, c.pr, notes)
		}
	}
}
