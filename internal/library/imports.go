package library

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/fetch"
	"github.com/kreltui/kreltui/internal/data/group"
	"github.com/kreltui/kreltui/internal/data/parse"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search"
)

// Imported is an imported file with what it holds.
type Imported struct {
	ID string
	store.Import
	parse.Document
}

func (i *Imported) read() (err error) {
	project, _ := data.ProjectNamed(i.Project)
	i.Document, err = parse.Any(i.Text, parse.Options{Project: project, Source: data.Import, Release: i.Release})
	return err
}

func (i *Imported) addTo(sources *group.Sources) {
	sources.Imports = append(sources.Imports, group.Import{File: i.Name, Releases: i.Releases, FromJSON: i.Form == parse.FormJSON})
	sources.Labels = append(sources.Labels, i.Unpublished...)
}

// ListImports reads every import, oldest first, and returns the errors of those
// that cannot be read.
func ListImports(home store.Home) (imports []Imported, unreadable []error) {
	ids, _, err := home.ImportIDs()
	if err != nil {
		return nil, []error{err}
	}
	for _, id := range ids {
		imported := Imported{ID: id}
		if imported.Import, err = home.Import(id).Load(); err == nil {
			if err = imported.read(); err != nil {
				err = fmt.Errorf("%s cannot be used: %w", home.Import(id).Path, err)
			}
		}
		if err != nil {
			unreadable = append(unreadable, err)
			continue
		}
		imports = append(imports, imported)
	}
	slices.SortStableFunc(imports, func(a, b Imported) int { return a.Added.Compare(b.Added) })
	return imports, unreadable
}

// ReadText reads a file to import, up to the size limit.
func ReadText(r io.Reader) (string, error) {
	raw, err := io.ReadAll(io.LimitReader(r, fetch.MaxFileSize+1))
	if err != nil {
		return "", err
	}
	if len(raw) > fetch.MaxFileSize {
		return "", fmt.Errorf("it is larger than the limit of %d MiB; split it", fetch.MaxFileSize>>20)
	}
	return parse.Decode(raw)
}

// AddImport stores the notes in a text. release is for notes that name none; if
// it is zero, the file's name may give it. isNew is false if the same notes
// were imported before.
func AddImport(home store.Home, name, text, project string, release data.Version) (imported Imported, isNew bool, err error) {
	imported.Import = store.Import{Name: markup.Line(filepath.Base(name)), Project: project, Release: release, Added: time.Now().UTC(), Text: text}
	// A date or a count in a name is no release of Kubernetes.
	if named, _ := parse.VersionInName(name); release.IsZero() && (project != data.Kubernetes || named.Major == 1) {
		imported.Release = named
	}
	if other := otherProject(text, project); other != "" {
		return imported, false, fmt.Errorf("it holds the notes of %s, not %s; add --project %[1]s", other, project)
	}
	if err := imported.read(); err != nil {
		return imported, false, err
	}
	if imported.IsJustAList() {
		return imported, false, errors.New("it names no release and no PR, so it does not look like release notes; if it is, add --release")
	}
	if named := imported.Releases[0].Version; !release.IsZero() && !slices.ContainsFunc(imported.Releases, func(r data.Release) bool { return r.Version == release }) {
		return imported, false, fmt.Errorf("it says that it is %s, not %s; leave out --release", named, release)
	}
	// The ID comes from the notes, so another way of saving them changes nothing.
	hash := sha256.New()
	_, _ = fmt.Fprint(hash, project, imported.Releases, imported.Unpublished)
	imported.ID = fmt.Sprintf("%.6x", hash.Sum(nil))
	err = home.Import(imported.ID).Update(func(stored *store.Import) error {
		if isNew = stored.Text == ""; isNew {
			*stored = imported.Import
		}
		return nil
	})
	return imported, isNew, err
}

// otherProject names the well-known project whose notes a text holds, if that
// is plainly not the one that it is being imported into.
func otherProject(text, project string) string {
	own, _ := data.ProjectNamed(project)
	if own.Repo == "" || strings.Contains(text, "github.com/"+own.Repo+"/") {
		return ""
	}
	for _, other := range data.Projects() {
		url := "https://github.com/" + other.Repo
		if strings.Count(text, url+"/pull/") >= 3 || strings.Contains(text, "Changelog**: "+url+"/") {
			return other.Name
		}
	}
	return ""
}

// RemoveImport deletes the import with an ID or a file name.
func RemoveImport(home store.Home, ref string) error {
	if ids, _, _ := home.ImportIDs(); slices.Contains(ids, ref) {
		return home.RemoveImport(ref)
	}
	imports, _ := ListImports(home)
	var names, matching []string
	for _, imported := range imports {
		if names = append(names, imported.Name); imported.Name == filepath.Base(ref) {
			matching = append(matching, imported.ID)
		}
	}
	switch len(matching) {
	case 0:
		return fmt.Errorf("no import is called %q; there are: %s", ref, cmp.Or(strings.Join(search.Nearest(ref, names), ", "), "none"))
	case 1:
		return home.RemoveImport(matching[0])
	}
	return fmt.Errorf("several imports are called %q; name one by its ID: %s", ref, strings.Join(matching, ", "))
}
