package report

import (
	"cmp"
	"slices"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/upgrade"
	"github.com/kreltui/kreltui/internal/upgrade/scan"
)

type advisoryJSON struct {
	CVE      string         `json:"cve"`
	Title    string         `json:"title"`
	Severity string         `json:"severity"`
	FixedIn  []data.Version `json:"fixedIn"`
	changeJSON
}

func briefingJSON(b *upgrade.Briefing) any {
	items := func(list []upgrade.Item) []changeJSON {
		changes := b.Index().Changes(each(list, func(item upgrade.Item) uint32 { return item.Doc }))
		encoded := make([]changeJSON, len(list))
		for i, item := range list {
			j := &encoded[i]
			*j = entryJSON(Entry{Change: changes[i]})
			j.Release, j.Cancelled = item.Release, item.Cancelled
			j.Folded = each(b.Index().Changes(item.Folded), func(c *data.Change) changeJSON { return entryJSON(Entry{Change: c}) })
			if b.Scan != nil {
				j.Matches = each(item.Matches, func(m scan.Match) scan.Match {
					m.File = markup.Line(m.File)
					return m
				})
			}
		}
		return encoded
	}
	advisories := func(list []upgrade.Advisory) []advisoryJSON {
		return each(list, func(a upgrade.Advisory) advisoryJSON {
			return advisoryJSON{a.CVE, a.Title, a.Severity, a.FixedIn, items([]upgrade.Item{a.Item})[0]}
		})
	}
	var changes []upgrade.Item
	for _, section := range b.Sections() {
		if section.Part.HoldsChanges() {
			changes = append(changes, each(section.Items, func(item *upgrade.Item) upgrade.Item { return *item })...)
		}
	}
	result := cmp.Or(b.Scan, &scan.Result{})
	caveats := slices.Clone(b.Caveats)
	dependencies, unlisted := b.Dependencies()
	if len(unlisted) > 0 {
		caveats = append(caveats, unlistedModules(unlisted))
	}
	object := struct {
		Project      string                    `json:"project"`
		From         data.Version              `json:"from"`
		To           data.Version              `json:"to"`
		Recommended  data.Version              `json:"recommended"`
		NewestPatch  data.Version              `json:"newestPatch,omitzero"`
		EndOfLife    map[string]*string        `json:"endOfLife"`
		Gaps         []string                  `json:"gaps"`
		Caveats      []string                  `json:"caveats"`
		Lost         []changeJSON              `json:"lost"`
		Advisories   map[string][]advisoryJSON `json:"advisories"`
		KnownIssues  []changeJSON              `json:"knownIssues"`
		Findings     []scan.Finding            `json:"findings"`
		Skipped      []scan.Skipped            `json:"skipped"`
		Dependencies []data.Dependency         `json:"dependencies"`
	}{
		b.Project, b.From, b.To, b.Recommended, b.NewestPatch,
		map[string]*string{"from": dateJSON(b.FromEndOfLife), "to": dateJSON(b.ToEndOfLife)},
		each(b.Gaps, markup.Line), orEmpty(caveats), items(b.Lost),
		map[string][]advisoryJSON{"fixed": advisories(b.Fixed), "open": advisories(b.Open)}, items(b.KnownIssues),
		each(result.Findings, func(f scan.Finding) scan.Finding {
			f.File, f.Name = markup.Line(f.File), markup.Line(f.Name)
			return f
		}),
		each(result.Skipped, func(s scan.Skipped) scan.Skipped {
			s.File, s.Reason = markup.Line(s.File), markup.Line(s.Reason)
			return s
		}),
		orEmpty(dependencies),
	}
	// Once output has begun, it is too late to rebuild a damaged index and retry.
	var docs []uint32
	for _, item := range changes {
		docs = append(append(docs, item.Doc), item.Folded...)
	}
	b.Index().VerifyChanges(docs)
	return withChanges{object, func(yield func([]changeJSON) bool) {
		const batchSize = 128
		for batch := range slices.Chunk(changes, batchSize) {
			if !yield(items(batch)) {
				return
			}
		}
	}}
}
