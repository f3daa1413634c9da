package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/hbollon/go-edlib"
	"github.com/sahilm/fuzzy"

	"github.com/kreltui/kreltui/internal/search/index"
	"github.com/kreltui/kreltui/internal/search/words"
)

// How good each way of reading a word is. For "watch": watch, then watches,
// then watcher; for "wacth", watch as a correction.
const (
	exactQuality      = 1.0
	spellingQuality   = 0.95 // the same identifier, split or joined differently
	inflectionQuality = 0.85
	prefixQuality     = 0.7
	typoQuality       = 0.7
	farTypoQuality    = 0.5
)

// pattern is one reading of a query word: terms that must follow each other.
type pattern struct {
	steps     []step
	quality   float32
	corrected bool
}

// step matches any of its terms, or any term with its prefix.
type step struct {
	terms  []string
	prefix string
}

func (s step) matches(term []byte) bool {
	return s.prefix != "" && strings.HasPrefix(string(term), s.prefix) ||
		slices.ContainsFunc(s.terms, func(t string) bool { return t == string(term) })
}

// lexicon finds the readings of words in an index's vocabulary.
type lexicon struct {
	ix    *index.Index
	terms index.Vocabulary
}

func (l lexicon) frequency(term string) int {
	if n, ok := l.terms.Find(term); ok {
		return l.ix.Frequency(n, n+1)
	}
	return 0
}

func (l lexicon) has(term string) bool {
	_, ok := l.terms.Find(term)
	return ok
}

func (l lexicon) hasPrefix(prefix string) bool {
	from, to := l.terms.WithPrefix(prefix)
	return from < to
}

func stem(term string) string {
	env := snowballstem.NewEnv(term)
	english.Stem(env)
	return env.Current()
}

// forms returns the vocabulary's inflections of a term, itself included.
func (l lexicon) forms(term string) []string {
	// Plurals of acronyms ("pvcs") are not English enough for the stemmer.
	candidates := []string{term, term + "s"}
	if singular, ok := strings.CutSuffix(term, "s"); ok && len(singular) >= 3 {
		candidates = append(candidates, singular)
	}
	forms := slices.DeleteFunc(candidates, func(t string) bool { return !l.has(t) })
	root := stem(term)
	if len(root) < 3 || isDigit(term[len(term)-1]) {
		return forms
	}
	// A stem can differ from its words in its last letter: policy, polici.
	from, to := l.terms.WithPrefix(root[:len(root)-1] + strings.TrimRight(root[len(root)-1:], "ie"))
	for n := from; n < to; n++ {
		const longestEnding = 7
		other := l.terms.Term(n)
		if len(other) <= len(root)+longestEnding && !slices.Contains(forms, other) && stem(other) == root {
			forms = append(forms, other)
		}
	}
	return forms
}

// phrase is the pattern for parts in a row, each in any inflection.
func (l lexicon) phrase(parts []string, quality float32) pattern {
	p := pattern{quality: quality}
	for _, part := range parts {
		p.steps = append(p.steps, step{terms: l.forms(part)})
	}
	return p
}

// readings returns what a correctly spelled term can match.
func (l lexicon) readings(term string) []pattern {
	patterns := []pattern{{steps: []step{{terms: []string{term}}}, quality: exactQuality}, l.phrase([]string{term}, inflectionQuality)}
	// "eventedpleg" finds "evented pleg".
	const shortestPart = 3
	for cut := shortestPart; cut <= len(term)-shortestPart; cut++ {
		if head, tail := term[:cut], term[cut:]; l.has(head) && l.has(tail) && !isStopWord(head) && !isStopWord(tail) {
			patterns = append(patterns, l.phrase([]string{head, tail}, spellingQuality))
		}
	}
	for _, alias := range aliases {
		short, long := alias[0], alias[1]
		if strings.TrimSuffix(term, "s") == short || term == short {
			patterns = append(patterns, l.spellings(strings.Fields(long), spellingQuality)...)
		}
	}
	return patterns
}

// spellings is the patterns for a name written in parts or as one word.
func (l lexicon) spellings(parts []string, quality float32) []pattern {
	patterns := []pattern{l.phrase(parts, quality)}
	if len(parts) > 1 {
		patterns = append(patterns, l.phrase([]string{strings.Join(parts, "")}, quality))
	}
	return patterns
}

