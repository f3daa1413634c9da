package words

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEach(t *testing.T) {
	for text, want := range map[string]string{
		"Fix a bug.":        "fix@0 a@1 bug@2",
		"CSIDriverIDs":      "csi@0 driver@1 ids@2 csidriverids@0 csidriverids@1 csidriverids@2",
		"--dry-run=x":       "dry@0 run@1 dryrun@0 dryrun@1 x@2",
		"v1.30.2, v1beta1.": "1.30.2@0 v1beta1@1",
		"go1.21":            "go@0 1.21@1 go1.21@0 go1.21@1",
		"ÉCOLE e\u0301 Йод": "ecole@0 e@1 йод@2",
		"内存":                "内@0 存@1 内存@0 内存@1",
		"\xff-\u0301":       "",
	} {
		var got []string
		Each(text, func(t Token) { got = append(got, fmt.Sprintf("%s@%d", t.Term, t.Position)) })
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %v, want %s", text, got, want)
		}
	}
}

func TestInflectionsJoinAFamily(t *testing.T) {
	for _, family := range []string{
		"add adds added adding", "watch watches watched watching", "policy policies", "log logs logged logging",
		"create creates created creating creation", "evict evicted eviction evictions", "remove removed removal",
		"verify verified verifying verification", "configure configuring configuration", "label labeled labelled",
		"use uses used using", "status statuses", "pvc pvcs", "ip ips", "write wrote written writing", "fix fixes fixed",
	} {
		for _, word := range strings.Fields(family) {
			for _, other := range strings.Fields(family) {
				if !slices.Contains(Inflections(word), other) {
					t.Errorf("%s does not give %s", word, other)
				}
			}
		}
	}
}

func TestInflectionsKeepStrangersApart(t *testing.T) {
	for _, pair := range []string{
		"container contains", "controller control", "operator operation", "terminal terminate", "general generate",
		"not noted", "not note", "role rolling", "plan plane", "port portion", "state station", "the thing", "new news",
		"http https", "window windows", "experiment experience", "import important", "ha has", "les less",
	} {
		a, b, _ := strings.Cut(pair, " ")
		if slices.Contains(Inflections(a), b) || slices.Contains(Inflections(b), a) {
			t.Errorf("%s and %s are joined", a, b)
		}
	}
}
