package store

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// contains reports whether decoded JSON has everything that part has.
func contains(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for name, value := range part {
			if !contains(object[name], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		for i := range part {
			if len(list) != len(part) || !contains(list[i], part[i]) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(whole, part)
}

// checkFixture opens a file, and checks that saving it would lose nothing.
func checkFixture[T any](t *testing.T, file UserFile[T]) {
	t.Helper()
	raw, _ := os.ReadFile(file.Path)
	content, err := file.Load()
	saved, _ := encode(content)
	var before, after envelope[any]
	if err != nil || json.Unmarshal(raw, &before) != nil || json.Unmarshal(saved, &after) != nil || !contains(after.Content, before.Content) {
		t.Errorf("%s loads as %s, %v", file.Path, saved, err)
	}
}

// The fixtures are what users have on disk. Never edit one; add a folder.
func TestFormatOneStillOpens(t *testing.T) {
	home := Under(filepath.Join("testdata", "v1"))
	checkFixture(t, home.Bookmarks())
	checkFixture(t, home.Stack())
	checkFixture(t, home.Sources())
	checkFixture(t, home.Reported())
	checkFixture(t, home.LastVisit())
	ids, _, err := home.ImportIDs()
	if err != nil || len(ids) != 1 {
		t.Fatalf("the imports are %v, %v", ids, err)
	}
	checkFixture(t, home.Import(ids[0]))
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func addBookmark(list *[]Bookmark) error {
	*list = append(*list, Bookmark{ID: "new"})
	return nil
}

func TestWhatCannotBeReadIsLeftAlone(t *testing.T) {
	file := UserFile[[]Bookmark]{filepath.Join(t.TempDir(), "bookmarks.json")}
	for content, complaint := range map[string]string{
		``:                                   "damaged",
		`null`:                               "no format version",
		`[{"id": "a"}]`:                      "damaged",
		`{"version": 1, "content": [{"id"`:   "damaged",
		`{"version": 1, "content": []} more`: "damaged",
		`{"version": 1, "content": [{"tags": []}]}`:     "damaged",
		`{"version": 1, "content": [{"bucket": "up"}]}`: "damaged",
		`{"version": 2, "content": {}}`:                 "newer kreltui",
	} {
		writeFile(t, file.Path, content)
		err := file.Update(addBookmark)
		if after, _ := os.ReadFile(file.Path); err == nil || !strings.Contains(err.Error(), complaint) || string(after) != content {
			t.Errorf("%q became %q, with %v", content, after, err)
		}
	}
}

func TestFileSavedByAnEditorOrKeptElsewhere(t *testing.T) {
	target := filepath.Join(t.TempDir(), "dotfile.json")
	writeFile(t, target, "\ufeff{\"version\": 1,\r\n\"content\": [{\"id\": \"old\"}]}")
	file := UserFile[[]Bookmark]{filepath.Join(t.TempDir(), "bookmarks.json")}
	if err := os.Symlink(target, file.Path); err != nil {
		t.Skip(err)
	}
	if err := file.Update(addBookmark); err != nil {
		t.Fatal(err)
	}
	if list, err := (UserFile[[]Bookmark]{target}).Load(); err != nil || len(list) != 2 {
		t.Errorf("the link's target has %v, %v", list, err)
	}
}