// guess is a term that a mistyped word may have meant.
type guess struct {
	term      string
	quality   float32
	frequency int
	isPrefix  bool
}

// corrections returns the likeliest terms for a mistyped or abbreviated word.
func (l lexicon) corrections(term string, unfinished bool) []guess {
	const shortest, most = 3, 12
	if len(term) < shortest || isDigit(term[0]) {
		return nil
	}
	guesses := l.typos(term, unfinished)
	if len(term) > shortest {
		guesses = append(guesses, l.abbreviations(term)...)
	}
	for i := range guesses {
		guesses[i].frequency = l.frequency(guesses[i].term)
	}
	slices.SortStableFunc(guesses, func(a, b guess) int {
		return cmp.Or(cmp.Compare(b.quality, a.quality), cmp.Compare(b.frequency, a.frequency))
	})
	seen := map[string]bool{term: true}
	guesses = slices.DeleteFunc(guesses, func(g guess) bool {
		repeated := seen[g.term]
		seen[g.term] = true
		return repeated
	})
	return guesses[:min(len(guesses), most)]
}

// typos finds terms one slip away, or two for a long word. A word with a digit
// gets none: v1beta2 is not a slip for v1beta3.
func (l lexicon) typos(term string, unfinished bool) []guess {
	slips := 1
	if len(term) >= 8 {
		slips = 2
	}
	digits := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, s)
	}
	var guesses []guess
	letters, wanted, number := l.ix.Letters(), words.Letters(term), digits(term)
	for n := range letters.Len() {
		has := letters.At(n)
		if bits.OnesCount32(wanted&^has) > slips {
			continue
		}
		other := l.terms.Term(n)
		switch {
		case len(other) < len(term)-slips:
		case len(other) <= len(term)+slips && bits.OnesCount32(has&^wanted) <= slips:
			// Two slips that both hit the first letters make another word.
			if other[0] != term[0] && (len(other) < 2 || other[1] != term[1] && other[0] != term[1] && other[1] != term[0]) {
				continue
			}
			if distance := edlib.OSADamerauLevenshteinDistance(term, other); distance <= slips && (number == "" || digits(other) == number) {
				guesses = append(guesses, guess{term: other, quality: []float32{typoQuality, typoQuality, farTypoQuality}[distance]})
			}
		case unfinished && number == "" && len(term) >= 5 && other[:2] == term[:2] && len(other) > len(term):
			head := other[:len(term)]
			if (n == 0 || !strings.HasPrefix(l.terms.Term(n-1), head)) && edlib.OSADamerauLevenshteinDistance(term, head) == 1 {
				guesses = append(guesses, guess{term: head, quality: farTypoQuality - 0.1, isPrefix: true})
			}
		}
	}
	return guesses
}

// abbreviations finds terms that hold a word's letters in order, as fzf would:
// "cgrpdrv" in "cgroupdriver". Matching terms instead of whole notes is what
// keeps this from matching everything.
func (l lexicon) abbreviations(term string) []guess {
	// The library's score overflows on long exact runs.
	const longest, most = 30, 8
	if len(term) > longest {
		return nil
	}
	var candidates []string
	letters, wanted := l.ix.Letters(), words.Letters(term)
	from, to := l.terms.WithPrefix(term[:1])
	for n := from; n < to; n++ {
		if other := l.terms.Term(n); wanted&^letters.At(n) == 0 && len(other) > len(term) && len(other) <= 3*len(term)+6 {
			candidates = append(candidates, other)
		}
	}
	matches := fuzzy.Find(term, candidates)
	// The less an abbreviation leaves out, the likelier it is.
	slices.SortStableFunc(matches, func(a, b fuzzy.Match) int { return cmp.Compare(len(a.Str), len(b.Str)) })
	var guesses []guess
	for _, match := range matches[:min(len(matches), most)] {
		kept := float32(len(term)) / float32(len(match.Str))
		guesses = append(guesses, guess{term: match.Str, quality: 0.3 + 0.4*kept})
	}
	return guesses
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
