package ui

import "slices"

type hint struct{ action, key, word string }

// hints returns the keys that apply now, and how many of the last must stay.
func (m *model) hints() (hints []hint, kept int) {
	switch {
	case m.dialog != nil && m.dialog.question != "":
		return []hint{{"", "y", "yes"}, {"", "n", "no"}}, 0
	case m.dialog != nil:
		return []hint{{"", "enter", "accept"}, {"", "esc", "cancel"}}, 0
	case m.help != nil:
		return []hint{{"", m.keys.keyOf("down") + "/" + m.keys.keyOf("up"), "scroll"}, {"", "esc", "close"}, {"", "q", "quit"}}, 0
	}
	in := typing
	if m.focus != searchPane {
		in, kept = browsing, 2 // help and quit
	}
	for _, b := range m.keys {
		if b.mode == in && b.hint != "" && (b.when == nil || b.when(m)) {
			hints = append(hints, hint{b.action, m.keys.keyOf(b.action), b.hint})
		}
	}
	return hints, kept
}

// drawFooter fits the hints into a line. Those that are the same on every page
// give way first, and then the rest from the right.
func (m *model) drawFooter() string {
	hints, kept := m.hints()
	tooWide := func() bool {
		width := -1
		for _, h := range hints {
			width += len(h.key) + len(h.word) + 3
		}
		return width > m.width
	}
	for _, action := range []string{"trace", "open", "copy", "other", "bookmarks", "next-pane"} {
		if tooWide() {
			hints = slices.DeleteFunc(hints, func(h hint) bool { return h.action == action })
		}
	}
	for tooWide() && len(hints) > kept {
		last := len(hints) - kept - 1
		hints = slices.Delete(hints, last, last+1)
	}
	l := m.theme.line(m.width).space(1)
	for _, h := range hints {
		l.add(h.key, m.theme.title).add(" "+h.word, m.theme.faint).space(2)
	}
	return l.String()
}
