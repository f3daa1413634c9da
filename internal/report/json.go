package report

import (
	"bufio"
	"encoding/json"
	"time"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/upgrade/scan"
	"github.com/kreltui/kreltui/internal/upgrade/triage"
)

func writeJSON(out *bufio.Writer, doc *Document, style Style) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	if style.Width > 0 {
		encoder.SetIndent("", "  ")
	}
	return encoder.Encode(doc.JSON())
}

// changeJSON is a change, or one note of it, as scripts see it.
type changeJSON struct {
	ID       string         `json:"id"`
	Project  string         `json:"project"`
	Releases []data.Version `json:"releases"`
	Text     string         `json:"text"`
	PRs      []int          `json:"prs"`
	Repo     string         `json:"repo,omitempty"`
	URL      string         `json:"url,omitempty"`
	Authors  []string       `json:"authors"`
	Kinds    []string       `json:"kinds"`
	SIGs     []string       `json:"sigs"`
	Areas    []string       `json:"areas"`
	Links    []data.Link    `json:"links"`
	Context  string         `json:"context,omitempty"`
	Source   data.Source    `json:"source"`
	File     string         `json:"file,omitempty"`
	Notice   string         `json:"notice,omitempty"`

	Bucket          data.Bucket       `json:"bucket"`
	Class           string            `json:"class,omitempty"`
	Tags            []string          `json:"tags"`
	Reason          string            `json:"reason,omitempty"`
	Phrase          string            `json:"phrase,omitempty"`
	AppliesIf       string            `json:"appliesIf"`
	Identifiers     []data.Identifier `json:"identifiers"`
	ChangesDefault  bool              `json:"changesDefault,omitempty"`
	DeprecatedSince string            `json:"deprecatedSince,omitempty"`
	RemovalPlanned  string            `json:"removalPlanned,omitempty"`
	Reverts         []int             `json:"reverts,omitempty"`
	RevertedBy      []int             `json:"revertedBy,omitempty"`

	Comment *string `json:"comment,omitempty"`
	Done    *bool   `json:"done,omitempty"`

	// These belong to a briefing, a timeline or show.
	Release   data.Version `json:"release,omitzero"`
	Cancelled bool         `json:"cancelled,omitempty"`
	Folded    []changeJSON `json:"folded,omitempty"`
	Matches   []scan.Match `json:"matches,omitzero"`
	Stages    []string     `json:"stages,omitzero"`
	Others    []string     `json:"others,omitempty"`
}

// orEmpty makes a list that has nothing encode as [] rather than null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func dateJSON(t time.Time) *string {
	if t.IsZero() {
		return nil
	}
	return new(Date(t))
}

func entryJSON(e Entry) changeJSON {
	c, note := e.Change, e.Change.Merged()
	if e.Note != nil {
		note = *e.Note
	}
	pr := func(ref data.Ref) int { return ref.PR }
	j := changeJSON{
		ID: c.ID, Project: c.Project, Releases: c.Releases(), Text: note.Text, PRs: orEmpty(note.PRs), Repo: note.Repo,
		URL: e.url(), Authors: orEmpty(note.Authors), Kinds: orEmpty(note.Kinds), SIGs: orEmpty(note.SIGs),
		Areas: orEmpty(note.Areas), Links: orEmpty(note.Links), Context: note.Context, Source: note.Source, File: note.File,
		Bucket: c.Bucket, Class: c.Class, Tags: orEmpty(c.Tags), Reason: c.Reason, Phrase: c.Phrase,
		AppliesIf: triage.AppliesIf(&c.Triage), Identifiers: orEmpty(c.Identifiers), ChangesDefault: c.ChangesDefault,
		DeprecatedSince: c.DeprecatedSince, RemovalPlanned: c.RemovalPlanned,
		Reverts: each(c.Reverts, pr), RevertedBy: each(c.RevertedBy, pr), Stages: e.Stages,
	}
	if e.isDigest() {
		j.Notice = data.DigestNotice
	}
	if e.Bookmarked {
		j.Comment, j.Done = new(markup.Clean(e.Comment)), new(e.Done)
	}
	return j
}
