package library

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/fetch"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/upgrade"
)

// merge lays the fetched files over the held ones, leaving out any that are no
// good. usable is false if none with notes was good.
func (s *syncer) merge(held []store.SourceFile, fetched []fetch.File, sourceChanged bool) (files []store.SourceFile, changed []parsedFile, usable bool) {
	before, after := map[string]store.SourceFile{}, map[string]store.SourceFile{}
	for _, file := range held {
		if sourceChanged {
			file.ETag, file.LastModified = "", ""
		}
		before[file.Name] = file
	}
	var different []store.SourceFile
	for _, file := range fetched {
		old := before[file.Name]
		next := store.SourceFile{Name: file.Name, Body: file.Body, FileInfo: old.FileInfo}
		next.ETag, next.LastModified = file.ETag, file.LastModified
		if !s.Fresh && old.Checksum != 0 && bytes.Equal(old.Body, file.Body) {
			after[file.Name] = next
		} else {
			different = append(different, next)
		}
	}
	for _, file := range parseFiles(s.project, data.Upstream, different) {
		file.Releases, file.Notes = nil, 0
		for _, release := range file.releases {
			file.Releases, file.Notes = append(file.Releases, release.Version), file.Notes+len(release.Notes)
		}
		if err := cmp.Or(file.err, s.checkIsWhole(before[file.Name], file.SourceFile)); err != nil {
			s.fail(file.Name, err)
			continue
		}
		after[file.Name], changed = file.SourceFile, append(changed, file)
	}
	for name := range after {
		usable = usable || !fetch.RoleOf(name).Optional()
	}
	// Even a fresh sync drops nothing unless it got everything.
	if !s.Fresh || len(s.Failures) > 0 {
		maps.Copy(before, after)
		after = before
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		files = append(files, after[name])
	}
	s.New, s.Updated = releasesOnlyIn(files, held), len(changed)
	return files, changed, usable
}

// releasesOnlyIn lists the releases that some files have and others lack,
// newest first.
func releasesOnlyIn(files, others []store.SourceFile) []data.Version {
	only := map[data.Version]bool{}
	for _, file := range files {
		for _, version := range file.Releases {
			only[version] = true
		}
	}
	for _, file := range others {
		for _, version := range file.Releases {
			delete(only, version)
		}
	}
	return slices.SortedFunc(maps.Keys(only), func(a, b data.Version) int { return b.Compare(a) })
}

// checkIsWhole catches a download that was cut short without an error.
// Changelogs grow at the top, so such a file has lost its end.
func (s *syncer) checkIsWhole(old, next store.SourceFile) error {
	if s.Fresh || next.Notes >= old.Notes {
		return nil
	}
	lostEnd := bytes.HasPrefix(old.Body, next.Body) ||
		len(old.Releases) > 0 && !slices.Contains(next.Releases, old.Releases[len(old.Releases)-1]) ||
		slices.Equal(old.Releases, next.Releases) && next.Notes < old.Notes/2
	if next.Notes == 0 || lostEnd && fetch.IsRemote(s.Synced.From) {
		return fmt.Errorf("it looks cut short, with %d notes where the cached copy has %d; if that is right, run `kreltui sync --fresh`", next.Notes, old.Notes)
	}
	return nil
}

// warnOfLosses tells of what the cache had and no longer has.
func (s *syncer) warnOfLosses(held, files []store.SourceFile, damaged []string) {
	if gone := releasesOnlyIn(held, files); len(gone) > 0 {
		slices.Reverse(gone)
		s.Warnings = append(s.Warnings, "the source no longer has "+upgrade.Span(gone)+"; a mirror may be out of date")
	}
	for _, name := range damaged {
		if !slices.ContainsFunc(files, func(file store.SourceFile) bool { return file.Name == name }) {
			s.Warnings = append(s.Warnings, "the cached "+name+" was damaged, and the source gave no other; its notes are gone")
		}
	}
}
