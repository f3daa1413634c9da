package search

import (
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search/index"
	"github.com/kreltui/kreltui/internal/search/words"
)

// word is one thing that a matching change must contain.
type word struct {
	text     string // as typed
	term     string
	patterns []pattern
	optional bool     // only raises the score
	literal  string   // of a phrase with punctuation: what the text must contain
	pr       []uint32 // the docs that carry the word as a PR number
	sources  []source
	located  int // how many of the patterns have been looked up
	cost     int // how many occurrences its sources hold
}

// source is a batch of a word's occurrences: a run of terms in the index, or
// the places where a phrase was found.
type source struct {
	from, to  int
	found     index.Numbers
	quality   float32
	corrected bool
}

// readWords turns the query's text into words. When lenient, every word may be
// mistyped, and the parts of an identifier may stand apart.
func (s *searcher) readWords(lenient bool) []*word {
	const mostWords = 48
	var list []*word
	for _, c := range s.query.clauses {
		switch {
		case c.filter != "" || c.negated:
		case c.quoted:
			list = append(list, s.exactWords(c.text)...)
		default:
			for start, end := words.Next(c.text, 0); start < end && len(list) < mostWords; start, end = words.Next(c.text, end) {
				unfinished := s.query.isOpen(c) && end == len(c.text)
				list = append(list, s.looseWords(c.text[start:end], unfinished, lenient)...)
			}
			if key, isPR := ReadPR(c.text); isPR && len(list) > 0 {
				list[len(list)-1].pr = s.ix.Docs(key)
			}
		}
	}
	list = list[:min(len(list), mostWords)]
	s.addPhraseReadings(list)
	for _, w := range list {
		s.locate(w)
	}
	if !slices.ContainsFunc(list, func(w *word) bool { return !w.optional }) {
		for _, w := range list {
			w.optional = false
		}
	}
	return list
}

// exactWords reads a quoted phrase, as one word or none.
func (s *searcher) exactWords(text string) []*word {
	exact := pattern{quality: exactQuality}
	for start, end := words.Next(text, 0); start < end; start, end = words.Next(text, end) {
		exact.steps = append(exact.steps, step{terms: []string{words.Term(text[start:end])}})
	}
	if len(exact.steps) == 0 {
		return nil
	}
	w := &word{text: `"` + text + `"`, patterns: []pattern{exact}}
	if literal := foldText(markup.Plain(text)); strings.ContainsAny(literal, "!#$%&()*+./:<=>?@[\\]^{|}~") || strings.Contains(" "+literal, " -") {
		w.literal = literal
	}
	return []*word{w}
}

func foldText(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

// looseWords reads one unquoted word. An identifier that no note has becomes
// its parts.
func (s *searcher) looseWords(text string, unfinished, lenient bool) []*word {
	w := &word{text: text, term: words.Term(text)}
	w.optional = isStopWord(w.term) && !unfinished
	w.patterns = s.readings(w.term)
	if unfinished {
		w.patterns = append(w.patterns, pattern{steps: []step{{prefix: w.term}}, quality: prefixQuality})
	}
	parts := words.Parts(text)
	if len(parts) > 1 {
		w.patterns = append(w.patterns, s.phrase(parts, spellingQuality))
		if unfinished {
			begun := s.phrase(parts, prefixQuality)
			begun.steps[len(parts)-1].prefix = parts[len(parts)-1]
			w.patterns = append(w.patterns, begun)
		}
	}
	s.locate(w)

	// A word that only a note or two has may be a slip that their authors made too.
	const rare = 2
	if w.cost == 0 || lenient && !isStopWord(w.term) || w.cost <= rare && len(parts) == 1 {
		s.correct(w, unfinished, lenient)
	}
	if len(parts) == 1 || w.cost > 0 && !lenient || isDigit(text[len(text)-1]) && strings.HasPrefix(w.term, "cve") {
		return []*word{w}
	}
	var split []*word
	for i, part := range parts {
		piece := s.looseWords(part, unfinished && i == len(parts)-1, lenient)[0]
		piece.patterns = append(piece.patterns, w.patterns...)
		split = append(split, piece)
	}
	return split
}

// correct adds the readings of a word that may be mistyped or cut short.
func (s *searcher) correct(w *word, unfinished, lenient bool) {
	known := w.cost > 0
	if !unfinished && len(w.term) >= 3 && (!known || lenient) && s.hasPrefix(w.term) && !isDigit(w.term[0]) {
		w.patterns = append(w.patterns, pattern{steps: []step{{prefix: w.term}}, quality: prefixQuality, corrected: true})
	}
	for _, g := range s.corrections(w.term, unfinished) {
		// A real word is only taken for a slip of one that is far more common.
		if known && (g.quality < typoQuality || !lenient && g.frequency < 10*w.cost) {
			continue
		}
		readings := []pattern{{steps: []step{{prefix: g.term}}, quality: exactQuality}}
		if !g.isPrefix {
			readings = s.readings(g.term)
		}
		for _, p := range readings {
			p.quality, p.corrected = p.quality*g.quality, true
			w.patterns = append(w.patterns, p)
		}
	}
	s.locate(w)
}

// addPhraseReadings lets neighbouring words match as one term: "web socket"
// finds "websocket", and "stateful set" finds "sts".
func (s *searcher) addPhraseReadings(list []*word) {
	const longestName = 5
	for from := range list {
		joined := ""
		for to := from; to < min(from+longestName, len(list)) && list[to].term != ""; to++ {
			joined += list[to].term
			var found []pattern
			if to > from {
				found = append(found, s.phrase([]string{joined}, spellingQuality))
			}
			for _, short := range shortNames(joined) {
				found = append(found, s.phrase([]string{short}, inflectionQuality))
			}
			for _, w := range list[from : to+1] {
				w.patterns = append(w.patterns, found...)
			}
		}
	}
}

// shortNames returns the aliases of a long form that is written as one term.
func shortNames(joined string) []string {
	var names []string
	for _, alias := range aliases {
		short, long := alias[0], alias[1]
		if len(joined) < 2 || long[:2] != joined[:2] || slices.Contains(oneWayAliases, short) {
			continue
		}
		if stem(strings.ReplaceAll(long, " ", "")) == stem(joined) {
			names = append(names, short)
		}
	}
	return names
}
