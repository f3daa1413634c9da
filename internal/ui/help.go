package ui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
)

// helpView lists every key, the query language and the marks.
type helpView struct{ top int }

func (m *model) pressInHelp(key tea.KeyPressMsg) tea.Cmd {
	b := m.keys.find(key.String(), browsing)
	if b == nil {
		return nil
	}
	page := m.height / 2
	rows, scrolls := map[string]int{
		"down": 1, "up": -1, "page-down": page, "page-up": -page, "half-down": page, "half-up": -page,
		"toggle": page, "first": -farEnough, "last": farEnough,
	}[b.action]
	if m.help.top += rows; !scrolls {
		m.help = nil
	}
	if b.action == "quit" || b.action == "search" {
		return b.run(m)
	}
	return nil
}

func (m *model) helpEntries() [][2]string {
	var entries [][2]string
	for _, group := range []struct {
		title string
		mode  mode
	}{{"Keys", browsing}, {"", always}, {"In the search box", typing}} {
		if group.title != "" {
			entries = append(entries, [2]string{group.title})
		}
		for _, b := range m.keys {
			if b.mode == group.mode {
				entries = append(entries, [2]string{strings.ReplaceAll(b.keys, "pgdown", "pgdn"), b.help})
			}
		}
	}
	return append(entries, [][2]string{
		{"Queries"},
		{`"a phrase"`, "exactly these words"},
		{"!word", "without this word"},
		{"#112299", "a PR"},
		{"@name", "an author"},
		{"v:1.30", "or v:1.28..1.31"},
		{"kind: sig:", "a comma means or"},
		{"area:", "or project:etcd"},
		{"is:action", "check, plan, security"},
		{"Marks"},
		{m.theme.star + " " + m.theme.done, "bookmarked, done"},
		{"1.26.0 +4", "also on 4 other branches"},
		{m.theme.running, "the version you run"},
	}...)
}

func (m *model) drawHelp(inside rect) frame {
	const keyWidth, columnWidth = 12, 39
	t, entries := m.theme, m.helpEntries()
	columns := max(inside.width/columnWidth, 1)
	rows := (len(entries) + columns - 1) / columns
	m.help.top = max(min(m.help.top, rows-inside.height), 0)
	f := frame{title: "Help", focused: true}
	if m.help.top+inside.height < rows {
		f.corner = "more below"
	}
	for row := m.help.top; row < min(rows, m.help.top+inside.height); row++ {
		l := t.line(inside.width)
		for i := row; i < len(entries); i += rows {
			width := inside.width/columns - 1
			if entry := entries[i]; entry[1] == "" {
				l.space(1).column(entry[0], width, t.bold)
			} else {
				l.space(1).column(entry[0], keyWidth, t.title).column(entry[1], width-keyWidth, "")
			}
		}
		f.lines = append(f.lines, l.String())
	}
	return f
}
