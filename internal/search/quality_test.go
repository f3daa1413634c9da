package search_test

import (
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kreltui/kreltui/internal/testkit/corpus"
)

var (
	seed    = flag.Uint64("seed", 1, "seed of the generated queries")
	samples = flag.Int("samples", 60, "generated queries for each kind of damage")
	misses  = flag.Bool("misses", false, "list the queries whose change is not first")
)

// tally counts how often the wanted change came first, and in the top five.
type tally struct{ queries, first, topFive int }

// add runs a query. Any change that carries one of the PRs is the wanted one.
func (c *tally) add(t *testing.T, n *notes, query string, prs []int) {
	docs := n.find(query).Docs
	place := slices.IndexFunc(docs, func(doc uint32) bool {
		return slices.ContainsFunc(n.changes[doc].Merged().PRs, func(pr int) bool { return slices.Contains(prs, pr) })
	})
	c.queries++
	if place == 0 {
		c.first++
	} else if *misses {
		t.Logf("place %d of %d: %s (#%d)", place+1, len(docs), query, prs[0])
	}
	if 0 <= place && place < 5 {
		c.topFive++
	}
}

func (c *tally) report(t *testing.T, name string) (first, topFive float64) {
	first, topFive = 100*float64(c.first)/float64(c.queries), 100*float64(c.topFive)/float64(c.queries)
	t.Logf("%-16s first %5.1f%%, top five %5.1f%% of %d", name, first, topFive, c.queries)
	return first, topFive
}

func (c *tally) requireTargets(t *testing.T) {
	if first, topFive := c.report(t, "all"); first < 93 || topFive < 98 {
		t.Error("want at least 93% first and 98% in the top five; -misses lists the queries")
	}
}

func TestReferenceQueries(t *testing.T) {
	n := realNotes(t)
	var all tally
	for _, row := range corpus.Table(t, "queries.tsv") {
		var prs []int
		for number := range strings.SplitSeq(row[2], ",") {
			pr, _ := strconv.Atoi(number)
			prs = append(prs, pr)
		}
		all.add(t, n, row[1], prs)
	}
	all.requireTargets(t)
}

func TestGeneratedQueries(t *testing.T) {
	n := realNotes(t)
	m := newMemory(n, *seed)
	var all tally
	for _, d := range damages {
		var own tally
		for range *samples {
			query, doc := m.sample(d)
			own.add(t, n, query, n.changes[doc].Merged().PRs)
		}
		own.report(t, d.name)
		all = tally{all.queries + own.queries, all.first + own.first, all.topFive + own.topFive}
	}
	all.requireTargets(t)
}

func TestTypingNeverEmptiesTheList(t *testing.T) {
	n := realNotes(t)
	m := newMemory(n, *seed)
	for range *samples / 8 {
		query, doc := m.sample(damages[0])
		change, parts := n.changes[doc], strings.Fields(m.texts[doc])
		note := change.Merged()
		extras := []string{
			"v:" + note.Release.Bare(), "v:1.2.." + note.Release.MinorName(), "is:" + change.Bucket.String(), "!kind:theme",
			"!sig:ui,docs", "!v:0.9", "!postgres", `!"the zebra"`, "project:kubernetes", "#" + strconv.Itoa(note.PRs[0]), strconv.Itoa(note.PRs[0]),
			note.URL(change.Project, note.PRs[0]), `"` + strings.ReplaceAll(parts[0]+" "+parts[1], `"`, "") + `"`,
		}
		for prefix, values := range map[string][]string{"kind:": note.Kinds, "sig:": note.SIGs, "@": note.Authors} {
			if len(values) > 0 {
				extras = append(extras, prefix+values[0])
			}
		}
		for _, extra := range extras {
			for _, whole := range []string{query + " " + extra, extra + " " + query} {
				if r := n.find(whole); !slices.Contains(r.Docs, uint32(doc)) || r.Notice() != "" {
					continue
				}
				for end := range len(whole) {
					if r := n.typing(whole[:end+1]); len(r.Docs) == 0 {
						t.Errorf("on the way to %q, %q finds nothing: %s", whole, whole[:end+1], r.Cause)
						break
					}
				}
			}
		}
	}
}
