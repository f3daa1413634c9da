package ui

import tea "charm.land/bubbletea/v2"

func (m *model) toggleMouse() {
	m.mouse = !m.mouse
	if m.say("The mouse clicks and scrolls."); !m.mouse {
		m.say("The mouse selects text; " + m.keys.keyOf("mouse") + " gives it back to kreltui.")
	}
}

func (m *model) paneAt(mouse tea.Mouse) (pane, rect, bool) {
	for p, r := range m.layout() {
		if r.holds(mouse.X, mouse.Y) {
			return pane(p), r.inner(), true
		}
	}
	return 0, rect{}, false
}

func (m *model) click(mouse tea.Mouse) tea.Cmd {
	p, inside, ok := m.paneAt(mouse)
	if mouse.Button != tea.MouseLeft || m.dialog != nil || !ok {
		return nil
	}
	if m.toast = (toast{}); m.help != nil {
		m.help = nil
		return nil
	}
	if p == searchPane {
		m.startSearch()
		return nil
	}
	if m.setFocus(p); !inside.holds(mouse.X, mouse.Y) {
		return nil
	}
	switch row := mouse.Y - inside.y; p {
	case versionsPane:
		if at := m.versions.top + row; at == m.versions.at {
			m.toggle()
		} else if at < len(m.versions.rows) {
			m.moveIn(p, at-m.versions.at)
		}
	case categoriesPane:
		if at := m.categories.top + row; at < len(m.categories.rows) && m.categories.rows[at].value != "" {
			m.categories.at = at
			m.toggle()
		}
	case listPane:
		if at := m.page().top + row; at < m.page().length() {
			m.moveIn(p, at-m.page().at)
		}
	default:
		// While it reports the mouse, a terminal leaves links to the program.
		if at := m.detail.top + row; at < len(m.detail.lines) {
			if url := linkAt(m.detail.lines[at], mouse.X-inside.x-1); url != "" {
				return open(url)
			}
		}
	}
	return nil
}

func (m *model) wheel(mouse tea.Mouse) {
	by := map[tea.MouseButton]int{tea.MouseWheelDown: 1, tea.MouseWheelUp: -1}[mouse.Button]
	const linesPerNotch = 3
	switch p, _, ok := m.paneAt(mouse); {
	case by == 0:
	case m.dialog != nil:
		m.dialog.move(by, len(m.dialog.shown))
	case m.help != nil:
		m.help.top += linesPerNotch * by
	case ok && p == notePane:
		m.moveIn(p, linesPerNotch*by)
	case ok && p == versionsPane: // moving would change the query
		m.versions.scroll(linesPerNotch * by)
	case ok && p == categoriesPane:
		m.categories.scroll(linesPerNotch * by)
	case ok && p == listPane:
		m.moveIn(p, by)
	}
}
