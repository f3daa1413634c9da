package ui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/search"
	"github.com/kreltui/kreltui/internal/search/index"
)

// versionTree is the pane of minors and their releases. Its cursor is the
// query's version filter.
type versionTree struct {
	cursor
	unfolded map[data.Version]bool
	minors   []minorRow
	counts   []int // of each release, in the order of minors
	total    int
	rows     []treeRow
}

type minorRow struct {
	releases []index.Release // newest first
	first    int             // where they start in counts
	count    int
}

func (m minorRow) name() string { return m.releases[0].Version.MinorName() }

// treeRow is "All" (minor -1), a minor (release -1), or a release.
type treeRow struct{ minor, release int }

// count works out the matches under each version, as if none were chosen.
func (v *versionTree) count(p *page, project string, query search.Query) {
	releases, matches := p.ix.Releases(project), p.result.Without(search.ByVersion)
	if p.briefing != nil { // other branches have some of its changes too, but are not on the way
		releases = slices.DeleteFunc(slices.Clone(releases), func(r index.Release) bool {
			return r.Version.Branch().Compare(p.from.Branch()) < 0 || r.Version.Branch().Compare(p.to.Branch()) > 0
		})
	}
	v.total, v.minors, v.counts = int(matches.Count()), v.minors[:0], v.counts[:0]
	for i, release := range releases {
		if i == 0 || release.Version.Branch() != releases[i-1].Version.Branch() {
			v.minors = append(v.minors, minorRow{first: i})
		}
		all, newest := p.ix.Count(release, matches)
		minor := &v.minors[len(v.minors)-1]
		minor.releases, minor.count, v.counts = releases[minor.first:i+1], minor.count+newest, append(v.counts, all)
	}
	chosen := ""
	if values := query.Values(search.ByVersion); len(values) == 1 {
		chosen = strings.TrimPrefix(values[0], "v")
	}
	if version, ok := data.ParseVersion(chosen); ok {
		v.setFolded(version.Branch(), false)
	}
	v.listRows()
	if at := max(slices.IndexFunc(v.rows, func(r treeRow) bool { return v.value(r) == chosen }), 0); at != v.at {
		v.move(at-v.at, len(v.rows))
	}
}

func (v *versionTree) setFolded(minor data.Version, folded bool) {
	if v.unfolded == nil {
		v.unfolded = map[data.Version]bool{}
	}
	v.unfolded[minor] = !folded
}

func (v *versionTree) listRows() {
	v.rows = append(v.rows[:0], treeRow{-1, -1})
	for i, minor := range v.minors {
		v.rows = append(v.rows, treeRow{i, -1})
		for j := 0; j < len(minor.releases) && v.isUnfolded(i); j++ {
			v.rows = append(v.rows, treeRow{i, j})
		}
	}
}

func (v *versionTree) isUnfolded(minor int) bool {
	branch := v.minors[minor].releases[0].Version.Branch()
	return v.unfolded[branch] && !branch.IsZero()
}

// value is what a row sets the version filter to.
func (v *versionTree) value(r treeRow) string {
	switch {
	case r.minor < 0:
		return ""
	case r.release < 0:
		return v.minors[r.minor].name()
	}
	return v.minors[r.minor].releases[r.release].Version.Bare()
}

// fold folds or unfolds the minor under the cursor, and reports whether that
// changed anything.
func (v *versionTree) fold(folded bool) bool {
	r := v.rows[v.at]
	if r.minor < 0 || v.isUnfolded(r.minor) != folded || v.minors[r.minor].releases[0].Version.IsZero() {
		return false
	}
	v.setFolded(v.minors[r.minor].releases[0].Version.Branch(), folded)
	v.at -= r.release + 1
	v.listRows()
	return true
}

// release returns the release under the cursor: for a minor, its .0.
func (v *versionTree) release() (index.Release, bool) {
	r := v.rows[v.at]
	if r.minor < 0 {
		return index.Release{}, false
	}
	releases := v.minors[r.minor].releases
	if r.release < 0 {
		r.release = max(slices.IndexFunc(releases, func(r index.Release) bool { return r.Version == r.Version.Branch() }), 0)
	}
	return releases[r.release], true
}

// treeMarks is what the tree points out beside the versions.
type treeMarks struct {
	now     time.Time
	running data.Version
	isNew   func(index.Release) bool
}

func (m *model) treeMarks(now time.Time) treeMarks {
	return treeMarks{now, m.running[m.project()], m.visit.newIn(m.project())}
}

func (v *versionTree) draw(t *theme, inside rect, focused bool, marks treeMarks) frame {
	f := frame{title: "Versions"}
	highest := 0
	for _, minor := range v.minors {
		highest = max(highest, minor.count)
	}
	countWidth := max(len(strconv.Itoa(highest)), 3)
	from, to := v.window(len(v.rows), inside.height)
	for i := from; i < to; i++ {
		r, l := v.rows[i], t.row(inside.width, i == v.at, focused)
		name, count, remark, remarkInk := "  All", v.total, "", t.faint
		if r.minor >= 0 {
			minor := v.minors[r.minor]
			releases := minor.releases
			if r.release >= 0 {
				releases = releases[r.release : r.release+1]
				name, count, remark = "   "+v.value(r), v.counts[minor.first+r.release], report.Date(releases[0].Date)
			} else {
				glyph := t.folded
				if v.isUnfolded(r.minor) {
					glyph = t.unfolded
				} else if releases[0].Version.IsZero() {
					glyph = " "
				}
				name, count, remark = glyph+" "+minor.name(), minor.count, support(releases[0], marks.now)
			}
			if running := marks.running; !running.IsZero() && (running == releases[0].Version || r.release < 0 && running.Branch() == releases[0].Version.Branch()) {
				name, remarkInk = name+" "+t.running, t.good
			}
			if slices.ContainsFunc(releases, marks.isNew) {
				remark, remarkInk = "new", t.good
			}
		}
		drawCounted(l, name, remark, remarkInk, count, countWidth)
		f.lines = append(f.lines, l.String())
	}
	if !marks.running.IsZero() {
		f.foot = t.line(inside.width).add(" "+t.running+" you run "+marks.running.Bare()+" ", t.good)
	}
	return f
}

// support says in a few cells until when a minor is supported.
func support(r index.Release, now time.Time) string {
	switch {
	case r.EndOfLife.IsZero():
		return report.Date(r.Date)
	case r.EndOfLife.Before(now):
		return "EOL " + report.Date(r.EndOfLife)
	}
	return "to " + report.Date(r.EndOfLife)
}

// drawCounted draws a row of the sidebar. A remark that is too long loses its
// date's day, then its date, and then gives way.
func drawCounted(l *line, name, remark string, remarkInk ink, count, countWidth int) {
	const margin = 1
	t, k, number := l.theme, ink(""), strconv.Itoa(count)
	if count == 0 {
		k, number = t.faint, t.none
	}
	digits := len(strconv.Itoa(count))
	room := l.room - margin - countWidth - 1 - len([]rune(name)) - 1
	if len(remark) > room && strings.Contains(remark, "-") {
		remark = remark[:strings.LastIndex(remark, "-")]
	}
	if len(remark) > room {
		remark, _, _ = strings.Cut(remark, " 2")
	}
	if len(remark) > room || remark == "to" {
		remark = ""
	}
	if remark == "" {
		countWidth = digits
	}
	l.column(name, l.room-margin-countWidth-1-len(remark), k).add(remark, remarkInk).space(1+countWidth-digits).add(number, t.faint)
}
