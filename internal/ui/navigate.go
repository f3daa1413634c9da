package ui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/search"
)

func (m *model) setFocus(p pane) {
	// An overview stays up while the user goes over to scroll it.
	_, chosen := m.versions.release()
	m.page().overview = p == notePane && (m.page().overview || m.focus == versionsPane && chosen)
	m.focus = p
	if p != searchPane {
		m.box.show(m.page().query)
		// What was passed over as half typed now counts, as it does for the command.
		if m.page().result.Pending != "" {
			m.page().cursor = cursor{}
			m.runQuery()
		}
	}
}

func (m *model) cycleFocus(by int) {
	const panes = paneCount - versionsPane
	m.setFocus(versionsPane + (m.focus-versionsPane+pane(by)+panes)%panes)
}

// movingPane is the pane that up and down move in.
func (m *model) movingPane() pane {
	if m.focus == searchPane {
		return listPane
	}
	return m.focus
}

func (m *model) move(by int) { m.moveIn(m.movingPane(), by) }

func (m *model) moveIn(p pane, by int) {
	switch p {
	case versionsPane:
		m.versions.move(by, len(m.versions.rows))
		m.applyVersion()
	case categoriesPane:
		m.categories.step(by)
	case listPane:
		m.page().move(by, m.page().length())
		m.page().overview = false
	default:
		m.detail.top = max(m.detail.top+by, 0)
	}
}

// applyVersion writes the tree's cursor into the query.
func (m *model) applyVersion() {
	value := m.versions.value(m.versions.rows[m.versions.at])
	m.setQuery(search.Parse(m.page().query).With(search.ByVersion, strings.Fields(value)...))
}

func (m *model) toggleFilter(filter, value string) {
	m.setQuery(search.Parse(m.page().query).Toggle(filter, value))
}

func (m *model) left() {
	switch m.focus {
	case versionsPane:
		if m.versions.fold(true) {
			m.applyVersion()
		}
	case notePane:
		m.setFocus(listPane)
	default:
		m.setFocus(versionsPane)
	}
}

func (m *model) right() {
	switch {
	case m.focus == versionsPane && m.versions.fold(false):
	case m.focus < listPane:
		m.setFocus(listPane)
	default:
		m.setFocus(notePane)
	}
}

func (m *model) choose() {
	if m.focus == categoriesPane {
		m.toggle()
	} else {
		m.right()
	}
}

func (m *model) toggle() {
	switch m.focus {
	case versionsPane:
		if !m.versions.fold(false) {
			m.left()
		}
	case categoriesPane:
		if row := m.categories.rows[m.categories.at]; row.value != "" {
			m.toggleFilter(row.filter, row.value)
		}
	default:
		if change := m.page().selected(); change != nil && m.marks.byID[change.ID] != nil {
			m.toggleDone()
		}
	}
}

// back undoes one thing at a time, the most recent sort of step first.
func (m *model) back() {
	switch p := m.page(); {
	case m.zoomed:
		m.zoomed = false
	case m.focus != listPane || p.overview:
		m.setFocus(listPane)
	case p.query != "":
		m.setQuery("")
	case len(m.pages) > 1:
		m.pages = m.pages[:len(m.pages)-1]
		m.focus = m.page().focus
		m.show()
	}
}

func (m *model) toggleOverview() {
	if m.page().overview {
		m.setFocus(listPane)
		return
	}
	m.setFocus(notePane)
	m.page().overview = true
}

func (m *model) toggleSort() {
	p := m.page()
	if p.byVersion = !p.byVersion; search.Parse(p.query).HasWords() {
		p.cursor = cursor{}
		m.runQuery()
	}
	if m.say("Sorted by relevance."); p.byVersion {
		m.say("Sorted by version.")
	}
}

func (m *model) askProject() {
	var choices []choice
	for _, project := range m.lib.Index.Projects() {
		c := choice{value: project}
		if running, ok := m.running[project]; ok {
			c.remark = "you run " + running.String()
		}
		choices = append(choices, c)
	}
	if len(choices) == 1 {
		m.say("Only Kubernetes is cached; `kreltui stack add PROJECT VERSION` follows another.")
		return
	}
	m.dialog = newPicker("Project", choices, func(m *model, project string) tea.Cmd {
		if project != m.project() || m.page().kind != browsePage {
			m.push(&page{project: project})
		}
		return nil
	})
	m.dialog.preselect(m.project())
}

// askTrace traces the note's one identifier, or asks which.
func (m *model) askTrace() {
	trace := func(m *model, name string) tea.Cmd {
		if name != "" {
			m.push(&page{kind: tracePage, project: m.project(), name: name, byVersion: true})
		}
		return nil
	}
	var choices []choice
	if change := m.page().selected(); change != nil {
		identifiers := slices.Clone(change.Identifiers)
		// Nearly every note names a component, and few people mean to trace it.
		slices.SortStableFunc(identifiers, func(a, b data.Identifier) int {
			return strings.Count(string(a.Kind), string(data.Component)) - strings.Count(string(b.Kind), string(data.Component))
		})
		for _, id := range identifiers {
			choices = append(choices, choice{id.Name, string(id.Kind)})
		}
	}
	if len(choices) == 1 {
		trace(m, choices[0].value)
		return
	}
	m.dialog = newPicker("Trace a feature gate, flag, metric, API, module or CVE", choices, trace).acceptingText()
	for _, c := range choices {
		if strings.Contains(strings.ToLower(m.page().query)+" ", strings.ToLower(c.value)+" ") {
			m.dialog.preselect(c.value)
		}
	}
}
