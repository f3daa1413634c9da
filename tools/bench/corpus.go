//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/parse"
	"github.com/kreltui/kreltui/internal/markup"
)

var (
	wordOrURL = regexp.MustCompile(`https?://\S+|\[SIG [^\]]*\]|@[\w-]+|[A-Za-z]{5,}`)
	prNumber  = regexp.MustCompile(`(#|/pull/)\d{3,}`)
	release   = regexp.MustCompile(`(?m)^# v1\.\d+`)
)

// writeCorpus writes the copies of the changelogs for kreltui, and the same notes
// one to a line for fzf. It returns the number of notes.
func writeCorpus(from string, s *size) (int, error) {
	paths, _ := filepath.Glob(filepath.Join(from, "CHANGELOG-*.md"))
	if len(paths) == 0 {
		return 0, fmt.Errorf("%s has no changelogs; name their folder with -corpus", from)
	}
	texts, uses := map[string]string{}, map[string]int{}
	for _, path := range paths {
		raw, err := os.ReadFile(path)
		if err != nil {
			return 0, err
		}
		texts[path] = string(raw)
		for _, word := range wordOrURL.FindAllString(texts[path], -1) {
			uses[strings.ToLower(word)]++
		}
	}
	if err := os.MkdirAll(s.changelogs, 0o755); err != nil {
		return 0, err
	}
	project, _ := data.ProjectNamed(data.Kubernetes)
	var lines []string
	for n := range s.copies {
		for _, path := range paths {
			version, _ := parse.VersionInName(path)
			minor := version.Minor + 40*n
			text := disguise(texts[path], n, minor, uses)
			if err := os.WriteFile(filepath.Join(s.changelogs, fmt.Sprintf("CHANGELOG-1.%d.md", minor)), []byte(text), 0o644); err != nil {
				return 0, err
			}
			for _, r := range parse.Changelog(text, parse.Options{Project: project}) {
				for _, note := range r.Notes {
					lines = append(lines, fmt.Sprint(r.Version, " ", note.PRs, " ", markup.Line(markup.Plain(note.Text))))
				}
			}
		}
	}
	return len(lines), os.WriteFile(s.notesFile, []byte(strings.Join(lines, "\n")+"\n"), 0o644)
}

// disguise gives copy n its own versions, PR numbers and rarer words. Common
// words stay, so that their lists grow tenfold while the vocabulary grows too.
func disguise(text string, n, minor int, uses map[string]int) string {
	if n == 0 {
		return text
	}
	const rare = 20
	text = release.ReplaceAllString(text, "# v1."+strconv.Itoa(minor))
	text = prNumber.ReplaceAllStringFunc(text, func(ref string) string {
		digits := strings.TrimLeft(ref, "#/pul")
		number, _ := strconv.Atoi(digits)
		return strings.TrimSuffix(ref, digits) + strconv.Itoa(number+n*1_000_000)
	})
	return wordOrURL.ReplaceAllStringFunc(text, func(word string) string {
		if uses[strings.ToLower(word)] > rare || strings.ContainsAny(word, ":[@") {
			return word
		}
		return word + string("bdfgklmnp"[n-1]) + "o"
	})
}
