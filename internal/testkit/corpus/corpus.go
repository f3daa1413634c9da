// Package corpus gives tests the real release notes that sit beside the
// checkout, in ../shared.
package corpus

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/parse"
)

// Path returns a path under ../shared. Without that folder the test is
// skipped, or fails if KRELTUI_REQUIRE_CORPUS is set.
func Path(t testing.TB, elements ...string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(here), "..", "..", "..", "..", "shared")
	if _, err := os.Stat(filepath.Join(root, "corpus")); err != nil {
		if os.Getenv("KRELTUI_REQUIRE_CORPUS") != "" {
			t.Fatalf("the corpus is required: %v", err)
		}
		t.Skip("../shared is absent")
	}
	return filepath.Join(root, filepath.Join(elements...))
}

// Text returns the decoded text of a file under ../shared.
func Text(t testing.TB, elements ...string) string {
	t.Helper()
	raw, err := os.ReadFile(Path(t, elements...))
	if err != nil {
		t.Fatal(err)
	}
	text, err := parse.Decode(raw)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// Changelogs returns the names of the files in corpus/kubernetes.
func Changelogs(t testing.TB) []string {
	t.Helper()
	paths, _ := filepath.Glob(Path(t, "corpus", "kubernetes", "CHANGELOG-*.md"))
	for i := range paths {
		paths[i] = filepath.Base(paths[i])
	}
	return paths
}

// Releases parses every Kubernetes changelog.
func Releases(t testing.TB) []data.Release {
	t.Helper()
	project, _ := data.ProjectNamed(data.Kubernetes)
	var releases []data.Release
	for _, name := range Changelogs(t) {
		text := Text(t, "corpus", "kubernetes", name)
		releases = append(releases, parse.Changelog(text, parse.Options{Project: project, Source: data.Upstream})...)
	}
	return releases
}

// Table returns the rows of a TSV file in reference/, without its header.
func Table(t testing.TB, name string) [][]string {
	t.Helper()
	var rows [][]string
	for line := range strings.Lines(strings.TrimSpace(Text(t, "reference", name))) {
		rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
	}
	return rows[1:]
}
