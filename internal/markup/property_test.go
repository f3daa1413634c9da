package markup

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

var fragments = []string{
	"tea", "é", "1", "x", " ", " ", "  ", "\n", "\n\n", "\n- ", "\n  - ", "\n2. ", "\n1) ", "\n> ", "\n# ", "\n```", "\n~~~", "\n---", "\n    ",
	"|", "\n|-|-|\n", "*", "**", "_", "__", "~", "~~", "`", "``", `\`, "[", "]", "(", ")", "!", ":", ".", "-", "+", "=", "#", "@", `"`, ";", "/",
	"](https://e.test/a)", "](b)", "]: ", "https://e.test", "ftp://e.test", "www.", "e.test", "<", ">", "<pod>", "<br>", "<b>", "</b>", "<i>", "</i>",
	"<code>", "</code>", `<a href="https://e.test">`, "</a>", "\n<table>", "<td>", "<tr>", "</table>", "&", "&amp;", "&#27;", "#27", "&#32;", "\x1b[", "\u3000",
}

func checkAll(t *testing.T, md string) {
	t.Helper()
	if clean := Clean(md); !utf8.ValidString(clean) || Clean(clean) != clean {
		t.Fatalf("Clean(%q) = %q", md, clean)
	}
	plain := Plain(md)
	if Clean(plain) != plain || strings.Contains(plain, "\t") {
		t.Fatalf("Plain(%q) = %q, which has a control character", md, plain)
	}
	var slow strings.Builder
	if writePlain(&slow, Parse(md), ""); plain != slow.String() {
		t.Fatalf("Plain(%q) = %q, but %q without the short cut", md, plain, slow.String())
	}
	checkSafe(t, md)
	checkEscape(t, md)
}

func TestRandomNotes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		var md strings.Builder
		for range random.IntN(14) {
			md.WriteString(fragments[random.IntN(len(fragments))])
		}
		checkAll(t, md.String())
	}
}

func FuzzMarkup(f *testing.F) {
	for _, md := range literals {
		f.Add(md)
	}
	for md := range meanings {
		f.Add(md)
	}
	f.Fuzz(checkAll)
}

// Half a megabyte takes a fraction of a second, and minutes if work is quadratic.
func TestTimeIsLinear(t *testing.T) {
	for _, unit := range []string{
		"[", "[a](", `[a](b "`, "[a]( ", "*a ", "__a ", "<", "<a ", "<code>", "&", "&a", `\`, `\_`, "@a", "`a`` ", "http://%", "http://a)'",
		"- ", "> ", "- a\n", "a\n", "\n", "a|\n", "-|\n", "<table>\n", "<table>\n\n", "<table><td>", "\x1b]", "<b>a</b><i>b</i>",
	} {
		md := strings.Repeat(unit, 1<<19/len(unit))
		start := time.Now()
		Plain(md)
		Safe(md)
		Escape(md)
		if took := time.Since(start); took > 10*time.Second {
			t.Errorf("repeating %q took %v", unit, took)
		}
	}
}
