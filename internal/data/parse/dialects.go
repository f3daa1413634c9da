package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// readLines splits a project's text into lines. Those of other projects are
// put into Kubernetes' form, so that one reader serves all.
func readLines(text string, project data.Project) []line {
	lines := splitLines(text)
	if project.Name == data.Kubernetes {
		return lines
	}
	kept := lines[:0]
	skipsList, underBullet := false, false
	for _, l := range lines {
		linksOut := strings.Contains(l.text, "://") && !strings.Contains(l.text, "]: http")
		last := len(kept) - 1
		if l.indent == 0 && l.kind != blankLine {
			underBullet = l.kind == bulletLine
		}
		switch {
		case l.kind == textLine && last >= 0 && continuesTrailer(kept[last], l):
			kept[last].text += " " + l.text
			continue
		case l.kind == bulletLine && l.indent > 0 && isCommitLink(l.text):
			// Commits under a PR repeat it. Those above the first had none, as is
			// usual for a security fix.
			if underBullet || strings.HasSuffix(l.text, "Merge commit from fork") {
				continue
			}
			l.indent, l.text = 0, rewriteCredits(l.text)
		case l.kind == bulletLine && (skipsList || isPointer(l.text) && strings.Contains(l.text, "/compare/")):
			l = line{}
		case l.kind == bulletLine:
			l.text = rewriteCredits(l.text)
		case l.kind == textLine && isBoilerplate(l.text):
			skipsList = strings.HasPrefix(l.text, "The community keeps growing")
			l = line{}
		case l.kind != blankLine:
			skipsList = false
			l.standsAlone = l.kind == textLine && l.indent == 0 && last >= 0 && kept[last].kind == blankLine && !isLoneTrailer(l.text)
		}
		l.linksOut = linksOut
		kept = append(kept, l)
	}
	return kept
}

// continuesTrailer recognises the rest of a list of PRs that was wrapped.
func continuesTrailer(above, l line) bool {
	const longestJoined = 1000
	if above.kind == codeLine || len(above.text) > longestJoined || !strings.HasSuffix(above.text, ",") {
		return false
	}
	open := strings.LastIndexByte(above.text, '(')
	return open >= 0 && isLoneTrailer(above.text[open:]+strings.TrimRight(l.text, ").")+")")
}

func isCommitLink(text string) bool {
	label, url, _ := cutLink(text)
	return isCommitHash(strings.Trim(label, "`")) && strings.Contains(url, "/commit/")
}

func isCommitHash(word string) bool {
	return len(word) >= 7 && len(word) <= 40 && strings.Trim(word, "0123456789abcdef") == "" &&
		strings.ContainsAny(word, "0123456789")
}

// isBoilerplate recognises the lines that release tools put in every release.
func isBoilerplate(text string) bool {
	if text[0] == '<' && text[len(text)-1] == '>' {
		return hasAnyPrefix(strings.TrimLeft(text, "</"), "details", "summary", "p>", "a href", "img ", "div", "br", "hr")
	}
	return hasAnyPrefix(text, "**Full Changelog**", "Full Changelog:", "Previous release can be found", "Welcome to the v",
		"This release has no dependency changes", "Please try out the release binaries", "The community keeps growing",
		"See [code changes](", "See the changelog for complete list") ||
		strings.HasPrefix(text, githubURL) && strings.HasSuffix(text, "/issues.")
}

// isPointer recognises a bullet that only says where the notes are.
func isPointer(text string) bool {
	if len(text) > 500 || !strings.Contains(text, "://") || strings.Contains(text, "/pull/") {
		return false
	}
	words := slices.DeleteFunc(strings.Fields(strings.ReplaceAll(text, "](", " ")), func(w string) bool { return strings.Contains(w, "://") })
	return len(words) == 0 || len(words) <= 8 &&
		containsAny(data.Slug(strings.Join(words, " ")), "release-notes", "changelog", "change-log", "code-changes", "announcement")
}

// rewriteCredits drops commit hashes, and makes a trailer of GitHub's "by @name
// in URL" and of Prometheus' closing "#1 #2".
func rewriteCredits(text string) string {
	if first, rest, ok := strings.Cut(text, " "); ok && (isCommitHash(strings.TrimSuffix(first, ":")) || isCommitLink(first)) {
		text = rest
	}
	if at := strings.LastIndex(text, " by @"); at > 0 {
		if names, url, ok := strings.Cut(text[at+len(" by "):], " in "); ok {
			if trailer := "(" + url + ", " + strings.ReplaceAll(names, " with ", ", ") + ")"; isLoneTrailer(trailer) {
				return text[:at] + " " + trailer
			}
		}
	}
	if at := strings.LastIndex(text, " ("); at > 40 && text[at-41] == ' ' && isCommitHash(text[at-40:at]) {
		return text[:at-41] // Helm's "hash (Full Name)"
	}
	end := len(text)
	for {
		space := strings.LastIndexByte(text[:end], ' ')
		number, isRef := strings.CutPrefix(strings.TrimRight(text[space+1:end], ",."), "#")
		if space <= 0 || !isRef || number == "" || strings.Trim(number, "0123456789") != "" {
			break
		}
		end = space
	}
	// Without a full stop before them, the numbers are part of the sentence.
	if end < len(text) && (text[end-1] == '.' || text[0] == '[') {
		return text[:end] + " (" + strings.Trim(text[end:], " .") + ")"
	}
	return text
}

// readTag returns the kind of a note under a heading of the given kind, taking
// a "[BUGFIX]" or a conventional commit's "fix(ui):" into account.
func readTag(note *data.Note, kind string) string {
	word, _, _ := strings.Cut(note.Text[:min(len(note.Text), 60)], " ")
	name, isBracketed := strings.CutPrefix(strings.ToLower(word), "[")
	if isBracketed && !strings.HasSuffix(word, "]") || !isBracketed && !strings.HasSuffix(word, ":") {
		return kind
	}
	if strings.HasSuffix(word, "!:") && !strings.Contains(strings.ToLower(note.Context), "breaking") {
		note.Context = joinContext(note.Context, "Breaking change")
	}
	name, scope, _ := strings.Cut(strings.TrimRight(name, "]!:"), "(")
	tagged := ""
	switch name {
	case "fix", "bugfix":
		tagged = data.KindBug
	case "feat", "feature", "enhancement", "perf":
		tagged = data.KindFeature
	case "change":
		tagged = data.KindAPIChange
	case "docs":
		tagged = data.KindDocumentation
	case "chore", "refactor", "ci", "test", "build":
		tagged = data.KindCleanup
	}
	if strings.HasPrefix(scope, "deps") {
		tagged = data.KindDependency
	}
	return cmp.Or(kind, tagged)
}
