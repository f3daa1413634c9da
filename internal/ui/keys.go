package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/search"
)

// mode is when a key applies.
type mode uint8

const (
	browsing mode = iota
	typing        // in the search box
	always
)

// binding is a row of the one table behind dispatch, the footer, the help, the
// config file's action names and the docs.
type binding struct {
	action string
	keys   string // separated by spaces
	mode   mode
	help   string
	run    func(*model) tea.Cmd
	hint   string            // its word in the footer, if it is shown there
	when   func(*model) bool // limits the hint; nil for always
}

type keyTable []binding

func do(action func(*model)) func(*model) tea.Cmd {
	return func(m *model) tea.Cmd {
		action(m)
		return nil
	}
}

func moveBy(rows int) func(*model) tea.Cmd { return do(func(m *model) { m.move(rows) }) }

func pageBy(halves int) func(*model) tea.Cmd {
	return do(func(m *model) { m.move(halves * max(m.layout()[m.movingPane()].inner().height/2, 1)) })
}

func scrollBy(rows int) func(*model) tea.Cmd { return do(func(m *model) { m.detail.top += rows }) }

func showBucket(bucket data.Bucket) func(*model) tea.Cmd {
	return do(func(m *model) { m.toggleFilter(search.ByIs, bucket.String()) })
}

func quit(*model) tea.Cmd    { return tea.Quit }
func suspend(*model) tea.Cmd { return tea.Suspend }

func inBriefing(m *model) bool  { return m.page().briefing != nil }
func inBookmarks(m *model) bool { return m.page().kind == bookmarksPage }
func atStart(m *model) bool     { return m.page().kind == browsePage && m.focus >= listPane }
func canUndo(m *model) bool     { return len(m.marks.edits) > 0 }
func inSidebar(m *model) bool   { return m.focus == versionsPane || m.focus == categoriesPane }
func canGoBack(m *model) bool   { return len(m.pages) > 1 || m.zoomed || m.page().query != "" }

const farEnough = 1 << 24

func defaultKeys() keyTable {
	return keyTable{
		{"search", "/", browsing, "search", do((*model).startSearch), "search", nil},
		{"back", "esc", browsing, "step back", do((*model).back), "back", canGoBack},
		{"down", "j down", browsing, "move down", moveBy(1), "", nil},
		{"up", "k up", browsing, "move up", moveBy(-1), "", nil},
		{"left", "h left", browsing, "fold, or go left", do((*model).left), "", nil},
		{"right", "l right", browsing, "unfold, or go right", do((*model).right), "", nil},
		{"page-down", "pgdown ctrl+f", browsing, "page down", pageBy(2), "", nil},
		{"page-up", "pgup ctrl+b", browsing, "page up", pageBy(-2), "", nil},
		{"half-down", "ctrl+d", browsing, "half a page down", pageBy(1), "", nil},
		{"half-up", "ctrl+u", browsing, "half a page up", pageBy(-1), "", nil},
		{"first", "g home", browsing, "go to the top", moveBy(-farEnough), "", nil},
		{"last", "G end", browsing, "go to the bottom", moveBy(farEnough), "", nil},
		{"scroll-down", "J", browsing, "scroll the note down", scrollBy(3), "", nil},
		{"scroll-up", "K", browsing, "scroll the note up", scrollBy(-3), "", nil},
		{"next-pane", "tab", browsing, "next pane", do(func(m *model) { m.cycleFocus(1) }), "pane", nil},
		{"previous-pane", "shift+tab", browsing, "previous pane", do(func(m *model) { m.cycleFocus(-1) }), "", nil},
		{"choose", "enter", browsing, "pick, or read the note", do((*model).choose), "", nil},
		{"toggle", "space", browsing, "fold, select or tick", do((*model).toggle), "select", inSidebar},
		{"zoom", "z", browsing, "zoom the pane", do(func(m *model) { m.zoomed = !m.zoomed }), "", nil},
		{"overview", "i", browsing, "release overview", do((*model).toggleOverview), "", nil},
		{"sort", "s", browsing, "sort: relevance, version", do((*model).toggleSort), "", nil},
		{"action", "1", browsing, "filter: action", showBucket(data.Action), "", nil},
		{"check", "2", browsing, "filter: check", showBucket(data.Check), "", nil},
		{"plan", "3", browsing, "filter: plan", showBucket(data.Plan), "", nil},
		{"other", "4", browsing, "filter: other", showBucket(data.Other), "other", inBriefing},
		{"bookmark", "b", browsing, "bookmark, or remove it", do((*model).toggleBookmark), "bookmark", nil},
		{"bookmark-all", "A", browsing, "bookmark a whole bucket", do((*model).bookmarkBucket), "mark bucket", inBriefing},
		{"comment", "c", browsing, "comment on a bookmark", do((*model).askComment), "comment", inBookmarks},
		{"done", "x", browsing, "tick a bookmark off", do((*model).toggleDone), "done", inBookmarks},
		{"undo", "U", browsing, "undo a removal or bucket", do((*model).undo), "undo", canUndo},
		{"export", "e", browsing, "export", do((*model).askExport), "export", nil},
		{"upgrade", "u", browsing, "brief an upgrade", do((*model).askUpgrade), "upgrade", atStart},
		{"bookmarks", "B", browsing, "show the bookmarks", do((*model).showBookmarks), "bookmarks", atStart},
		{"scan", "S", browsing, "briefing: scan config", do((*model).askScan), "scan", inBriefing},
		{"next-section", "]", browsing, "briefing: next part", do(func(m *model) { m.page().jumpSection(1) }), "", nil},
		{"previous-section", "[", browsing, "briefing: previous part", do(func(m *model) { m.page().jumpSection(-1) }), "", nil},
		{"copy", "y", browsing, "copy the note", (*model).copyNote, "copy", nil},
		{"open", "o", browsing, "open the PR", (*model).openLink, "open", nil},
		{"trace", "t", browsing, "trace a name in the note", do((*model).askTrace), "trace", nil},
		{"project", "p", browsing, "switch project", do((*model).askProject), "", nil},
		{"sync", "r", browsing, "sync now", (*model).syncNow, "", nil},
		{"mouse", "m", browsing, "mouse, or text selection", do((*model).toggleMouse), "", nil},
		{"help", "?", browsing, "list the keys", do(func(m *model) { m.help = &helpView{} }), "help", nil},
		{"quit", "q", browsing, "quit", quit, "quit", nil},

		{"accept", "enter", typing, "go to the best result", do((*model).acceptSearch), "to the list", nil},
		{"leave", "esc", typing, "leave the search box", do((*model).acceptSearch), "back", nil},
		{"complete", "tab", typing, "complete a filter", do((*model).complete), "complete", nil},
		{"clear", "ctrl+u", typing, "clear the query", do((*model).clearSearch), "clear", nil},
		{"result-down", "down ctrl+j", typing, "next result", moveBy(1), "", nil},
		{"result-up", "up ctrl+k", typing, "previous result", do((*model).upOrRecall), "", nil},
		{"older-query", "ctrl+p", typing, "recall an earlier query", do(func(m *model) { m.recall(1) }), "history", nil},
		{"newer-query", "ctrl+n", typing, "recall a later query", do(func(m *model) { m.recall(-1) }), "", nil},

		{"suspend", "ctrl+z", always, "suspend", suspend, "", nil},
		{"force-quit", "ctrl+c", always, "quit from anywhere", quit, "", nil},
	}
}

