package ui

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/pkg/browser"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/report"
)

func (m *model) copyNote() tea.Cmd {
	change := m.page().selected()
	if change == nil {
		return nil
	}
	text := markup.Plain(change.Main().Text)
	if change.Main().Source == data.Digest {
		text += "\n" + data.DigestNotice
	}
	m.say("Copied " + change.Label() + ".")
	return toClipboard(strings.TrimSpace(text + "\n" + change.URL()))
}

// toClipboard asks the terminal to copy, which works over SSH. Not every
// terminal will, and none says so, so the local means are tried as well.
func toClipboard(text string) tea.Cmd {
	return tea.Batch(tea.SetClipboard(text), func() tea.Msg {
		if os.Getenv("TMUX") != "" { // by default, tmux passes on only its own copies
			load := exec.Command("tmux", "load-buffer", "-w", "-")
			load.Stdin = strings.NewReader(text)
			_ = load.Run()
		}
		if os.Getenv("SSH_CONNECTION") == "" {
			_ = clipboard.WriteAll(text)
		}
		return nil
	})
}

func (m *model) openLink() tea.Cmd {
	change := m.page().selected()
	if change == nil {
		return nil
	}
	if !markup.IsWebURL(change.URL()) {
		m.say("This note has no page to open.")
		return nil
	}
	m.say("Opening " + change.URL())
	return open(change.URL())
}

// open starts a browser on a web address, never through a shell.
func open(url string) tea.Cmd {
	if !markup.IsWebURL(url) {
		return nil
	}
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	return inBackground(func() followUp {
		if browser.OpenURL(url) == nil {
			return nil
		}
		return func(m *model) tea.Cmd {
			m.say("No browser here, so the link was copied: " + url)
			return toClipboard(url)
		}
	})
}

// linkAt returns the address of the hyperlink at a column of a drawn line.
func linkAt(text string, column int) string {
	cells := uv.NewScreenBuffer(ansi.StringWidth(text), 1)
	uv.NewStyledString(text).Draw(cells, cells.Bounds())
	if cell := cells.CellAt(column, 0); cell != nil {
		return cell.Link.URL
	}
	return ""
}

// export is something that can be saved.
type export struct {
	title, fileName string
	document        func(*model) *report.Document
}

func (m *model) exports() []export {
	p := m.page()
	bookmarks := export{report.Count(len(m.marks.list), "bookmark"), "kreltui-bookmarks", func(m *model) *report.Document {
		return report.Bookmarks(m.marks.list)
	}}
	results := export{report.Count(len(p.result.Docs), "result"), "kreltui-results", (*model).resultsDocument}
	if p.briefing != nil && p.query == "" {
		results.title, results.fileName = "The briefing", "upgrade-"+p.from.Bare()+"-to-"+p.to.Bare()
	}
	switch {
	case len(m.marks.list) == 0:
		return []export{results}
	case p.kind == bookmarksPage && p.query == "":
		return []export{bookmarks}
	case p.kind == browsePage:
		return []export{bookmarks, results}
	}
	return []export{results, bookmarks}
}

func (m *model) resultsDocument() *report.Document {
	p := m.page()
	if p.briefing != nil && p.query == "" {
		return report.Briefing(p.briefing, true, time.Now())
	}
	var entries []report.Entry
	for i := range p.length() {
		if entry, ok := p.entryAt(i); ok {
			entries = append(entries, entry.Marked(m.marks.byID[entry.Change.ID]))
		}
	}
	doc := report.Changes(entries)
	if doc.Warnings = p.gaps; p.briefing != nil {
		doc.Warnings = p.briefing.Gaps
	}
	return doc
}

func (m *model) askExport() {
	var choices []choice
	exports := m.exports()
	for _, e := range exports {
		for _, format := range report.Formats {
			choices = append(choices, choice{e.title + " as " + format.Title, "." + format.Name})
		}
	}
	m.dialog = newPicker("Export", choices, func(m *model, picked string) tea.Cmd {
		at := slices.IndexFunc(choices, func(c choice) bool { return c.value == picked })
		e, format := exports[at/len(report.Formats)], report.Formats[at%len(report.Formats)]
		m.dialog = newPrompt("Save as", e.fileName+"."+format.Name, func(m *model, path string) tea.Cmd {
			if path != "" {
				m.save(e, format, expandHome(path), false)
			}
			return nil
		})
		return nil
	})
}

func (m *model) save(e export, format report.Format, path string, overwrite bool) {
	switch err := format.WriteFile(path, e.document(m), overwrite); {
	case errors.Is(err, fs.ErrExist) && !overwrite:
		m.dialog = newQuestion(path+" exists. Overwrite it?", func(m *model) { m.save(e, format, path, true) })
	case !m.fail(err):
		m.say("Saved " + path + ".")
	}
}
