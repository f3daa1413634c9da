package ui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"

	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search"
)

// searchBox is where the query is typed.
type searchBox struct {
	input    textinput.Model
	offers   []string // whole queries that finish the filter being typed
	cycling  bool     // tab is stepping through the offers
	history  []string // oldest first
	recalled int      // how far back in it; 0 is the draft
	draft    string
}

// newInput returns a text field whose cursor does not blink, since an idle
// explorer should do nothing at all.
func newInput() textinput.Model {
	input := textinput.New()
	input.Prompt, input.CharLimit = "", search.MaxQuery/4
	input.KeyMap.Paste.SetEnabled(false)
	input.SetStyles(textinput.Styles{Cursor: textinput.CursorStyle{Color: lipgloss.NoColor{}}})
	input.Focus()
	return input
}

// drawInput draws a text field in a width.
func drawInput(l *line, input *textinput.Model) *line {
	if width := max(l.room-1, 1); width != input.Width() {
		input.SetWidth(width)
		input.SetCursor(input.Position()) // which scrolls it into view
	}
	return l.styled(strings.TrimRight(input.View(), " "))
}

func newSearchBox() searchBox {
	box := searchBox{input: newInput()}
	box.input.CharLimit = search.MaxQuery
	return box
}

// show puts a query in the box, unless it is there already.
func (b *searchBox) show(text string) {
	if b.input.Value() != text {
		b.input.SetValue(text)
		b.input.CursorEnd()
	}
}

// offered returns the last word of each offer.
func (b *searchBox) offered() []string {
	words := make([]string, len(b.offers))
	for i, offer := range b.offers {
		words[i] = offer[strings.LastIndexAny(strings.TrimSuffix(offer, ":"), " :,")+1:]
	}
	return words
}

func (b *searchBox) draw(t *theme, width int, focused bool) string {
	l, text := t.line(width-1).add(" / ", t.title), b.input.Value()
	switch {
	case focused:
		drawInput(l, &b.input)
		if text == "" {
			l.add("words, a PR, or v: kind: sig: is:", t.faint)
		} else if len(b.offers) > 0 && !b.cycling {
			l.add("tab: "+b.offered()[0], t.faint)
		}
	case text == "":
		l.add("Search", t.faint)
	default:
		l.add(markup.Line(text), t.bold)
	}
	return l.String() + " "
}

func (m *model) startSearch() {
	m.setFocus(searchPane)
	m.box.offers, m.box.recalled = nil, 0
	// What the panes put in the query is finished, so typing starts a new word.
	if text := m.page().query; strings.Contains(text[strings.LastIndex(text, " ")+1:], ":") {
		m.box.show(text + " ")
	}
	m.box.input.CursorEnd()
}

// edit passes a key or pasted text to the box, and searches if that changed it.
func (m *model) edit(msg tea.Msg) {
	before := m.box.input.Value()
	m.box.input, _ = m.box.input.Update(msg)
	if text := m.box.input.Value(); text != before {
		m.setQuery(markup.Clean(text))
		m.box.offers, m.box.cycling, m.box.recalled = search.Complete(m.page().ix, m.project(), m.page().query), false, 0
	}
}

func (m *model) clearSearch() {
	m.box.offers, m.box.recalled = nil, 0
	m.setQuery("")
}

func (m *model) acceptSearch() {
	const mostRemembered = 100
	m.setFocus(listPane)
	if text := strings.TrimSpace(m.page().query); text != "" {
		history := append(slices.DeleteFunc(m.box.history, func(earlier string) bool { return earlier == text }), text)
		m.box.history = history[max(len(history)-mostRemembered, 0):]
	}
}

// complete takes the first offer, and on further presses the next ones.
func (m *model) complete() {
	b := &m.box
	if len(b.offers) == 0 {
		m.acceptSearch()
		return
	}
	if b.cycling {
		b.offers = append(b.offers[1:], b.offers[0])
	}
	m.setQuery(b.offers[0])
	if b.cycling = len(b.offers) > 1; !b.cycling {
		b.offers = search.Complete(m.page().ix, m.project(), b.offers[0])
	}
}

// recall steps through earlier queries: 1 is older and -1 newer.
func (m *model) recall(direction int) {
	b := &m.box
	if b.recalled == 0 {
		b.draft = m.page().query
	}
	b.recalled, b.offers = max(min(b.recalled+direction, len(b.history)), 0), nil
	if b.recalled == 0 {
		m.setQuery(b.draft)
	} else {
		m.setQuery(markup.Line(b.history[len(b.history)-b.recalled]))
	}
}

// upOrRecall makes the up arrow recall in an empty box, as it does in a shell.
func (m *model) upOrRecall() {
	if m.page().at == 0 && (m.page().query == "" || m.box.recalled > 0) {
		m.recall(1)
	} else {
		m.move(-1)
	}
}
