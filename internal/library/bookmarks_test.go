package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/search/index"
)

func bullet(pr int, text string) string {
	return fmt.Sprintf("- %s ([#%d](https://github.com/kubernetes/kubernetes/pull/%[2]d), [@author](https://github.com/author)) [SIG Node]\n", text, pr)
}

func releaseOf(version string, bullets ...string) string {
	return "# " + version + "\n\n## Changes by Kind\n\n### Bug or Regression\n\n" + strings.Join(bullets, "") + "\n"
}

// syncTo makes some releases all that the cache has.
func syncTo(t testing.TB, home store.Home, releases ...string) *Library {
	t.Helper()
	source := t.TempDir()
	if err := os.WriteFile(filepath.Join(source, "CHANGELOG-all.md"), []byte(strings.Join(releases, "")), 0o600); err != nil {
		t.Fatal(err)
	}
	lib, results, err := Sync(t.Context(), home, SyncOptions{Projects: []string{data.Kubernetes}, From: source, Fresh: true})
	if err != nil || len(results[0].Failures) > 0 {
		t.Fatal(err, results)
	}
	t.Cleanup(lib.Close)
	return lib
}

// markEach bookmarks the changes of some PRs, with their text as the comment.
func markEach(t testing.TB, lib *Library, prs ...int) {
	t.Helper()
	var changes []*data.Change
	for _, pr := range prs {
		changes = append(changes, lib.Index.Changes(lib.Index.Docs(index.PRKey("", pr)))...)
	}
	if _, err := lib.Mark(changes, func(b *store.Bookmark) { b.Comment = b.Text }); err != nil {
		t.Fatal(err)
	}
}

// expectBookmarks compares the bookmarks, as "comment | text shown", in any order.
func expectBookmarks(t *testing.T, lib *Library, want ...string) {
	t.Helper()
	list, err := lib.Bookmarks()
	var got []string
	for _, b := range list {
		got = append(got, b.Comment+" | "+b.Change.Main().Text)
	}
	slices.Sort(got)
	if slices.Sort(want); err != nil || !slices.Equal(got, want) {
		t.Errorf("the bookmarks are %q, %v; want %q", got, err, want)
	}
}

func TestBookmarkFollowsRewordingAndKeepsIt(t *testing.T) {
	home := store.Under(t.TempDir())
	markEach(t, syncTo(t, home, releaseOf("v1.24.0-rc.1", bullet(10, "Fix leak."))), 10)
	const want = "Fix leak. | The quillet closes its files."
	expectBookmarks(t, syncTo(t, home, releaseOf("v1.24.0", bullet(10, "The quillet closes its files."))), want)
	expectBookmarks(t, syncTo(t, home, releaseOf("v1.24.0", bullet(11, "Something else."))), want)
}

func TestBookmarksSurviveRegrouping(t *testing.T) {
	const leak, other = "Fixed a slow leak of file handles in the quillet.", "Reworked how marmots drain their queue."
	home := store.Under(t.TempDir())
	apart := []string{releaseOf("v1.24.0", bullet(10, leak)), releaseOf("v1.23.1", bullet(20, other))}
	joined := []string{apart[0], releaseOf("v1.23.1", bullet(20, leak))}

	markEach(t, syncTo(t, home, joined...), 20)
	expectBookmarks(t, syncTo(t, home, apart...), leak+" | "+leak)
	markEach(t, syncTo(t, home, apart...), 20)
	expectBookmarks(t, syncTo(t, home, joined...), leak+"\n"+other+" | "+leak)
}

func TestNotesOfOnePRKeepTheirOwnBookmarks(t *testing.T) {
	const first, second = "The quillet no longer waits for the first marmot.", "The quillet no longer waits for the second marmot."
	both, onlyFirst := releaseOf("v1.24.0", bullet(10, first), bullet(10, second)), releaseOf("v1.24.0", bullet(10, first))
	want := []string{first + " | " + first, second + " | " + second}
	home := store.Under(t.TempDir())
	markEach(t, syncTo(t, home, both), 10)
	expectBookmarks(t, syncTo(t, home, onlyFirst), want...)
	expectBookmarks(t, syncTo(t, home, both), want...)

	reworded := strings.Replace(second, "waits", "pauses", 1)
	expectBookmarks(t, syncTo(t, home, releaseOf("v1.24.0", bullet(10, first), bullet(10, reworded))), want[0], second+" | "+reworded)
}

