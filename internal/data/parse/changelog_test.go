package parse_test

import (
	"testing"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/parse"
)

// quirks are bodies of the release v1.50.0.
var quirks = []layout{
	{"heading spellings", `
## **BUG OR REGRESSION:**
- One (#1, @a)
## Odds and ends
- Two (#2, @a)
# Stray title
- Three (#3, @a)`, `
bug #1 @a | One
- #2 @a {Odds and ends} | Two
- #3 @a {Stray title} | Three`},
	{"contents and downloads", `
- [v1.50.0](#v1500)
  - [1.50 News](#150-news)
## Downloads for v1.50.0
### Client Binaries
file | hash
---- | ----
a.tgz | 00ff
## Changelog since v1.49.0
- One (#1, @a)
## Dependencies`, `
- #1 @a | One`},
	{"heading and bullet in a fence", `
- Set this:
  '''
  # v9.9.9
  - item
  '''
  (#1, @a)`, `
- #1 @a | Set this:⏎'''⏎# v9.9.9⏎- item⏎'''`},
	{"fence that is never closed", `
- One
  ''' (#1, @a)
- Two '''inline''' (#2, @a)
- Three (#3, @a)`, `
- #1 @a | One
- #2 @a | Two '''inline'''
- #3 @a | Three`},
	{"indented heading and comment", `
- One
  ### Detail
  <!-- fill
  this in --> (#1, @a)`, `
- #1 @a | One⏎### Detail`},
	{"urgent siblings", `
## Urgent Upgrade Notes
### (No, really, you MUST read this before you upgrade)
 - One (#1, @a)
  - Two
  - detail of two (#2, @a)
  - Three (#3, @a)`, `
- urgent #1 @a | One
- urgent #2 @a | Two⏎- detail of two
- urgent #3 @a | Three`},
	{"one-space sibling", "- One (#1, @a)\n - Two (#2, @a)", "- #1 @a | One\n- #2 @a | Two"},
	{"trailer first or on the last child", `
- One (#1, @a)
    - detail
- Two
  - first
  - last (#2, @a)`, `
- #1 @a | One⏎- detail
- #2 @a | Two⏎- first⏎- last`},
	{"label and parent over notes", `
- kubelet:
  - One (#1, @a)
  - Two (#2, @a)
- Three (#3, @a)
  - Four (#4, @a)`, `
- #1 @a {kubelet} | One
- #2 @a {kubelet} | Two
- #3 @a | Three
- #4 @a | Four`},
	{"markers", "* One (#1, @a)\n+\tTwo (#2, @a)\n- - Three (#3, @a)\n-\n", "- #1 @a | One\n- #2 @a | Two\n- #3 @a | Three"},
	{"paragraphs and a lone trailer", "- One\n\n  More\nand more\n\n(#1, @a)", "- #1 @a | One⏎⏎More⏎and more"},
	{"no PR, several, and a cited issue", `
- Nobody numbered this
- Two (#2, #3, @a)
- Four (#99) (#4, @a)`, `
- | Nobody numbered this
- #2 #3 @a | Two
- #4 @a | Four (#99)`},
	{"odd links", `
- One ([1001](https://github.com/kubernetes/kubernetes/pull/1001))
- Two ([#1002](https://github.com/kubernetes/kubernetes/pull/10020), @a)
- Three ([#7](https://github.com/other/repo/pull/7), @a)
- Four ([#1004](https://github.com/kubernetes/kubernetes/pull/1004)), [@a](https://github.com/a))`, `
- #1001 | One
- #1002 @a | Two
- other/repo#7 @a | Three
- #1004 @a | Four`},
	{"SIG spellings", `
- One (#1, @a) [SIG Apps, SIG cli and Node]
- Two (#2, @a) Courtesy of SIG Auth
- Renames the [sig-node] test (#3, @a)`, `
- #1 @a sig:apps sig:cli sig:node | One
- #2 @a sig:auth | Two
- #3 @a | Renames the [sig-node] test`},
	{"inline urgency", "- [action required] One (#1, @a)\n- No action required here (#2, @a)",
		"- urgent #1 @a | [action required] One\n- #2 @a | No action required here"},
	{"urgency with an underscore", "- ACTION_REQUIRED One (#1, @a)", "- urgent #1 @a | ACTION_REQUIRED One"},
	{"advisory", `
### CVE-2099-1: A leak
It leaks.
### Fixed versions
- v1.50.0
## Changes by Kind
- One (#1, @a)`, `
advisory | **CVE-2099-1: A leak**⏎⏎It leaks.⏎#### Fixed versions⏎- v1.50.0
- #1 @a | One`},
	{"themes and known issues", `
## Major Themes
### Speed
It is faster.
## Known Issues
- It may stall`, `
theme | **Speed**⏎⏎It is faster.
known-issue | It may stall`},
	{"dependencies", `
### Dependency
- One (#1, @a)
## Dependencies
### Added
_Nothing has changed._
### Changed
- example.com/a: [v1 → v2](https://example.com)
### Removed
- example.com/b: 0abc123`, `
dependency #1 @a | One
module example.com/a v1>v2
module example.com/b 0abc123>`},
	{"repeats", "### Feature\n- One (#1, @a)\n### API Change\n- One (#1, @a)\n- Other (#1, @a)",
		"feature+api-change #1 @a | One\napi-change #1 @a | Other"},
	{"reference link", "- See [the guide][g] (#1, @a)\n\n[g]: https://example.com/g", "- #1 @a | See [the guide](https://example.com/g)"},
	{"version in a subheading", "## v1.49.0 users, take note\n- One (#1, @a)", "- #1 @a {v1.49.0 users, take note} | One"},
	{"notes after the contributors", "## Contributors\n- a\n### Bug fixes\n- One (#1, @a)", "bug #1 @a | One"},
}

