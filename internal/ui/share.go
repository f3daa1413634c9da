package ui

import (
	"io"
	"os"
	"os/exec"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/pkg/browser"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
)

func (m *model) copyNote() tea.Cmd {
	change := m.selectedTo("copy it")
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

// openLink opens the page of what the note pane shows.
func (m *model) openLink() tea.Cmd {
	url := ""
	if release, ok := m.overviewed(); ok && !release.Version.IsZero() {
		project, _ := data.ProjectNamed(release.Project)
		url = project.ReleaseURL(release.Version)
	} else if change := m.page().selected(); change != nil && !ok {
		url = change.URL()
	}
	if !markup.IsWebURL(url) {
		m.say("This has no page to open.")
		return nil
	}
	m.say("Opening " + url)
	return open(url)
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
