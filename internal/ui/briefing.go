package ui

import (
	"fmt"
	"slices"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/upgrade"
)

// briefingRow is a row of a briefing's list: a change, or else a heading.
type briefingRow struct {
	item    *upgrade.Item
	section *upgrade.Section // nil for the headings below
	heading string
}

const (
	summaryHeading = "Summary"
	apisHeading    = "Removed or deprecated APIs that you use"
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
		if scan := p.briefing.Scan; scan != nil && len(scan.Findings) > 0 {
			p.rows = append(p.rows, briefingRow{heading: apisHeading})
		}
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

// selectedHeading returns the heading under the cursor, if it is on one.
func (p *page) selectedHeading() string {
	if p.at < len(p.rows) {
		return p.rows[p.at].heading
	}
	return ""
}

// selectHeading moves to a heading or, if that is gone, to the summary.
func (p *page) selectHeading(heading string) {
	if heading != "" {
		p.at = max(slices.IndexFunc(p.rows, func(r briefingRow) bool { return r.heading == heading }), 0)
	}
}

// placeInGroup counts the selection among the changes under its heading, or
// among all of them where there are no headings. On a heading, place is 0.
func (p *page) placeInGroup() (place, length int) {
	first, end := p.at+1, p.at+1
	for first > 0 && p.rows[first-1].item != nil {
		first--
	}
	for end < len(p.rows) && p.rows[end].item != nil {
		end++
	}
	return p.at + 1 - first, end - first
}
