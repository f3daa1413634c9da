package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/upgrade"
	"github.com/kreltui/kreltui/internal/upgrade/cluster"
)

// briefingRow is a row of a briefing's list: a change, or else a heading.
type briefingRow struct {
	item    *upgrade.Item
	section *upgrade.Section // nil for the summary and the modules
	heading string
}

const (
	summaryHeading = "Summary"
	modulesHeading = "Dependencies"
)

// listBriefing limits the page to the briefing's changes.
func (p *page) listBriefing() {
	p.sections, p.within = p.briefing.Sections(), make([]uint32, 0, len(p.briefing.Changes)+1)
	listed := p.ix.NewSet()
	for _, section := range p.sections {
		for _, item := range section.Items {
			if !listed.Test(uint(item.Doc)) {
				listed.Set(uint(item.Doc))
				p.within = append(p.within, item.Doc)
			}
		}
	}
}

// arrangeRows puts a briefing's results under headings for their section and
// hop or, when they are ranked, in the order of their rank.
func (p *page) arrangeRows() {
	if p.briefing == nil {
		return
	}
	place := make([]int32, p.ix.Len())
	for i, doc := range p.result.Docs {
		place[doc] = int32(i + 1)
	}
	if p.result.Ranked {
		p.rows = make([]briefingRow, len(p.result.Docs))
	} else {
		p.rows = append(make([]briefingRow, 0, len(p.result.Docs)+256), briefingRow{heading: summaryHeading})
	}
	for s := range p.sections {
		section := &p.sections[s]
		byHop := p.briefing.GroupsByHop(section.Part)
		start, minor := -1, data.Version{}
		closeGroup := func() {
			if start >= 0 {
				p.rows[start].heading += fmt.Sprintf(" (%d)", len(p.rows)-start-1)
			}
		}
		for _, item := range section.Items {
			switch at := place[item.Doc] - 1; {
			case at < 0:
			case p.result.Ranked:
				if p.rows[at].item == nil {
					p.rows[at] = briefingRow{item: item, section: section}
				}
			default:
				if start < 0 || byHop && item.Release.Branch() != minor {
					closeGroup()
					start, minor = len(p.rows), item.Release.Branch()
					if p.rows = append(p.rows, briefingRow{section: section, heading: section.Title}); byHop {
						p.rows[start].heading += ", " + report.Hop(p.briefing, item)
					}
				}
				p.rows = append(p.rows, briefingRow{item: item, section: section})
			}
		}
		closeGroup()
	}
	if p.query == "" {
		p.rows = append(p.rows, briefingRow{heading: modulesHeading})
	} else if len(p.result.Docs) == 0 {
		p.rows = p.rows[:0]
	}
}

// jumpSection moves to the next or the previous heading.
func (p *page) jumpSection(direction int) {
	for i := p.at + direction; i >= 0 && i < len(p.rows); i += direction {
		if p.rows[i].item == nil {
			p.at, p.top = i, i
			return
		}
	}
}

// versionChoices lists the final releases that keep accepts, newest first.
func (m *model) versionChoices(history *upgrade.History, keep func(data.Version) bool) []choice {
	var choices []choice
	for _, v := range history.Versions {
		if v.Pre != "" || !keep(v) {
			continue
		}
		release, cached := m.lib.Index.Release(history.Project, v)
		var remarks []string
		if v == m.running[history.Project] {
			remarks = append(remarks, "you run this")
		}
		if !cached {
			remarks, release.Date = append(remarks, "not cached"), history.Calendar.Date(v)
		} else if release.Source == data.Digest {
			remarks = append(remarks, "digest only")
		}
		choices = append(choices, choice{v.Bare(), strings.TrimSpace(strings.Join(remarks, ", ") + "  " + report.Date(release.Date))})
	}
	return choices
}

const fromCluster = "cluster"

func (m *model) askUpgrade() {
	history := m.lib.History(m.project())
	choices := m.versionChoices(history, func(data.Version) bool { return true })
	running, runs := m.running[history.Project]
	if runs && !slices.Contains(history.Versions, running) {
		choices = append(choices, choice{running.Bare(), "you run this"})
	}
	if history.Project == data.Kubernetes {
		choices = append(choices, choice{fromCluster, "ask kubectl"})
	}
	m.dialog = newPicker("Upgrade from", choices, func(m *model, from string) tea.Cmd {
		if from != fromCluster {
			m.askTarget(from)
			return nil
		}
		m.say("Asking kubectl for the cluster's version.")
		ctx := m.ctx
		return inBackground(func() followUp {
			version, err := cluster.Version(ctx, "")
			return do(func(m *model) {
				if !m.fail(err) {
					m.askTarget(version.String())
				}
			})
		})
	}).acceptingText()
	// Without a stack, the likeliest start is the minor before the latest.
	if !runs {
		latest := history.Latest()
		running = data.Version{Major: latest.Major, Minor: latest.Minor - 1}
	}
	m.dialog.preselect(running.Bare())
}

func (m *model) askTarget(typed string) {
	history := m.lib.History(m.project())
	from, err := history.Resolve(typed, false)
	if m.fail(err) {
		return
	}
	choices := m.versionChoices(history, func(v data.Version) bool { return v.Compare(from) > 0 })
	m.dialog = newPicker("Upgrade from "+from.String()+" to", choices, func(m *model, to string) tea.Cmd {
		briefing, err := m.lib.History(history.Project).Brief(from.String(), to)
		if !m.fail(err) {
			p := &page{
				kind: briefingPage, project: history.Project, from: briefing.From, to: briefing.To,
				ix: m.lib.Index, briefing: briefing, changes: map[uint32]*data.Change{},
			}
			p.listBriefing()
			m.push(p)
		}
		return nil
	}).acceptingText()
	m.dialog.preselect(history.NewestPatch(data.Version{Major: from.Major, Minor: from.Minor + 1}).Bare())
}

func (m *model) askScan() {
	p := m.page()
	if p.briefing == nil {
		m.say("A scan belongs to a briefing; press " + m.keys.keyOf("upgrade") + " first.")
		return
	}
	separator := string(filepath.ListSeparator)
	title := "Scan files or folders, separated by " + separator
	m.dialog = newPrompt(title, strings.Join(p.scanPaths, separator), func(m *model, typed string) tea.Cmd {
		var paths []string
		for _, path := range filepath.SplitList(typed) {
			// Standard input is the keyboard here.
			if path = expandHome(strings.TrimSpace(path)); path != "" && path != "-" {
				paths = append(paths, path)
			}
		}
		if len(paths) == 0 {
			return nil
		}
		m.say("Scanning " + typed)
		return m.scan(p, paths)
	})
}

func (m *model) scan(p *page, paths []string) tea.Cmd {
	briefing, scanner, ctx := p.briefing, p.briefing.Scanner(), m.ctx
	return inBackground(func() followUp {
		result, err := scanner.Run(ctx, paths, strings.NewReader(""))
		return func(m *model) tea.Cmd {
			if m.fail(err) || !slices.Contains(m.pages, p) {
				return nil
			}
			if p.scanPaths = paths; p.ix == nil || p.briefing != briefing { // a sync came in between
				m.load(p)
				return m.scan(p, paths)
			}
			briefing.Apply(scanner, result)
			p.listBriefing()
			m.show()
			m.say("Scanned " + report.Count(result.Files, "file") + ".")
			return nil
		}
	})
}

// expandHome does for a typed path what a shell would do with its "~".
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return home + path[1:]
	}
	return path
}
