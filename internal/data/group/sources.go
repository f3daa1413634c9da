package group

import (
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// Import is the notes of one imported file.
type Import struct {
	File     string
	Releases []data.Release
	// FromJSON says that the file cannot be trusted about which release a note
	// is in: upstream has published such files under the wrong version.
	FromJSON bool
}

// Sources is everything known about one project.
type Sources struct {
	Upstream []data.Release
	Imports  []Import
	Digest   []data.Release
	// Labels are notes that only add areas, links and urgency to others.
	Labels []data.Note
}

// shelf holds releases while sources are laid over each other.
type shelf struct {
	releases map[data.Version]*data.Release
	byPR     map[key][]place
}

type place struct {
	release *data.Release
	note    int
}

// Releases combines the sources into one list of releases, newest first. A
// note's text is upstream's if it has one, else an import's, else the digest's.
func (s Sources) Releases() []data.Release {
	sh := shelf{releases: map[data.Version]*data.Release{}, byPR: map[key][]place{}}
	for _, release := range s.Upstream {
		// Some projects repeat a release in the next minor's file.
		if held := sh.releases[release.Version]; held == nil || len(held.Notes) < len(release.Notes) {
			sh.releases[release.Version] = &release
		}
	}
	if len(s.Imports)+len(s.Labels) > 0 {
		for _, release := range sh.sorted() {
			for i := range release.Notes {
				sh.register(release, i)
			}
		}
	}
	// Notes that name their release go first, so that excerpts can find theirs.
	for _, named := range []bool{true, false} {
		for _, file := range s.Imports {
			for _, release := range file.Releases {
				if named == (!release.Version.IsZero() && !release.Partial) {
					sh.addImport(file, release)
				}
			}
		}
	}
	for _, release := range s.Digest {
		sh.addDigest(release)
	}
	for _, label := range s.Labels {
		for _, p := range sh.byPR[keyOf(&label)] {
			addLabels(&p.release.Notes[p.note], &label)
		}
	}
	var releases []data.Release
	for _, release := range sh.sorted() {
		if !release.Version.IsZero() || len(release.Notes) > 0 {
			releases = append(releases, *release)
		}
	}
	return releases
}

func (sh *shelf) sorted() []*data.Release {
	releases := make([]*data.Release, 0, len(sh.releases))
	for _, release := range sh.releases {
		releases = append(releases, release)
	}
	slices.SortFunc(releases, func(a, b *data.Release) int { return b.Version.Compare(a.Version) })
	return releases
}

func (sh *shelf) register(release *data.Release, i int) {
	note := &release.Notes[i]
	for _, pr := range note.PRs {
		k := key{repo: note.Repo, pr: pr}
		sh.byPR[k] = append(sh.byPR[k], place{release, i})
	}
}

// open returns the shelf's release of that version, adding an empty one.
func (sh *shelf) open(like data.Release, version data.Version) *data.Release {
	if sh.releases[version] == nil {
		sh.releases[version] = &data.Release{Project: like.Project, Version: version, Source: like.Source, Partial: true}
	}
	return sh.releases[version]
}

func (sh *shelf) add(release *data.Release, note data.Note) {
	note.Release = release.Version
	release.Notes = append(release.Notes, note)
	sh.register(release, len(release.Notes)-1)
}

func (sh *shelf) addImport(file Import, imported data.Release) {
	held := sh.open(imported, imported.Version)
	covered := held.Source == data.Upstream && !held.Partial
	held.Partial = held.Partial && (imported.Partial || imported.Version.IsZero())
	if held.Date.IsZero() {
		held.Date = imported.Date
	}
	if len(held.Dependencies) == 0 {
		held.Dependencies = imported.Dependencies
	}
	texts := map[string]bool{}
	for _, note := range held.Notes {
		texts[note.Text] = true
	}
	// Such a file's word about the release counts for less than the cache's.
	unsure := imported.Version.IsZero() || imported.Partial || file.FromJSON && covered
	for _, note := range imported.Notes {
		note.File = file.File
		var known []place
		if len(note.PRs) > 0 {
			known = slices.DeleteFunc(slices.Clone(sh.byPR[key{repo: note.Repo, pr: note.PRs[0]}]), func(p place) bool {
				if p.release == held { // a file may have several notes for one PR
					return p.release.Notes[p.note].File == file.File && p.release.Notes[p.note].Text != note.Text
				}
				return !unsure
			})
		}
		switch {
		case len(known) > 0:
			for _, p := range known {
				mergeCopy(&p.release.Notes[p.note], &note, file.FromJSON)
			}
		case len(note.PRs) == 0 && texts[note.Text]:
		case file.FromJSON && covered:
			sh.add(sh.open(imported, data.Version{}), note)
		default:
			sh.add(held, note)
		}
	}
}

// mergeCopy lays an imported copy of a note over the one that is held.
func mergeCopy(held, imported *data.Note, fromJSON bool) {
	if fromJSON {
		addLabels(held, imported)
	}
	if held.Source == data.Import && len(imported.Text) > len(held.Text) && isExcerptOf(held.Text, imported.Text) {
		held.Text = imported.Text
	}
}

func isExcerptOf(part, whole string) bool {
	return strings.Contains(whole, strings.TrimRight(part, ".…"))
}

func addLabels(note, from *data.Note) {
	note.Areas = data.Union(note.Areas, from.Areas)
	note.Links = data.Union(note.Links, from.Links)
	note.Urgent = note.Urgent || from.Urgent && !note.IsProse()
}

// addDigest fills a release that upstream's notes do not cover, with the
// summaries of those PRs that no import has supplied.
func (sh *shelf) addDigest(digest data.Release) {
	held := sh.open(digest, digest.Version)
	if held.Source == data.Upstream {
		return
	}
	for _, note := range digest.Notes {
		places := sh.byPR[keyOf(&note)]
		if slices.ContainsFunc(places, func(p place) bool { return p.release == held }) {
			continue
		}
		held.Source, held.Partial = data.Digest, true
		// The digest knows the release of an excerpt that named none.
		if at := slices.IndexFunc(places, func(p place) bool { return p.release.Version.IsZero() }); at >= 0 {
			excerpt := &places[at].release.Notes[places[at].note]
			excerpt.Absorb(&note)
			note = *excerpt
		}
		sh.add(held, note)
	}
}
