package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/kreltui/kreltui/internal/data"
)

// Bookmark is a user's mark on a change. It holds a copy of the note, so that
// it outlives the cache. Its JSON is a subset of what export writes.
type Bookmark struct {
	ID       string         `json:"id"`
	Project  string         `json:"project"`
	Text     string         `json:"text"`
	PRs      []int          `json:"prs"` // the first anchors the bookmark
	Repo     string         `json:"repo,omitempty"`
	Authors  []string       `json:"authors"`
	Kinds    []string       `json:"kinds"`
	SIGs     []string       `json:"sigs"`
	Releases []data.Version `json:"releases"`
	Bucket   data.Bucket    `json:"bucket"`
	Source   data.Source    `json:"source"`
	// SharesPR says that the PR has several notes, so the text anchors it too.
	SharesPR bool   `json:"sharesPR,omitempty"`
	Comment  string `json:"comment"`
	Done     bool   `json:"done"`
}

// Bookmarks is the file of bookmarks, oldest first.
func (h Home) Bookmarks() UserFile[[]Bookmark] {
	return UserFile[[]Bookmark]{filepath.Join(h.Data, "bookmarks.json")}
}

// Stack is the file of the version that the user runs of each project.
func (h Home) Stack() UserFile[map[string]data.Version] {
	return UserFile[map[string]data.Version]{filepath.Join(h.Data, "stack.json")}
}

// Sources is the file of the --from that each project was last synced with.
func (h Home) Sources() UserFile[map[string]string] {
	return UserFile[map[string]string]{filepath.Join(h.Data, "sources.json")}
}

// Reported is the file of what check --new has already printed.
func (h Home) Reported() UserFile[map[string]bool] {
	return UserFile[map[string]bool]{filepath.Join(h.Data, "reported.json")}
}

// Visit is what the explorer remembers from one run to the next.
type Visit struct {
	History  []string `json:"history"` // oldest first
	Project  string   `json:"project"`
	Query    string   `json:"query"`
	Selected string   `json:"selected"` // a change's ID
	// Seen holds the newest release of each minor that the user has been shown.
	Seen map[string][]data.Version `json:"seen"`
}

// LastVisit is the file of the explorer's memory.
func (h Home) LastVisit() UserFile[Visit] {
	return UserFile[Visit]{filepath.Join(h.Data, "explorer.json")}
}

// Import is an imported file. The text is kept whole and read again with each
// rebuild, so that it gains from a better parser.
type Import struct {
	Name    string       `json:"name"`
	Project string       `json:"project"`
	Release data.Version `json:"release"` // for notes that name none
	Added   time.Time    `json:"added"`
	Text    string       `json:"text"`
}

func (h Home) importsDir() string { return filepath.Join(h.Data, "imports") }

// Import is the file of the import with an ID.
func (h Home) Import(id string) UserFile[Import] {
	return UserFile[Import]{filepath.Join(h.importsDir(), id+".json")}
}

// ImportIDs lists the imports, and a stamp that changes when any of them does.
func (h Home) ImportIDs() (ids []string, stamp string, err error) {
	entries, err := os.ReadDir(h.importsDir())
	if err != nil && !isAbsent(err) {
		return nil, "", fmt.Errorf("cannot list your imports: %w", err)
	}
	for _, entry := range entries {
		id, isImport := strings.CutSuffix(entry.Name(), ".json")
		if info, err := entry.Info(); err == nil && isImport && !strings.HasPrefix(id, ".") {
			ids, stamp = append(ids, id), stamp+fmt.Sprint(id, info.Size(), info.ModTime().UnixNano())
		}
	}
	return ids, stamp, nil
}

// RemoveImport deletes an import.
func (h Home) RemoveImport(id string) error {
	if err := os.Remove(h.Import(id).Path); err != nil {
		return writeError(h.Import(id).Path, err)
	}
	return nil
}
