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
//  2. One that has every word as typed beats one that needed a correction,
//     unless words are missing anyway.
//  3. The score: how well each word matched, with rare words counting more;
//     how close the words stand ("gzip level" beats "gzip … level"); whether a
//     word is an identifier that the note names ("--port" beats "port"); whether
//     it is in the wording that is shown; and, slightly, brevity.
//  4. The newer change.
const (
	closenessWeight  = 0.35
	orderWeight      = 0.12
	identifierWeight = 0.25
	repeatWeight     = 0.04
	hiddenQuality    = 0.85 // of a word that is only in a heading or another wording
	scoreLevels      = 1024 // scores are rounded so that a counting sort orders them
	highestScore     = 2.2
)

// rank orders docs, which are in doc order, best first.
func (s *searcher) rank(m matches, docs []uint32) []uint32 {
	list := m.words
	weights, total := make([]float32, len(list)), float32(0)
	for i, w := range list {
		weights[i] = float32(math.Log(2 + float64(s.ix.Len())/float64(w.cost+1)))
		total += weights[i]
	}
	var brevity, certainty [256]float32
	for length := range brevity {
		brevity[length] = 1 / (1 + 0.1*float32(math.Log1p(float64(length)/12)))
		// Positions wrap round, so in a long note words can seem close by chance.
		certainty[length] = 1 / max(1, float32(math.Sqrt(float64(length)/64)))
	}
	named, lengths := s.namedDocs(), s.ix.Lengths()

	s.levels = slices.Grow(s.levels[:0], len(docs))[:len(docs)]
	var starts [3*scoreLevels + 1]int32
	for i, doc := range docs {
		row := s.row(doc, len(list))
		score, tier, shown := float32(0), 1, uint64(1)<<lengths[doc]-1
		for column, h := range row {
			quality := h.quality
			switch {
			case quality == prQuality:
				quality, tier = 1, 2
			case quality < 0 && m.how == partial:
				quality = -quality
			case quality < 0:
				quality, tier = -quality, tier&^1
			}
			if h.positions&shown == 0 && tier < 2 {
				quality *= hiddenQuality
			}
			repeats := min(max(bits.OnesCount64(h.positions)-1, 0), 2)
			score += weights[column] * quality * (1 + repeatWeight*float32(repeats))
		}
		score = score/total + closeness(row)*certainty[lengths[doc]]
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
		if i > 0 && (row[i-1].positions|bits.RotateLeft64(row[i-1].positions, 1)|bits.RotateLeft64(row[i-1].positions, 2))&h.positions != 0 {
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