// isFixed reports whether an action keeps its usual keys beside any others.
func isFixed(action string) bool {
	return slices.Contains([]string{"search", "accept", "bookmark", "back", "leave", "help", "quit", "force-quit"}, action)
}

func (t keyTable) find(key string, in mode) *binding {
	for i := range t {
		if t[i].mode == in && slices.Contains(strings.Fields(t[i].keys), key) {
			return &t[i]
		}
	}
	return nil
}

func (t keyTable) named(action string) *binding {
	if at := slices.IndexFunc(t, func(b binding) bool { return b.action == action }); at >= 0 {
		return &t[at]
	}
	return nil
}

// keyOf returns the first key of an action, for messages that mention it.
func (t keyTable) keyOf(action string) string {
	first, _, _ := strings.Cut(t.named(action).keys, " ")
	return first
}

// newKeyTable applies the config's keys to the defaults.
func newKeyTable(config store.Config) (keyTable, error) {
	table := defaultKeys()
	for _, setting := range config.Keys {
		b := table.named(setting.Action)
		if b == nil {
			var actions []string
			for _, known := range table {
				actions = append(actions, known.action)
			}
			return nil, config.Mistake(setting.Line, "%v", &search.UnknownError{What: "action", Value: setting.Action, Nearest: search.Nearest(setting.Action, actions)})
		}
		keys := slices.Clone(setting.Keys)
		for i, key := range keys {
			if keys[i] = spellKey(key); keys[i] == "" || b.mode != browsing && utf8.RuneCountInString(key) == 1 {
				return nil, config.Mistake(setting.Line, "%q cannot be a key for %s; write keys like x, f2, ctrl+x or pgdown, and leave plain letters for typing", key, b.action)
			}
		}
		if isFixed(b.action) {
			keys = data.Union(strings.Fields(b.keys), keys)
		}
		b.keys = strings.Join(keys, " ")
	}
	for _, setting := range config.Keys {
		b := table.named(setting.Action)
		for _, other := range table {
			for key := range strings.FieldsSeq(b.keys) {
				if other.action != b.action && (other.mode == b.mode || max(other.mode, b.mode) == always) && slices.Contains(strings.Fields(other.keys), key) {
					return nil, config.Mistake(setting.Line, "%s is already the key for %s; choose another, or move that one too", key, other.action)
				}
			}
		}
	}
	return table, nil
}

// spellKey returns a key as Bubble Tea names it, or "" if there is no such key.
func spellKey(key string) string {
	if utf8.RuneCountInString(key) == 1 {
		return strings.Replace(key, " ", "space", 1)
	}
	key = strings.ToLower(key)
	base := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(key, "ctrl+"), "alt+"), "shift+")
	const names = "enter esc tab space backspace delete insert up down left right home end pgup pgdown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"
	if utf8.RuneCountInString(base) != 1 && !slices.Contains(strings.Fields(names), base) {
		return ""
	}
	if letter, shifted := strings.CutPrefix(key, "shift+"); shifted && letter == base && len(base) == 1 {
		return strings.ToUpper(base)
	}
	return key
}

// CheckKeys returns the first mistake in the config's keys.
func CheckKeys(config store.Config) error {
	_, err := newKeyTable(config)
	return err
}
