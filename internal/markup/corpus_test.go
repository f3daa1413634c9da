package markup_test

import (
	"testing"

	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/testkit/corpus"
)

func corpusTexts(t testing.TB) []string {
	var texts []string
	for _, release := range corpus.Releases(t) {
		for i := range release.Notes {
			texts = append(texts, release.Notes[i].Text)
		}
	}
	return texts
}

func TestEveryNoteSurvivesExport(t *testing.T) {
	for _, md := range corpusTexts(t) {
		markup.CheckSafe(t, md)
	}
}

func BenchmarkPlainOnCorpus(b *testing.B) {
	texts, size := corpusTexts(b), 0
	for _, md := range texts {
		size += len(md)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		for _, md := range texts {
			markup.Plain(md)
		}
	}
	b.ReportMetric(float64(len(texts)), "notes")
}
