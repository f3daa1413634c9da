package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/kreltui/kreltui/internal/search/index"
)

// Changes are ranked by these rules, the first deciding most:
//
//  1. A change that carries the word as its PR beats one that mentions the number.
//  2. One that has every word as typed beats one that needed a correction.
//  3. The score: how well each word matched, with rare words counting more;
//     how close the words stand ("gzip level" beats "gzip … level"); whether a
//     word is an identifier that the note names ("--port" beats "port"); and,
//     slightly, brevity.
//  4. The newer change.
const (
	closenessWeight  = 0.45
	orderWeight      = 0.15
	identifierWeight = 0.25
	repeatWeight     = 0.04
	scoreLevels      = 1024 // scores are rounded so that a counting sort orders them
	highestScore     = 2.2
)

// hit is what one word found in one change.
type hit struct {
	positions uint64  // modulo 64
	quality   float32 // negative if only a correction matched
}

// workspace is memory that one search leaves to the next. Allocating it anew
// would cost more than the search.
type workspace struct {
	slots  []int32 // for each doc, its row in hits, counted from 1
	hits   []hit   // a row per candidate, a column per word
	levels []uint16
}

// matches is the changes that have the query's words.
type matches struct {
	words  []*word
	docs   *bitset.BitSet
	missed int // how many words each of them lacks
}

// match finds the changes in scope that lack the fewest of the words, and at
// most mayMiss of them.
func (s *searcher) match(list []*word, mayMiss int) matches {
	m := matches{words: list, docs: s.ix.NewSet()}
	columns := make([]int, len(list))
	for i := range columns {
		columns[i] = i
	}
	// A match has one of the mayMiss+1 rarest words, so only they add candidates.
	slices.SortStableFunc(columns, func(a, b int) int { return cmp.Compare(list[a].rarity(), list[b].rarity()) })
	if len(s.slots) != s.ix.Len() {
		s.slots = make([]int32, s.ix.Len())
	}
	clear(s.slots)
	for _, column := range columns[:mayMiss+1] {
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
	if len(list) == 1 {
		return m
	}

	m.missed = mayMiss
	for _, doc := range candidates {
		m.missed = min(m.missed, countMissing(list, s.row(doc, len(list))))
	}
	for _, doc := range candidates {
		if countMissing(list, s.row(doc, len(list))) > m.missed {
			m.docs.Clear(uint(doc))
		}
	}
	return m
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
		src.each(s.ix, func(batch index.Numbers) {
			for i := range batch.Len() {
				at := batch.At(i)
				h := &hits[int(slots[at>>index.PositionBits])*width]
				h.positions, h.quality = h.positions|1<<(at%64), quality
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

func countMissing(list []*word, row []hit) int {
	missing := 0
	for i, h := range row {
		if h.quality == 0 && !list[i].optional {
			missing++
		}
	}
	return missing
}

// rank orders docs, which are in doc order, best first.
func (s *searcher) rank(list []*word, docs []uint32) []uint32 {
	weights, total := make([]float32, len(list)), float32(0)
	for i, w := range list {
		weights[i] = float32(math.Log(2 + float64(s.ix.Len())/float64(w.cost+1)))
		total += weights[i]
	}
	var brevity [256]float32
	for length := range brevity {
		brevity[length] = 1 / (1 + 0.1*float32(math.Log1p(float64(length)/12)))
	}
	named, lengths := s.namedDocs(), s.ix.Lengths()

	s.levels = slices.Grow(s.levels[:0], len(docs))[:len(docs)]
	var starts [3*scoreLevels + 1]int32
	for i, doc := range docs {
		row := s.row(doc, len(list))
		score, tier := float32(0), 1
		for column, h := range row {
			quality := h.quality
			switch {
			case quality == prQuality:
				quality, tier = 1, 2
			case quality < 0:
				quality, tier = -quality, tier&^1
			}
			repeats := min(max(bits.OnesCount64(h.positions)-1, 0), 2)
			score += weights[column] * quality * (1 + repeatWeight*float32(repeats))
		}
		score = score/total + closeness(row)
		if named != nil && named.Test(uint(doc)) {
			score += identifierWeight
		}
		level := min(int(score*brevity[lengths[doc]]*(scoreLevels/highestScore)), scoreLevels-1)
		s.levels[i] = uint16(3*scoreLevels - 1 - tier*scoreLevels - level)
		starts[s.levels[i]+1]++
	}
	for level := 1; level < len(starts); level++ {
		starts[level] += starts[level-1]
	}
	ranked := make([]uint32, len(docs))
	for i, doc := range docs {
		ranked[starts[s.levels[i]]] = doc
		starts[s.levels[i]]++
	}
	return ranked
}

// closeness rewards each word for having another one near it, and more for
// being followed by the next word of the query.
func closeness(row []hit) float32 {
	if len(row) == 1 {
		return 0
	}
	var near, ordered float32
	for i, h := range row {
		var others uint64
		for j, other := range row {
			if j != i {
				others |= other.positions
			}
		}
		reach := h.positions
		for _, worth := range [...]float32{1, 0.75, 0.6, 0.45, 0.35, 0.25, 0.18, 0.12, 0.08, 0.05} {
			if reach |= bits.RotateLeft64(reach, 1) | bits.RotateLeft64(reach, -1); reach&others != 0 {
				near += worth
				break
			}
		}
		if i > 0 && (bits.RotateLeft64(row[i-1].positions, 1)|bits.RotateLeft64(row[i-1].positions, 2))&h.positions != 0 {
			ordered++
		}
	}
	return closenessWeight*near/float32(len(row)) + orderWeight*ordered/float32(len(row)-1)
}

// namedDocs returns the changes that name one of the query's words as an
// identifier, if any word is written like one.
func (s *searcher) namedDocs() *bitset.BitSet {
	var named *bitset.BitSet
	for _, c := range s.query.clauses {
		if c.filter == "" && !c.negated && looksLikeIdentifier(c.text) {
			named = s.ix.Set(index.NameKey(c.text)).Union(cmp.Or(named, s.ix.NewSet()))
		}
	}
	return named
}

func looksLikeIdentifier(text string) bool {
	for i := range len(text) {
		if c := text[i]; c == '-' || c == '_' || c == '/' || i > 0 && 'A' <= c && c <= 'Z' {
			return true
		}
	}
	return false
}
