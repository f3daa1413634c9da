package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search/words"
)

// Highlight returns the byte ranges of a plain text that match the query's
// words, in order and without overlaps.
func (r *Result) Highlight(text string) [][2]int {
	found := findPatterns(text, r.patterns)
	slices.SortFunc(found, func(a, b [2]int) int { return cmp.Compare(a[0], b[0]) })
	merged := found[:0]
	for _, span := range found {
		if last := len(merged) - 1; last >= 0 && span[0] <= merged[last][1] {
			merged[last][1] = max(merged[last][1], span[1])
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// findPatterns returns the byte ranges of every match, as they end. A part of an
// identifier comes before the whole.
func findPatterns(text string, patterns []pattern) [][2]int {
	if len(patterns) == 0 {
		return nil
	}
	// A phrase in progress waits for its next step at the next position.
	type partial struct{ pattern, step, position, start int }
	var open []partial
	var found [][2]int
	var firstLetters uint32
	for _, p := range patterns {
		for _, term := range append(slices.Clip(p.steps[0].terms), p.steps[0].prefix) {
			firstLetters |= words.Letters(term[:min(len(term), 1)])
		}
	}
	words.Each(text, func(t words.Token) {
		advance := func(p partial) {
			if steps := patterns[p.pattern].steps; !steps[p.step].matches(t.Term) {
				return
			} else if p.step+1 < len(steps) {
				open = append(open, partial{p.pattern, p.step + 1, t.Position + 1, p.start})
			} else {
				found = append(found, [2]int{p.start, t.End})
			}
		}
		const longestIdentifier = 16 // joined terms are reported after their parts
		open = slices.DeleteFunc(open, func(p partial) bool { return p.position < t.Position-longestIdentifier })
		for _, p := range open {
			if p.position == t.Position {
				advance(p)
			}
		}
		if firstLetters&words.Letters(string(t.Term[:1])) != 0 {
			for i := range patterns {
				advance(partial{pattern: i, start: t.Start})
			}
		}
	})
	return found
}

// Snippet returns one line of a note for a list, and the matches in it. If they
// lie beyond width, the line starts shortly before the densest run of them,
// with the ellipsis in front.
func (r *Result) Snippet(note *data.Note, width int, ellipsis string) (string, [][2]int) {
	text := markup.Line(markup.Plain(note.Text))
	found := r.Highlight(text)
	best, most := 0, 0
	const lead = 16 // of context before the first match
	for i, first := range found {
		distinct := make([]string, 0, 8)
		for _, span := range found[i:min(i+cap(distinct), len(found))] {
			match := text[span[0]:span[1]]
			if (span[1] <= width || span[1]-first[0] <= width-lead) &&
				!slices.ContainsFunc(distinct, func(other string) bool { return strings.EqualFold(other, match) }) {
				distinct = append(distinct, match)
			}
		}
		if len(distinct) > most {
			best, most = i, len(distinct)
		}
	}
	if len(found) == 0 || found[min(best+max(most, 1), len(found))-1][1] < width {
		return text, found
	}
	start := found[best][0]
	// A match near the end gets as much context as fills the line.
	from := max(min(start-min(lead, width/4), len(text)-width+len(ellipsis)), 0)
	if space := strings.IndexByte(text[from:start], ' '); space >= 0 {
		start = from + space + 1
	}
	if start <= len(ellipsis) {
		return text, found
	}
	found = slices.DeleteFunc(found, func(span [2]int) bool { return span[0] < start })
	for i := range found {
		found[i][0] += len(ellipsis) - start
		found[i][1] += len(ellipsis) - start
	}
	return ellipsis + text[start:], found
}
