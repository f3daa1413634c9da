package ui

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/upgrade"
)

func (m *model) listTitle() string {
	switch p := m.page(); p.kind {
	case bookmarksPage:
		return "Bookmarks"
	case briefingPage:
		return "Upgrade " + p.from.Bare() + " " + m.theme.arrow + " " + p.to.Bare()
	case tracePage:
		return "History of " + p.name
	default:
		return "Changes"
	}
}

func (m *model) drawList(inside rect, focused bool) frame {
	t, p := m.theme, m.page()
	f := frame{title: m.listTitle()}
	if p.length() == 0 {
		f.lines = []string{t.line(inside.width).String()}
		for _, text := range t.wrap(m.emptyText(), inside.width-2, t.faint) {
			f.lines = append(f.lines, t.line(inside.width).space(1).styled(text).String())
		}
		return f
	}
	f.corner = strconv.Itoa(p.at+1) + "/" + strconv.Itoa(p.length())
	if p.byVersion {
		f.corner = "by version" + t.dot + f.corner
	}
	if p.query != "" && p.kind == browsePage {
		f.foot = m.versions.chart(t, inside.width)
	}

	from, to := p.window(p.length(), inside.height)
	entries, labels := make([]report.Entry, to-from), make([]string, to-from)
	labelWidth, stageWidth := 0, 0
	for i := range entries {
		if entry, ok := p.entryAt(from + i); ok {
			entries[i], labels[i] = entry, m.releaseLabel(entry)
			labelWidth, stageWidth = max(labelWidth, len(labels[i])), max(stageWidth, len(strings.Join(entry.Stages, ",")))
		}
	}
	for i, entry := range entries {
		l := t.row(inside.width, from+i == p.at, focused)
		if from+i == p.at {
			l.add(t.cursor, t.accent)
		} else {
			l.space(1)
		}
		if entry.Change == nil {
			m.drawHeading(l, p.rows[from+i])
		} else {
			m.drawChange(l, entry, labels[i], labelWidth, stageWidth)
		}
		f.lines = append(f.lines, l.String())
	}
	return f
}

func (m *model) emptyText() string {
	p := m.page()
	switch {
	case p.kind == bookmarksPage && len(m.marks.list) == 0:
		return "No bookmarks yet. Press esc, select a change, and press b."
	case p.kind == tracePage && len(p.events) == 0:
		return "No note names " + p.name + "."
	case p.query == "" && m.syncing.active:
		return "The notes are being synced."
	case p.query == "":
		return "There are no notes here. Press " + m.keys.keyOf("sync") + " to sync."
	}
	return p.result.Cause + " Press / to edit the query, or esc to clear it."
}

// releaseLabel is an entry's release, shortened, and how many other branches
// have the change.
func (m *model) releaseLabel(e report.Entry) string {
	label := strings.NewReplacer("-alpha.", "-a", "-beta.", "-b", "-rc.", "-rc").Replace(e.Release.Bare())
	if e.Change.Aside && e.Change.Main().Source == data.Import {
		label = "import"
	}
	if e.Change.Project != m.project() {
		label = e.Change.Project + " " + label
	}
	if others := len(e.Change.FirstReleases()) - 1; others > 0 {
		label += " +" + strconv.Itoa(others)
	}
	return label
}

func (m *model) drawHeading(l *line, row briefingRow) {
	t, k := m.theme, m.theme.title
	if row.section != nil && row.section.Part <= upgrade.PartAction {
		k = t.alert
	}
	l.add(row.heading, k).space(1)
	l.add(strings.Repeat(t.border.Top, max(l.room-1, 0)), t.frame)
}

func (m *model) drawChange(l *line, e report.Entry, label string, labelWidth, stageWidth int) {
	t, p := m.theme, m.page()
	text := ink("")
	switch b := m.marks.byID[e.Change.ID]; {
	case b == nil:
		l.space(1)
	case b.Done:
		l.add(t.done, t.good)
		text = t.faint
	default:
		l.add(t.star, t.buckets[data.Check])
	}
	l.space(1).column(label, labelWidth+1, t.faint)
	switch {
	case p.kind != tracePage:
		l.column(report.Badge(e.Change), len("ACTION "), t.buckets[e.Change.Bucket])
	case len(e.Stages) > 0:
		l.add(t.event, t.accent).space(1).column(strings.Join(e.Stages, ","), stageWidth+1, t.title)
	default:
		l.add(t.mention, t.faint).space(stageWidth + 2)
	}
	snippet, spans := p.result.Snippet(e.Change.Main(), l.room, t.ellipsis)
	l.marked(snippet, spans, text)
}

// chart draws the matches in each minor as bars, oldest first.
func (v *versionTree) chart(t *theme, width int) *line {
	minors := slices.DeleteFunc(slices.Clone(v.minors), func(m minorRow) bool { return m.releases[0].Version.IsZero() })
	slices.Reverse(minors)
	if len(minors) < 2 {
		return nil
	}
	first, last := minors[0].name(), minors[len(minors)-1].name()
	room := width - len(first) - len(last) - 4
	if room < 8 {
		return nil
	}
	perBar := (len(minors) + room - 1) / room
	counts := make([]int, (len(minors)+perBar-1)/perBar)
	peak := minors[0]
	for i, minor := range minors {
		if counts[i/perBar] += minor.count; minor.count >= peak.count {
			peak = minor
		}
	}
	highest := slices.Max(counts)
	if highest == 0 {
		return nil
	}
	var bars strings.Builder
	for _, count := range counts {
		if count == 0 {
			bars.WriteByte(' ')
		} else {
			bars.WriteRune(t.bars[(count*len(t.bars)-1)/highest])
		}
	}
	l := t.line(width).add(" "+first+" ", t.faint).add(bars.String(), t.accent).add(" "+last+" ", t.faint)
	if most := " most in " + peak.name() + " "; len(most) <= l.room {
		l.add(most, t.faint)
	}
	return l
}