func TestQuirks(t *testing.T) {
	for _, l := range quirks {
		l.want = "= v1.50.0\n" + ticks(l.want)
		l.check(t, parse.Changelog("# v1.50.0\n\n"+ticks(l.text), options(data.Kubernetes)), nil)
	}
}

func TestReleases(t *testing.T) {
	for _, l := range []layout{
		{"placeholders and an empty release", "# v1.50.1\n- NONE (#1, @a)\n# v1.50.0\n", "= v1.50.1 hidden:1\n= v1.50.0"},
		{"a title that names a version", "# Kubernetes v1.50.0 upgrade notes\n\n# v1.50.1\n- One (#1, @a)", "= v1.50.1\n- #1 @a | One"},
		{"one release in two places", "# v1.50.1\n- One (#1, @a)\n# v1.50.0\n# v1.50.1\n- Two (#2, @a)",
			"= v1.50.1\n- #1 @a | One\n- #2 @a | Two\n= v1.50.0"},
		{"cut short", "# v1.50.1\n## Downloads for v1.50.1\n## Changes by Kind\n- One (#1, @a)", "= v1.50.1 partial\n- #1 @a | One"},
	} {
		l.check(t, parse.Changelog(l.text, options(data.Kubernetes)), nil)
	}
}

func TestPublishedRefusesLooseText(t *testing.T) {
	for _, text := range []string{"404: Not Found", "Sign in to continue\n• Accept the terms of use first", "- One (#1, @a)"} {
		if releases, err := parse.Published("CHANGELOG-1.50.md", text, options(data.Kubernetes)); err == nil {
			t.Errorf("%q is read as %s", text, outline(releases))
		}
	}
}

func TestVersionInName(t *testing.T) {
	for name, want := range map[string]string{
		"1.37.md": "v1.37.0", "dir-1.2/release-notes-1.22.0-alpha.1.json": "v1.22.0-alpha.1", "k8s-v1.23.2.txt": "v1.23.2",
		"controller-1.12.1.md": "v1.12.1", "notes.txt": "unknown", "notes (2).txt": "unknown",
	} {
		if got, _ := parse.VersionInName(name); got.String() != want {
			t.Errorf("%s names %s, want %s", name, got, want)
		}
	}
}
