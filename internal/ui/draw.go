package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/report"
)

// draw composes the whole screen.
func (m *model) draw(now time.Time) string {
	if m.width < 1 || m.height < 1 {
		return ""
	}
	m.page().noteSelection()
	rows := make([]string, max(m.height, headerHeight+1))
	rows[0], rows[len(rows)-1] = m.drawHeader(now), m.drawFooter()
	panes := m.layout()
	if m.help != nil {
		body := rect{0, 1, m.width, len(rows) - 2}
		copy(rows[1:], m.theme.box(m.drawHelp(body.inner()), body))
		return strings.Join(rows[:m.height], "\n")
	}
	rows[1] = m.drawNotice()
	// The panes come left to right, so each row is built by appending.
	for p := versionsPane; p < paneCount; p++ {
		if r := panes[p]; r.width > 0 && r.height > 0 {
			for i, text := range m.theme.box(m.drawPane(p, r.inner(), now), r) {
				rows[r.y+i] += text
			}
		}
	}
	if m.toast.isError && !m.toast.isBrief && ansi.StringWidth(m.toast.text) >= m.width && m.dialog == nil {
		// An error ends with what to do, so it is never cut.
		width := min(m.width, 76)
		lines := m.theme.wrap(m.toast.text, width-2, "")
		m.overlay(rows, frame{title: "Problem", corner: "any key", lines: lines, focused: true}, width)
	}
	if m.dialog != nil {
		width := min(m.width, 64)
		m.overlay(rows, m.dialog.draw(m.theme, width-2, m.height-headerHeight-3), width)
	}
	return strings.Join(rows[:m.height], "\n")
}

func (m *model) drawPane(p pane, inside rect, now time.Time) frame {
	focused := m.focus == p && m.dialog == nil
	var f frame
	switch p {
	case versionsPane:
		f = m.versions.draw(m.theme, inside, focused, m.treeMarks(now))
	case categoriesPane:
		f = m.categories.draw(m.theme, m.page(), inside, focused)
	case listPane:
		f = m.drawList(inside, focused || m.focus == searchPane)
	default:
		f = m.drawDetail(inside, now)
	}
	f.focused = focused
	return f
}

// overlay draws a box over the middle of the rows.
func (m *model) overlay(rows []string, f frame, width int) {
	height := min(len(f.lines)+2, len(rows))
	r := rect{(m.width - width) / 2, max(min(len(rows)/5, len(rows)-height), 0), width, height}
	for i, text := range m.theme.box(f, r) {
		under := rows[r.y+i]
		left := m.theme.line(r.x).styled(under).String() + ansi.ResetStyle + ansi.ResetHyperlink()
		right := m.theme.line(m.width - r.x - width).styled(ansi.TruncateLeft(under, r.x+width, "")).String()
		rows[r.y+i] = left + text + right
	}
}

func (m *model) drawHeader(now time.Time) string {
	noun := "change"
	if m.page().briefing != nil { // which also lists advisories and lost fixes
		noun = "item"
	}
	status := report.Count(len(m.page().result.Docs), noun) + m.theme.dot + m.syncStatus(now) + " "
	const leastForQuery = 30
	if m.width-ansi.StringWidth(status) < leastForQuery {
		status = ""
	}
	box := m.box.draw(m.theme, m.width-ansi.StringWidth(status), m.focus == searchPane)
	return m.theme.line(m.width).styled(box).add(status, m.theme.faint).String()
}

// drawNotice draws the line under the search box: the most pressing message, and
// how far the notes reach.
func (m *model) drawNotice() string {
	t, p := m.theme, m.page()
	text, k := "", t.buckets[data.Check]
	fresh := m.freshness()
	switch {
	case m.toast.isError:
		text, k = m.toast.text, t.alert
	case m.toast.text != "":
		text, k = m.toast.text, t.good
	case m.focus == searchPane && len(m.box.offers) > 0 && len(m.box.offered()) > 1:
		text, k = strings.Join(m.box.offered(), "  "), t.faint
	case len(p.result.Problems) > 0:
		text = "Ignoring " + p.result.Problems[0].Error()
	case p.result.Notice() != "":
		text = p.result.Notice()
	case p.briefing != nil && len(p.briefing.Gaps) > 0:
		text, k = "Gap. "+p.briefing.Gaps[0], t.alert
	case len(p.gaps) > 0:
		text = p.gaps[0]
	case m.project() == data.Kubernetes && !m.lib.IsCached(data.Kubernetes):
		text = "Built-in digest: model-written summaries. `kreltui sync` gets the full notes."
	}
	reach := ""
	if project, _ := data.ProjectNamed(m.project()); !fresh.Newest.Version.IsZero() {
		reach = project.Title + " up to " + fresh.Newest.Version.String() + " "
		if date := report.Date(fresh.Newest.Date); date != "" {
			reach += "(" + date + ") "
		}
	} else if project.Name == data.Kubernetes && !strings.Contains(text, "digest") {
		reach = "built-in digest "
	}
	text = markup.Line(text)
	if ansi.StringWidth(text+reach)+3 > m.width {
		reach = ""
	}
	return t.line(m.width).space(1).column(text, m.width-1-ansi.StringWidth(reach), k).add(reach, t.faint).String()
}

// drawFooter lists the keys that apply now. Help and quit are always there;
// others give way from the right.
func (m *model) drawFooter() string {
	type hint struct{ key, word string }
	var hints []hint
	kept := 0
	switch {
	case m.dialog != nil:
		hints = []hint{{"enter", "accept"}, {"esc", "cancel"}}
	case m.help != nil:
		hints = []hint{{m.keys.keyOf("down") + "/" + m.keys.keyOf("up"), "scroll"}, {"esc", "close"}}
	default:
		in := typing
		if m.focus != searchPane {
			in, kept = browsing, 2
		}
		for _, b := range m.keys {
			if b.mode == in && b.hint != "" && (b.when == nil || b.when(m)) {
				hints = append(hints, hint{m.keys.keyOf(b.action), b.hint})
			}
		}
	}
	width := -1
	for _, h := range hints {
		width += len(h.key) + len(h.word) + 3
	}
	for width > m.width && len(hints) > kept {
		last := len(hints) - kept - 1
		width -= len(hints[last].key) + len(hints[last].word) + 3
		hints = slices.Delete(hints, last, last+1)
	}
	l := m.theme.line(m.width).space(1)
	for _, h := range hints {
		l.add(h.key, m.theme.title).add(" "+h.word, m.theme.faint).space(2)
	}
	return l.String()
}
