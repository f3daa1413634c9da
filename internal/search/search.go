package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/search/index"
	"github.com/kreltui/kreltui/internal/search/words"
)

// AllProjects as Options.Project searches every project.
const AllProjects = "*"

// Options say where and how to search.
type Options struct {
	Project    string // searched unless the query names another; empty for Kubernetes
	ByVersion  bool   // sort by version even when there are words to rank by
	Typing     bool   // the end of the query may be a half-typed filter
	Bookmarked *bitset.BitSet
	// Within, if not nil, limits the search to these docs, and is the order of
	// results that are not ranked.
	Within []uint32
}

// Result is the answer to a query.
type Result struct {
	Docs        []uint32
	Ranked      bool
	Corrections []Correction
	Ignored     []string // words that the best results lack
	Problems    []error  // filter values that do not exist, and were passed over
	Cause       string   // why there are no results

	ix       *index.Index
	matched  *bitset.BitSet // by the words alone
	filters  []filter
	spans    []span
	patterns []pattern
}

// Correction says how a word was read.
type Correction struct{ Typed, Read string }

// Engine runs searches, one at a time, and keeps memory between them.
type Engine struct{ workspace }

// searcher is the state of one search.
type searcher struct {
	*workspace
	Options
	lexicon
	ix      *index.Index
	query   Query
	project string
	scope   *bitset.BitSet
	result  *Result
}

// Search answers a query. Like all reads of an index, it must run inside
// index.Guard.
func (e *Engine) Search(ix *index.Index, query Query, opts Options) *Result {
	s := searcher{workspace: &e.workspace, Options: opts, ix: ix, query: query, result: &Result{ix: ix}}
	r := s.result
	s.setScope()
	s.addFilters()
	m := s.matchWords()
	r.matched = m.docs

	passing := r.Without("-")
	switch {
	case len(m.words) > 0 && !opts.ByVersion:
		r.Docs, r.Ranked = s.rank(m.words, index.Members(passing)), true
	case opts.Within != nil:
		r.Docs = slices.DeleteFunc(slices.Clone(opts.Within), func(doc uint32) bool { return !passing.Test(uint(doc)) })
	default:
		r.Docs = s.inVersionOrder(passing)
	}
	s.explain(m)
	return r
}

// Project returns the project that a query is about: the first that it names,
// or else the given one.
func (q Query) Project(fallback string) string {
	if named := q.Values(ByProject); len(named) > 0 {
		return named[0]
	}
	return cmp.Or(fallback, data.Kubernetes)
}

func (s *searcher) namesProject() bool {
	return slices.ContainsFunc(s.query.clauses, func(c clause) bool {
		return c.filter == ByProject && len(c.values) > 0 || c.filter == ByPR && !c.negated && c.values[0][0] != '#'
	})
}

func (s *searcher) setScope() {
	s.project = s.query.Project(s.Project)
	switch {
	case s.Within != nil:
		s.scope = s.ix.NewSet()
		for _, doc := range s.Within {
			s.scope.Set(uint(doc))
		}
	case s.namesProject() || s.project == AllProjects:
		s.scope = s.ix.NewSet().Complement()
	default:
		s.scope = s.ix.Set("project:" + s.project)
	}
}

// releases returns the releases that a version filter chooses from.
func (s *searcher) releases() []index.Release {
	if s.project == AllProjects || len(s.query.Values(ByProject)) > 1 || len(s.ix.Releases(s.project)) == 0 {
		return s.ix.AllReleases()
	}
	return s.ix.Releases(s.project)
}

func (s *searcher) addFilters() {
	for _, c := range s.query.clauses {
		var docs *bitset.BitSet
		switch {
		case c.filter != "":
			docs = s.resolveFilter(c)
		case c.negated:
			docs = s.resolveExclusion(c)
		}
		if docs == nil {
			continue
		}
		f := filter{name: c.filter, source: s.query.source(c), docs: docs}
		if c.negated {
			f.name = "!" + c.filter // it narrows the counts of its own kind too
		}
		s.result.filters = append(s.result.filters, f)
	}
}

// resolveExclusion returns the docs without a word. Excluding hides notes, so
// nothing is guessed: only the word and its inflections count.
func (s *searcher) resolveExclusion(c clause) *bitset.BitSet {
	s.lexicon = lexicon{s.ix, s.ix.Vocabulary()}
	excluded := s.exactWords(c.text)
	if len(excluded) == 0 {
		return nil
	}
	w := excluded[0]
	if !c.quoted && w.literal == "" {
		w.patterns = append(w.patterns, s.spellings(words.Parts(c.text), exactQuality)...)
	}
	if key, isPR := ReadPR(c.text); isPR {
		w.pr = s.ix.Docs(key)
	}
	s.locate(w)
	docs := s.ix.NewSet()
	s.addDocs(docs, w)
	return docs.Complement()
}

