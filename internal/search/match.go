package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/kreltui/kreltui/internal/search/index"
)

// hit is what one word found in one change.
type hit struct {
	positions uint64  // modulo 64
	quality   float32 // negative if only a correction matched
}

// workspace is memory that one search leaves to the next. Allocating it anew
// would cost more than the search.
type workspace struct {
	slots    []int32 // for each doc, its row in hits, counted from 1
	hits     []hit   // a row per candidate, a column per word
	levels   []uint16
	verdicts verdicts
}

// matches is the changes that have the query's words.
type matches struct {
	words []*word
	docs  *bitset.BitSet
	how   latitude
}

// matchWords tries the words as typed, and only if nothing has them all reads
// them more freely. That is what keeps a correctly spelled query free of noise.
func (s *searcher) matchWords() matches {
	if !s.query.HasWords() {
		return matches{docs: s.scope}
	}
	s.lexicon = lexicon{s.ix, s.ix.Vocabulary()}
	list := s.readWords(asTyped)
	if len(list) == 0 {
		return matches{docs: s.scope}
	}
	required, _ := countWords(list)
	strict := s.match(list, asTyped)
	if strict.docs.Any() && (required < sentenceWords || !s.areAllLong(strict.docs)) {
		return strict
	}
	if required <= sentenceWords+1 && strict.docs.None() {
		if m := s.match(s.readWords(stretched), stretched); m.docs.Any() {
			return m
		}
	}
	if m := s.match(s.readWords(partial), partial); m.docs.Any() {
		return m
	}
	return s.match(list, asTyped)
}

// sentenceWords is from how many words on a query is taken for pasted text.
const sentenceWords = 5

// areAllLong reports whether the docs are pages of text, which may have all the
// words of a sentence by chance.
func (s *searcher) areAllLong(docs *bitset.BitSet) bool {
	const long = 100
	lengths := s.ix.Lengths()
	return !slices.ContainsFunc(index.Members(docs), func(doc uint32) bool { return lengths[doc] < long })
}

// countWords counts the words that a match needs, and those of them that no
// note has.
func countWords(list []*word) (required, unknown int) {
	for _, w := range list {
		if !w.optional {
			required++
			if w.rarity() == 0 {
				unknown++
			}
		}
	}
	return required, unknown
}

// mayMiss says how many words a partial match may lack: a third, so that two
// words must both match. A sentence gets the names that no note has for free.
func mayMiss(list []*word) int {
	required, unknown := countWords(list)
	if known := required - unknown; known >= 3 {
		return max(required/3, unknown+known/4)
	}
	return required / 3
}

// match finds the changes in scope that have the words, or come closest to it.
func (s *searcher) match(list []*word, how latitude) matches {
	allowed := 0
	if how == partial {
		allowed = mayMiss(list)
	}
	m := matches{words: list, docs: s.ix.NewSet(), how: how}
	columns := make([]int, len(list))
	for i := range columns {
		columns[i] = i
	}
	// A match has one of the allowed+1 rarest words, so only they add candidates.
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(list[a].rarity(), list[b].rarity()) })
	if len(s.slots) != s.ix.Len() {
		s.slots = make([]int32, s.ix.Len())
	} else {
		clear(s.slots)
	}
	for _, column := range columns[:allowed+1] {
		s.addDocs(m.docs, list[column])
	}
	m.docs.InPlaceIntersection(s.scope)
	candidates := index.Members(m.docs)
	for row, doc := range candidates {
		s.slots[doc] = int32(row + 1)
	}
	// Row 0 takes the hits of all other docs, which saves a branch per occurrence.
	cells := (len(candidates) + 1) * len(list)
	s.hits = slices.Grow(s.hits[:0], cells)[:cells]
	clear(s.hits)
	for column := 0; column < len(list) && len(candidates) > 0; column++ {
		s.collect(list[column], column, len(list))
	}
	if len(list) > 1 {
		s.keepClosest(m, candidates, allowed)
	}
	return m
}

// keepClosest drops the candidates that lack too many words, or that need more
// of them left out or stretched than others do.
func (s *searcher) keepClosest(m matches, candidates []uint32, mayLack int) {
	const unfit = math.MaxUint16
	required, _ := countWords(m.words)
	s.levels = slices.Grow(s.levels[:0], len(candidates))[:len(candidates)]
	fewest := unfit - 2
	for i, doc := range candidates {
		missing, stretches := 0, 0
		for column, h := range s.row(doc, len(m.words)) {
			if w := m.words[column]; h.quality == 0 && !w.optional {
				// A quoted phrase is meant, unless it came with a pasted sentence.
				if missing++; w.exact && len(w.patterns[0].steps) > 1 && required < sentenceWords {
					missing += mayLack
				}
			} else if h.quality < 0 && w.real {
				stretches++
			}
		}
		faults := missing + stretches
		if missing > mayLack || stretches > max(required/2, 1) {
			faults = unfit
		}
		s.levels[i], fewest = uint16(faults), min(fewest, faults)
	}
	if m.how == partial && required >= sentenceWords {
		fewest++ // the note with one word more may have it by chance
	}
	for i, doc := range candidates {
		if int(s.levels[i]) > fewest {
			m.docs.Clear(uint(doc))
		}
	}
}

func (w *word) rarity() int {
	if w.optional {
		return math.MaxInt
	}
	return w.cost + len(w.pr)
}

func (s *searcher) addDocs(docs *bitset.BitSet, w *word) {
	set := docs.Words()
	for _, src := range w.sources {
		src.each(s.ix, func(batch index.Numbers) {
			for i := range batch.Len() {
				doc := batch.At(i) >> index.PositionBits
				set[doc/64] |= 1 << (doc % 64)
			}
		})
	}
	for _, doc := range w.pr {
		docs.Set(uint(doc))
	}
}

func (s *searcher) collect(w *word, column, width int) {
	// Later sources overwrite earlier ones, so the best goes last.
	slices.SortStableFunc(w.sources, func(a, b source) int { return cmp.Compare(a.merit(), b.merit()) })
	slots, hits := s.slots, s.hits[column:]
	for _, src := range w.sources {
		quality := src.quality
		if src.corrected {
			quality = -quality
		}
		// A phrase is found at its last word, and covers those before it too.
		span := min(max(src.span, 1), 8)
		covered := bits.RotateLeft64(1<<span-1, 1-span)
		src.each(s.ix, func(batch index.Numbers) {
			for i := range batch.Len() {
				at := batch.At(i)
				h := &hits[int(slots[at>>index.PositionBits])*width]
				h.positions, h.quality = h.positions|bits.RotateLeft64(covered, int(at%64)), quality
			}
		})
	}
	for _, doc := range w.pr {
		hits[int(slots[doc])*width].quality = prQuality
	}
}

// prQuality marks the hit of a word that is the change's PR number.
const prQuality = 2

func (src source) merit() float32 {
	if src.corrected {
		return src.quality - 1
	}
	return src.quality
}

func (s *searcher) row(doc uint32, width int) []hit {
	return s.hits[int(s.slots[doc])*width:][:width]
}
