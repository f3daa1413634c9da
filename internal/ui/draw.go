package ui

import (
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
	if m.dialog != nil {
		width := min(m.width, 64)
		m.overlay(rows, m.dialog.draw(m.theme, width-2, m.height-headerHeight-3, m.problem()), width)
	} else if m.problemCovers() {
		width := min(m.width, 76)
		m.overlay(rows, frame{title: "Problem", corner: "esc", lines: m.theme.paragraph(m.problem(), width-2, ""), focused: true}, width)
	}
	return strings.Join(rows[:m.height], "\n")
}

// problem returns the error that must be shown whole, as it ends with what to do.
func (m *model) problem() string {
	if m.toast.isError && !m.toast.isBrief {
		return m.toast.text
	}
	return ""
}

// problemCovers reports whether the problem needs a box of its own.
func (m *model) problemCovers() bool {
	return m.dialog == nil && m.help == nil && ansi.StringWidth(m.problem()) >= m.width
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
	if f.focused = focused; m.zoomed {
		f.title += m.theme.dot + "zoomed"
	}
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
	case m.problem() != "" && (m.dialog != nil || m.problemCovers()): // it is in a box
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
	case len(p.gaps()) > 0:
		text, k = strings.Join(p.gaps(), " "), t.alert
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