// matchWords tries the words as typed, and only if nothing has them all reads
// them more freely. That is what keeps a correctly spelled query free of noise.
func (s *searcher) matchWords() matches {
	if !s.query.HasWords() {
		return matches{docs: s.scope}
	}
	s.lexicon = lexicon{s.ix, s.ix.Vocabulary()}
	list := s.readWords(false)
	if len(list) == 0 {
		return matches{docs: s.scope}
	}
	strict := s.match(list, 0)
	if strict.docs.Any() {
		return strict
	}
	if last := s.query.clauses[len(s.query.clauses)-1]; s.Typing && s.query.isOpen(last) && startsFilterName(last.text) {
		s.query = Parse(s.query.text[:last.start])
		return s.matchWords()
	}
	required := 0
	for _, w := range list {
		if !w.optional {
			required++
		}
	}
	// A sentence may lack a word, and a long one a few; two words must both match.
	if m := s.match(s.readWords(true), required/3); m.docs.Any() {
		return m
	}
	return strict
}

func startsFilterName(text string) bool {
	return slices.ContainsFunc(FilterNames, func(name string) bool { return strings.HasPrefix(name, text) })
}

// inVersionOrder lists docs newest first. Under a version filter, a backport
// sorts by its release in that filter rather than by its newest.
func (s *searcher) inVersionOrder(set *bitset.BitSet) []uint32 {
	if len(s.result.spans) == 0 {
		return index.Members(set)
	}
	docs := make([]uint32, 0, set.Count())
	for _, release := range s.releases() {
		if !s.result.inSpans(release.Version) {
			continue
		}
		for doc := range s.ix.In(release) {
			if set.Test(uint(doc)) {
				docs = append(docs, doc)
				set.Clear(uint(doc))
			}
		}
	}
	return docs
}

// Without returns the docs that match if one kind of filter is left out. That
// is what the counts beside its values are taken from.
func (r *Result) Without(filterName string) *bitset.BitSet {
	docs := r.matched.Clone()
	for _, f := range r.filters {
		if f.name != filterName {
			docs.InPlaceIntersection(f.docs)
		}
	}
	return docs
}

// explain records what to highlight, what was corrected or ignored, and why
// nothing matched.
func (s *searcher) explain(m matches) {
	r := s.result
	for _, w := range m.words {
		if !w.optional {
			r.patterns = append(r.patterns, w.patterns...)
		}
	}
	if len(r.Docs) == 0 {
		r.Cause = s.cause(m)
		return
	}
	if len(m.words) == 0 {
		return
	}
	for column, h := range s.row(r.Docs[0], len(m.words)) {
		switch w := m.words[column]; {
		case h.quality == 0 && !w.optional:
			r.Ignored = append(r.Ignored, w.text)
		case h.quality < 0:
			text := strings.Join(index.Texts(s.ix.Change(r.Docs[0])), "\n")
			if found := highlight(text, w.patterns); len(found) > 0 {
				r.Corrections = append(r.Corrections, Correction{w.text, strings.ToLower(text[found[0][0]:found[0][1]])})
			}
		}
	}
}

func (s *searcher) cause(m matches) string {
	r := s.result
	if s.scope.None() {
		return "There are no notes here."
	}
	if r.matched.None() {
		var typed []string
		for _, w := range m.words {
			docs := s.ix.NewSet()
			if s.addDocs(docs, w); w.optional {
				continue
			}
			quoted := `"` + strings.Trim(w.text, `"`) + `"`
			if docs.IntersectionCardinality(s.scope) == 0 {
				return "No note has " + quoted + "."
			}
			typed = append(typed, quoted)
		}
		return "No note has " + strings.Join(typed, " together with ") + "."
	}
	// Blame the filter whose removal brings back the fewest: the most specific fix.
	cause, fewest := "No change passes all these filters.", uint(0)
	for i, f := range r.filters {
		rest := r.matched.Clone()
		for j, other := range r.filters {
			if j != i {
				rest.InPlaceIntersection(other.docs)
			}
		}
		if n := rest.Count(); n > 0 && (fewest == 0 || n < fewest) {
			cause, fewest = fmt.Sprintf("Nothing matches %s; without it, %d would.", f.source, n), n
		}
	}
	return cause
}

// Notice says in one line how the query was read, if not as typed.
func (r *Result) Notice() string {
	var parts []string
	for _, c := range r.Corrections {
		parts = append(parts, fmt.Sprintf("read %q as %q", c.Typed, c.Read))
	}
	if len(r.Ignored) > 0 {
		parts = append(parts, "no note has every word; the best lacks "+strings.Join(r.Ignored, ", "))
	}
	return strings.Join(parts, "; ")
}
