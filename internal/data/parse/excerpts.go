package parse

import (
	"slices"
	"strings"
)

// readExcerpts reads pieces cut from many places, where nothing can be assumed
// to belong with its neighbour. It keeps what ends in a trailer and bullets
// that read as sentences, and drops the rest.
func readExcerpts(lines []line, opts Options) Document {
	doc := Document{Form: FormExcerpts}
	var kept []line
	keep := func(piece []line) {
		if !hasTrailer(piece) && !isSentenceBullet(piece[0]) {
			doc.SkippedLines += len(slices.DeleteFunc(slices.Clone(piece), func(l line) bool { return l.kind == blankLine }))
			return
		}
		// As a bullet of its own, a piece cannot join the one before it.
		kept = append(kept, piece...)
		first := &kept[len(kept)-len(piece)]
		first.kind, first.indent = bulletLine, 0
	}
	var open [][]line // paragraphs that a trailer may yet make one note
	flush := func() {
		for _, piece := range open {
			keep(piece)
		}
		open = nil
	}
	for _, piece := range splitPieces(lines) {
		if piece[0].indent == 0 && (piece[0].kind != textLine || len(open) > 0 && open[0][0].kind != bulletLine) {
			flush()
		}
		switch {
		case isHeading(piece[0]):
			kept = append(kept, excerptHeading(piece[0]))
		case hasTrailer(piece):
			keep(slices.Concat(append(open, piece)...))
			open = nil
		case isCutOff(piece):
			flush()
			keep(piece)
		default:
			open = append(open, piece)
		}
	}
	flush()
	doc.Releases = readChangelog(kept, opts)
	for i := range doc.Releases {
		doc.Releases[i].Partial = true
	}
	return doc
}

// excerptHeading keeps a kind's heading, and makes any other end that kind: an
// excerpt's notes did not necessarily stand under the heading before them.
func excerptHeading(l line) line {
	if opened, _ := (section{}).under(l.text, 0, ""); opened.role != notesRole || strings.EqualFold(l.text, "added") {
		l.text = "Uncategorized"
	}
	l.level = 3
	return l
}

// splitPieces cuts at blank lines, headings and unindented bullets. A piece
// keeps the blank lines after it.
func splitPieces(lines []line) [][]line {
	var pieces [][]line
	start := -1
	for i, l := range lines {
		if l.kind == blankLine {
			continue
		}
		if start < 0 || lines[i-1].kind == blankLine || isHeading(lines[i-1]) || isHeading(l) || l.kind == bulletLine && l.indent == 0 {
			if start >= 0 {
				pieces = append(pieces, lines[start:i])
			}
			start = i
		}
	}
	if start >= 0 {
		pieces = append(pieces, lines[start:])
	}
	return pieces
}

func isCutOff(piece []line) bool {
	text := markdown(piece)
	return strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…")
}

// isSentenceBullet tells a note from an item of a YAML list.
func isSentenceBullet(l line) bool {
	words := strings.Fields(l.text)
	return l.kind == bulletLine && len(words) >= 4 && !strings.ContainsAny(words[0][:1], "{\"'-") &&
		(len(words) >= 6 || !strings.HasSuffix(words[0], ":"))
}
