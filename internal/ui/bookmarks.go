package ui

import (
	tea "charm.land/bubbletea/v2"
	"github.com/bits-and-blooms/bitset"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/search/index"
)

// marks is the bookmarks as last read or written.
type marks struct {
	list    library.Bookmarks
	byID    map[string]*library.Bookmark
	docs    map[*index.Index]*bitset.BitSet
	removed [][]store.Bookmark // what undo brings back, the latest last
}

// docsIn returns the bookmarked docs of a page's index.
func (k *marks) docsIn(ix *index.Index) *bitset.BitSet {
	if k.docs[ix] == nil {
		k.docs[ix] = ix.NewSet()
		for id := range k.byID {
			for _, doc := range ix.Docs(index.IDKey(id)) {
				k.docs[ix].Set(uint(doc))
			}
		}
	}
	return k.docs[ix]
}

// setBookmarks takes in the result of reading or changing the bookmarks.
func (m *model) setBookmarks(list library.Bookmarks, err error) bool {
	if m.fail(err) {
		list = m.marks.list
	}
	m.marks.list, m.marks.byID = list, make(map[string]*library.Bookmark, len(list))
	m.marks.docs = map[*index.Index]*bitset.BitSet{m.lib.Index: list.Docs(m.lib.Index)}
	for i := range list {
		m.marks.byID[list[i].Change.ID] = &list[i]
	}
	for _, p := range m.pages {
		if p.kind == bookmarksPage {
			p.ix = nil
		}
	}
	return err == nil
}

// changed shows the bookmarks after a change to them, and reports whether it
// was saved.
func (m *model) changed(list library.Bookmarks, err error) bool {
	saved := m.setBookmarks(list, err)
	m.show()
	return saved
}

func (m *model) showBookmarks() {
	if m.page().kind == bookmarksPage {
		m.page().query = ""
		m.setFocus(listPane)
		m.back()
		return
	}
	m.setBookmarks(m.lib.Bookmarks()) // a command may have added some
	m.push(&page{kind: bookmarksPage, project: m.project()})
}

func (m *model) toggleBookmark() {
	change := m.page().selected()
	switch {
	case change == nil:
		m.say("Select a change to bookmark it; " + m.keys.keyOf("bookmark-all") + " bookmarks a whole bucket.")
	case m.marks.byID[change.ID] == nil:
		if m.changed(m.lib.Mark([]*data.Change{change}, nil)) {
			m.say("Bookmarked " + change.Label() + "; " + m.keys.keyOf("comment") + " adds a comment.")
		}
	default:
		list, removed, err := m.lib.Unmark(func(b library.Bookmark) bool { return b.Change.ID == change.ID })
		if m.changed(list, err) {
			m.marks.removed = append(m.marks.removed, removed)
			m.say("Removed the bookmark on " + change.Label() + "; " + m.keys.keyOf("undo") + " brings it back.")
		}
	}
}

func (m *model) undoRemoval() {
	last := len(m.marks.removed) - 1
	if last < 0 {
		m.say("There is no removal to undo.")
	} else if m.changed(m.lib.Restore(m.marks.removed[last])) {
		m.marks.removed = m.marks.removed[:last]
		m.say("The bookmark is back.")
	}
}

// bookmarkBucket marks the listed changes that share the selection's section of
// a briefing or, elsewhere, its bucket.
func (m *model) bookmarkBucket() {
	p := m.page()
	_, current, _ := p.rowAt(p.at)
	selected := p.selected()
	if selected == nil && current.section == nil {
		m.say("Select a change or a heading first.")
		return
	}
	var docs []uint32
	for i := range p.length() {
		doc, row, ok := p.rowAt(i)
		if ok && row.section == current.section && (p.briefing != nil || p.ix.Set("is:"+selected.Bucket.String()).Test(uint(doc))) {
			docs = append(docs, doc)
		}
	}
	const mostUnasked, most = 200, 5000
	if len(docs) > most {
		m.say("That would be " + report.Count(len(docs), "bookmark") + "; narrow the list first.")
		return
	}
	changes := p.ix.Changes(docs)
	mark := func(m *model) {
		if m.changed(m.lib.Mark(changes, nil)) {
			m.say("Bookmarked " + report.Count(len(changes), "change") + ".")
		}
	}
	if len(changes) > mostUnasked {
		m.dialog = newQuestion("Bookmark "+report.Count(len(changes), "change")+"?", mark)
	} else {
		mark(m)
	}
}

func (m *model) toggleDone() {
	if change := m.page().selected(); change != nil {
		m.changed(m.lib.Mark([]*data.Change{change}, func(b *store.Bookmark) { b.Done = !b.Done }))
	}
}

func (m *model) askComment() {
	change := m.page().selected()
	if change == nil {
		return
	}
	shown := ""
	if list, err := m.lib.Bookmarks(); err == nil && list.Find(change.ID) != nil {
		shown = markup.Line(list.Find(change.ID).Comment)
	}
	var ask func(text string)
	ask = func(text string) {
		m.dialog = newPrompt("Comment on "+change.Label(), text, func(m *model, comment string) tea.Cmd {
			saved := m.changed(m.lib.Mark([]*data.Change{change}, func(b *store.Bookmark) {
				if comment != shown { // else its line breaks would be lost
					b.Comment = comment
				}
			}))
			if !saved {
				ask(comment) // so that what was typed is not lost
			}
			return nil
		})
	}
	ask(shown)
}
