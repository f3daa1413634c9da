package library

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/group"
	"github.com/kreltui/kreltui/internal/data/parse"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search"
	"github.com/kreltui/kreltui/internal/search/index"
	"github.com/kreltui/kreltui/internal/upgrade"
)

// Bookmark is a stored bookmark with the change that it marks today.
type Bookmark struct {
	store.Bookmark
	// Change is from the index, or made from the bookmark's own copy if the
	// index has nothing as good.
	Change  *data.Change
	Doc     uint32
	Indexed bool
}

// IsNamed reports whether ref is the bookmark's ID, or one of its PRs in a project.
func (b *Bookmark) IsNamed(project, ref string) bool {
	key, isPR := search.ReadPR(strings.ToLower(ref))
	if !isPR {
		return ref == b.Change.ID || ref == b.ID
	}
	known, _ := data.ProjectNamed(b.Project)
	return slices.ContainsFunc(data.Union(b.PRs, b.Change.Merged().PRs), func(pr int) bool {
		return key == index.PRKey("", pr) && b.Project == project || key == index.PRKey(cmp.Or(b.Repo, known.Repo), pr) && key[0] != '#'
	})
}

// Bookmarks is the user's bookmarks, oldest first.
type Bookmarks []Bookmark

// Find returns the bookmark on a change, or nil.
func (list Bookmarks) Find(changeID string) *Bookmark {
	if at := slices.IndexFunc(list, func(b Bookmark) bool { return b.Change.ID == changeID }); at >= 0 {
		return &list[at]
	}
	return nil
}

// Docs returns the bookmarked changes that the index has.
func (list Bookmarks) Docs(ix *index.Index) *bitset.BitSet {
	set := ix.NewSet()
	for _, b := range list {
		if b.Indexed {
			set.Set(uint(b.Doc))
		}
	}
	return set
}

// Bookmarks loads the bookmarks and finds their changes.
func (l *Library) Bookmarks() (Bookmarks, error) {
	stored, err := l.Home.Bookmarks().Load()
	return l.resolveAll(stored), err
}

func (l *Library) resolveAll(stored []store.Bookmark) Bookmarks {
	list := make(Bookmarks, 0, len(stored))
	byID := map[string]int{}
	for _, b := range stored {
		resolved := l.resolve(b)
		// Regrouping can bring two bookmarks onto one change.
		if at, ok := byID[resolved.Change.ID]; ok {
			list[at].absorb(b)
			continue
		}
		byID[resolved.Change.ID], list = len(list), append(list, resolved)
	}
	return list
}

func (b *Bookmark) absorb(other store.Bookmark) {
	if !strings.Contains(b.Comment, other.Comment) {
		b.Comment = strings.TrimPrefix(b.Comment+"\n"+other.Comment, "\n")
	}
	b.Done = b.Done || other.Done
}

// resolve finds a bookmark's change by its PR and, where that is not enough, by
// the likeness of its text.
func (l *Library) resolve(stored store.Bookmark) Bookmark {
	b := Bookmark{Bookmark: stored}
	best := 0.4
	docs := l.candidates(stored)
	for i, change := range l.Index.Changes(docs) {
		likeness := 0.0
		for _, text := range change.Wordings() {
			likeness = max(likeness, group.Similarity(text, stored.Text))
		}
		switch {
		case change.Main().Text == stored.Text && change.ID == stored.ID:
			likeness = 2
		case len(stored.PRs) > 0 && !stored.SharesPR && (len(docs) == 1 || stored.Source == data.Digest):
			likeness += 0.5
		}
		if likeness > best {
			best, b.Change, b.Doc, b.Indexed = likeness, change, docs[i], true
		}
	}
	// The copy of a real note is worth more than the digest's summary of it.
	if !b.Indexed || b.Change.Main().Source == data.Digest && stored.Source != data.Digest {
		own := ownCopy(stored)
		if b.Indexed {
			own.ID = b.Change.ID
		}
		b.Change = own
	}
	return b
}

func (l *Library) candidates(b store.Bookmark) []uint32 {
	project := l.Index.Set("project:" + b.Project)
	for _, pr := range b.PRs {
		docs := slices.DeleteFunc(l.Index.Docs(index.PRKey(b.Repo, pr)), func(doc uint32) bool { return !project.Test(uint(doc)) })
		if len(docs) > 0 {
			return docs
		}
	}
	if docs := l.Index.Docs(index.IDKey(b.ID)); len(docs) > 0 || len(b.PRs) > 0 || len(b.Releases) == 0 {
		return docs
	}
	release, ok := l.Index.Release(b.Project, b.Releases[0])
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Collect(l.Index.In(release)), func(doc uint32) bool { return len(l.Index.Change(doc).Main().PRs) > 0 })
}

