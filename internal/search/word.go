package search

import (
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/ascii"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/search/index"
	"github.com/kreltui/kreltui/internal/search/words"
)

// mostWords is how many words of a query are read; the rest add nothing.
const mostWords = 48

// latitude is how freely the words of a query are read.
type latitude int

const (
	asTyped   latitude = iota // only a word that hardly any note has is corrected
	stretched                 // any word may be a slip, a beginning or a relative
	partial                   // words may be missing
)

// word is one thing that a matching change must contain.
type word struct {
	text       string // as typed
	term       string
	partOf     string // the identifier that was taken apart to give it
	patterns   []pattern
	unfinished bool
	exact      bool     // quoted or excluded
	optional   bool     // only raises the score
	real       bool     // notes spell it so, and reading it otherwise is a stretch
	literal    string   // of a phrase with punctuation: what the text must contain
	pr         []uint32 // the docs that carry the word as a PR number
	sources    []source
	located    int // how many of the patterns have been looked up
	cost       int // how many occurrences its sources hold
}

// source is a batch of a word's occurrences: a run of terms in the index, or
// the places where a phrase was found.
type source struct {
	from, to  int
	found     index.Numbers
	span      int // of a phrase: how many positions end at each place
	quality   float32
	corrected bool
}

// readWords turns the query's text into words.
func (s *searcher) readWords(how latitude) []*word {
	var list []*word
	for _, c := range s.query.clauses {
		switch {
		case c.filter != "" || c.negated || len(list) >= mostWords:
		case c.quoted:
			list = append(list, exactWords(c.text)...)
		default:
			for start, end := words.Next(c.text, 0); start < end && len(list) < mostWords; start, end = words.Next(c.text, end) {
				unfinished := s.query.isOpen(c) && (end == len(c.text) || s.Typing && strings.Trim(c.text[end:], ".-_") == "")
				alone := len(list) == 0 && unfinished
				if how == asTyped && alone && s.isWholeName(c.text) {
					unfinished = false
				}
				list = append(list, s.looseWords(&word{text: c.text[start:end], unfinished: unfinished}, alone, how)...)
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

// isWholeName reports whether a text is complete although longer words start
// with it: "dra" does not ask for drain, nor "--port" for Portworx.
func (s *searcher) isWholeName(text string) bool {
	term := words.Term(text)
	return len(term) >= 3 && len(longNames(term)) > 0 && !isOneWay(term) ||
		strings.HasPrefix(text, "--") && s.ix.Set(index.NameKey(text)).Any()
}

// exactWords reads a quoted phrase, as one word or none.
func exactWords(text string) []*word {
	exact := pattern{quality: exactQuality}
	// Hyphens are cut, or "controller-manager" would miss kube-controller-manager.
	spaced := strings.ReplaceAll(strings.ReplaceAll(text, "-", " "), "_", " ")
	for start, end := words.Next(spaced, 0); start < end; start, end = words.Next(spaced, end) {
		exact.steps = append(exact.steps, step{terms: []string{words.Term(spaced[start:end])}})
	}
	if len(exact.steps) == 0 {
		return nil
	}
	w := &word{text: `"` + text + `"`, patterns: []pattern{exact}, exact: true}
	if literal := foldText(markup.Plain(text)); strings.ContainsAny(literal, "!#$%&()*+./:<=>?@[\\]^{|}~") || strings.Contains(" "+literal, " -") {
		w.literal = literal
	}
	return []*word{w}
}

// looseWords reads one unquoted word. An identifier that no note has becomes
// its parts.
func (s *searcher) looseWords(w *word, alone bool, how latitude) []*word {
	const mostParts = 16
	w.term = words.Term(w.text)
	w.optional = isStopWord(w.term) && (!w.unfinished || how == partial)
	w.patterns = s.readings(w.term)
	parts := words.Parts(w.text)
	parts = parts[:min(len(parts), mostParts)]
	if len(parts) > 1 {
		// Whoever typed the parts knows where they end better than a guess does.
		for i, p := range w.patterns {
			if len(p.steps) > 1 {
				w.patterns[i].quality = inflectionQuality
			}
		}
		w.patterns = append(w.patterns, s.phrase(parts, spellingQuality))
	}
	s.locate(w)
	if len(parts) == 1 && !s.has(w.term) {
		w.patterns = append(w.patterns, pattern{steps: []step{{terms: s.containing(w.term)}}, quality: spellingQuality})
		s.locate(w)
	}
	if w.unfinished {
		s.addEndings(w, parts, alone, how)
	}

	// A word that only a note or two has may be a slip that their authors made too.
	const rare, shortestSlip = 2, 5
	w.real = w.cost > rare || w.cost > 0 && (len(parts) > 1 || len(w.term) < shortestSlip)
	if !w.optional && (!w.real || how == stretched) {
		s.correct(w, how)
	}
	if len(parts) == 1 || w.partOf != "" || w.cost > 0 && how == asTyped || strings.HasPrefix(w.term, "cve") && ascii.IsDigit(w.term[len(w.term)-1]) {
		return []*word{w}
	}
	var split []*word
	for i, part := range parts {
		piece := &word{text: part, partOf: w.text, unfinished: w.unfinished && i == len(parts)-1}
		s.looseWords(piece, false, how)
		piece.patterns = append(piece.patterns, w.patterns...)
		split = append(split, piece)
	}
	return split
}

// addEndings lets the last word go on.
func (s *searcher) addEndings(w *word, parts []string, alone bool, how latitude) {
	quality := float32(prefixQuality)
	if alone && w.cost > 0 {
		quality = farQuality // every note on a port comes before those on Portworx
	}
	if !isVersion(w.term) || w.cost == 0 || how != asTyped { // 1.2 is not 1.25
		w.patterns = append(w.patterns, prefixPattern(w.term, quality))
	}
	if major, ok := strings.CutPrefix(w.term, "v"); ok && s.Typing && len(major) == 1 && ascii.IsDigit(major[0]) {
		w.patterns = append(w.patterns, prefixPattern(major+".", farQuality)) // "v1.25" is stored as 1.25
	}
	if last := len(parts) - 1; last > 0 {
		begun := s.phrase(parts, quality)
		begun.steps[last].prefix = parts[last]
		w.patterns = append(w.patterns, begun)
	}
	s.locate(w)
}

// correct adds the readings of a word that may be mistyped or cut short.
func (s *searcher) correct(w *word, how latitude) {
	known := w.cost > 0
	add := func(quality float32, readings ...pattern) {
		for _, p := range readings {
			p.quality, p.corrected = p.quality*quality, true
			w.patterns = append(w.patterns, p)
		}
	}
	if !known || how == stretched {
		if !w.unfinished && len(w.term) >= 3 && !ascii.IsDigit(w.term[0]) && s.hasPrefix(w.term) {
			add(prefixQuality, prefixPattern(w.term, exactQuality))
		}
		if related := s.relatives(w.term); related != nil {
			add(typoQuality, pattern{steps: []step{{terms: related}}, quality: exactQuality})
		}
	}
	// Far-fetched guesses wait until the likely ones have found nothing.
	most, margin := 12, float32(0.15)
	if how == stretched {
		most, margin = 40, 1
	}
	guesses := s.guesses(w.term, w.unfinished)
	for _, g := range guesses[:min(len(guesses), most)] {
		switch {
		case g.quality < guesses[0].quality-margin:
		case len(w.term) == 3 && how != stretched: // nearly every short word is a slip away
		case w.real && g.quality < typoQuality:
		case known && how != stretched && (g.quality < typoQuality || g.frequency < 10*w.cost || g.term[0] != w.term[0]):
			// A word in use is only taken for a slip of one that is far more common.
		case g.isPrefix:
			add(g.quality, prefixPattern(g.term, exactQuality))
		default:
			add(g.quality, s.readings(g.term)...)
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
			// "a way" is not "away", and "pod s" is on its way to more than "pods".
			if first := list[from].term; to > from+1 || to > from && len(first) > 1 && !slices.Contains(words.Inflections(joined), first) {
				found = append(found, s.phrase([]string{joined}, spellingQuality))
				if list[to].unfinished {
					found = append(found, prefixPattern(joined, farQuality))
				}
			}
			for _, short := range shortNames(joined) {
				found = append(found, s.phrase([]string{short}, spellingQuality))
			}
			for _, w := range list[from : to+1] {
				w.patterns = append(w.patterns, found...)
			}
		}
	}
}