func TestBookmarkReturnsToItsNoteFromASibling(t *testing.T) {
	const first, second = "The quillet no longer waits for the first marmot.", "The quillet no longer waits for the second marmot."
	both := releaseOf("v1.24.0", bullet(10, first), bullet(10, second))
	home := store.Under(t.TempDir())
	lib := syncTo(t, home, both)
	markEach(t, lib, 10)
	if _, _, err := lib.Unmark(func(b Bookmark) bool { return b.Text == first }); err != nil {
		t.Fatal(err)
	}
	syncTo(t, home, releaseOf("v1.24.0", bullet(10, first)))
	expectBookmarks(t, syncTo(t, home, both), second+" | "+second)
}

func TestBetterTextIsNeverReplacedByWorse(t *testing.T) {
	const whole = "The quillet closes its files when a marmot hangs up."
	home := store.Under(t.TempDir())
	markEach(t, syncTo(t, home, releaseOf("v1.24.0", bullet(10, whole))), 10)
	if _, _, err := AddImport(home, "excerpt.md", releaseOf("v1.24.0", bullet(10, "The quillet closes its")), data.Kubernetes, data.Version{}); err != nil {
		t.Fatal(err)
	}
	expectBookmarks(t, syncTo(t, home, releaseOf("v1.23.0", bullet(11, "Something else."))), whole+" | "+whole)
}

func TestRestoredUpstreamTextReplacesTheDigests(t *testing.T) {
	lib := syncTo(t, store.Under(t.TempDir()), releaseOf("v1.24.0", bullet(10, "Something else.")))
	summary := lib.Index.Change(lib.Index.Docs("is:action")[0])
	if _, err := lib.Mark([]*data.Change{summary}, func(b *store.Bookmark) { b.Comment = "mine" }); err != nil {
		t.Fatal(err)
	}
	theirs := lib.copyOf(summary)
	theirs.Text, theirs.Source, theirs.Comment = "The real words.", data.Upstream, "theirs"
	for range 2 {
		if _, err := lib.Restore([]store.Bookmark{theirs}); err != nil {
			t.Fatal(err)
		}
		expectBookmarks(t, lib, "mine\ntheirs | The real words.")
	}
}

func TestSyncElsewhereDoesNotDisturb(t *testing.T) {
	home := store.Under(t.TempDir())
	open := syncTo(t, home, releaseOf("v1.24.0", bullet(10, "The old words.")))
	newer := syncTo(t, home, releaseOf("v1.24.0", bullet(10, "The new words.")))
	if markEach(t, open, 10); open.Freshness(data.Kubernetes).Synced.IsZero() {
		t.Error("the open library no longer knows that it was synced")
	}
	expectBookmarks(t, open, "The old words. | The old words.")
	expectBookmarks(t, newer, "The old words. | The new words.")
}

func BenchmarkMarkAmongThousands(b *testing.B) {
	var bullets []string
	var prs []int
	for pr := 1; pr <= 5000; pr++ {
		bullets, prs = append(bullets, bullet(pr, fmt.Sprintf("Fixed a slow leak in `widget%d` of the quillet.", pr))), append(prs, pr)
	}
	lib := syncTo(b, store.Under(b.TempDir()), releaseOf("v1.24.0", bullets...))
	markEach(b, lib, prs...)
	changes := []*data.Change{lib.Index.Change(lib.Index.Docs(index.PRKey("", 1))[0])}
	for b.Loop() {
		if _, err := lib.Mark(changes, func(mark *store.Bookmark) { mark.Done = !mark.Done }); err != nil {
			b.Fatal(err)
		}
	}
}