// ownCopy makes a change of what a bookmark holds. The file may have been
// edited or passed around, so its text is cleaned like any other.
func ownCopy(b store.Bookmark) *data.Change {
	lines := func(list []string) []string {
		list = slices.Clone(list)
		for i := range list {
			list[i] = markup.Line(list[i])
		}
		return list
	}
	changes := []data.Change{{ID: markup.Line(b.ID), Project: markup.Line(b.Project)}}
	releases := b.Releases
	if len(releases) == 0 {
		releases = []data.Version{{}}
	}
	for _, release := range releases {
		changes[0].Notes = append(changes[0].Notes, data.Note{
			Release: release, Text: markup.Clean(b.Text), PRs: b.PRs, Repo: markup.Line(b.Repo), Authors: lines(b.Authors),
			Kinds: lines(b.Kinds), SIGs: lines(b.SIGs), Source: data.Source(markup.Line(string(b.Source))), Urgent: b.Bucket == data.Action,
		})
	}
	upgrade.Assess(changes)
	changes[0].Bucket = min(changes[0].Bucket, b.Bucket)
	return &changes[0]
}

// copyOf returns what is stored of a change.
func (l *Library) copyOf(change *data.Change) store.Bookmark {
	note := change.Merged()
	b := store.Bookmark{
		ID: change.ID, Project: change.Project, Text: note.Text, PRs: note.PRs, Repo: note.Repo, Authors: note.Authors,
		Kinds: note.Kinds, SIGs: note.SIGs, Releases: change.Releases(), Bucket: change.Bucket, Source: note.Source,
	}
	b.SharesPR = len(b.PRs) > 0 && len(l.candidates(b)) > 1
	return b
}

// EditBookmarks changes the bookmarks as they are on disk now, and returns the
// result. Each saved bookmark gets a fresh copy of its change.
func (l *Library) EditBookmarks(edit func(Bookmarks) (Bookmarks, error)) (list Bookmarks, err error) {
	err = l.Home.Bookmarks().Update(func(stored *[]store.Bookmark) error {
		if list, err = edit(l.resolveAll(*stored)); err != nil {
			return err
		}
		*stored = make([]store.Bookmark, len(list))
		for i, b := range list {
			if b.Indexed && (b.Change.Main().Source != data.Digest || b.Source == data.Digest) {
				fresh := l.copyOf(b.Change)
				// The anchor stays the note that the user marked, whatever joins it.
				fresh.PRs = data.Union(b.PRs[:min(len(b.PRs), 1)], fresh.PRs)
				fresh.Comment, fresh.Done, fresh.SharesPR = b.Comment, b.Done, fresh.SharesPR || b.SharesPR
				b.Bookmark = fresh
			}
			b.Comment = markup.Clean(b.Comment)
			(*stored)[i] = b.Bookmark
		}
		list = l.resolveAll(*stored)
		return nil
	})
	return list, err
}

// Mark bookmarks the changes that are not yet, and applies update, if not nil,
// to the bookmark of each.
func (l *Library) Mark(changes []*data.Change, update func(*store.Bookmark)) (Bookmarks, error) {
	return l.EditBookmarks(func(list Bookmarks) (Bookmarks, error) {
		places := make(map[string]int, len(list))
		for i, b := range list {
			places[b.Change.ID] = i
		}
		for _, change := range changes {
			if _, marked := places[change.ID]; !marked {
				places[change.ID], list = len(list), append(list, Bookmark{Bookmark: l.copyOf(change), Change: change})
			}
			if update != nil {
				update(&list[places[change.ID]].Bookmark)
			}
		}
		return list, nil
	})
}

// Unmark removes the bookmarks that match, and returns them too.
func (l *Library) Unmark(matches func(Bookmark) bool) (list Bookmarks, removed []store.Bookmark, err error) {
	list, err = l.EditBookmarks(func(list Bookmarks) (Bookmarks, error) {
		return slices.DeleteFunc(list, func(b Bookmark) bool {
			if matches(b) {
				removed = append(removed, b.Bookmark)
			}
			return matches(b)
		}), nil
	})
	return list, removed, err
}

// Restore adds bookmarks from an undo or an export. Where one exists already,
// neither comment nor tick is lost.
func (l *Library) Restore(bookmarks []store.Bookmark) (Bookmarks, error) {
	return l.EditBookmarks(func(list Bookmarks) (Bookmarks, error) {
		stored := make([]store.Bookmark, len(list))
		for i, b := range list {
			stored[i] = b.Bookmark
		}
		return l.resolveAll(append(stored, bookmarks...)), nil
	})
}

// RefreshBookmarks updates the bookmarks' own copies after the notes changed.
// Failing to is harmless: they show the index's text meanwhile.
func (l *Library) RefreshBookmarks() {
	if stored, err := l.Home.Bookmarks().Load(); err == nil && len(stored) > 0 {
		_ = l.Read(func() error {
			_, err := l.Restore(nil)
			return err
		})
	}
}

// ReadExport reads the JSON that export writes. ok is false for other text.
func ReadExport(text string) (bookmarks []store.Bookmark, ok bool, err error) {
	body, isJSON := parse.JSONBody(text)
	if !isJSON || body[0] != '[' {
		return nil, false, nil
	}
	if err := json.Unmarshal([]byte(body), &bookmarks); err != nil {
		return nil, true, fmt.Errorf("it is not kreltui's JSON export (%w); export it again with `kreltui export -o json`", err)
	}
	for i := range bookmarks {
		b := &bookmarks[i]
		if b.Project = cmp.Or(b.Project, data.Kubernetes); b.ID == "" || b.Text == "" || !data.ValidProjectName(b.Project) {
			return nil, true, errors.New("it is a JSON list, but not kreltui's export: an item lacks its id, text or project")
		}
	}
	return bookmarks, true, nil
}
