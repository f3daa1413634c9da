// Package markup says what a note's Markdown means, and makes text from
// outside safe to show.
//
// Authors write GitHub Markdown loosely. A strict parser takes <pod> for HTML,
// and */*, 2*3*4 or __init__ for emphasis, and the reader loses characters.
// Here a character is markup only where it plainly is meant so. [Parse] makes
// that decision; [Plain], [Safe] and the screen are all derived from it.
//
// Every function takes time linear in its input.
package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kreltui/kreltui/internal/ascii"
)

// Kind is a type of block.
type Kind uint8

// The kinds of blocks.
const (
	Paragraph Kind = iota
	Heading
	CodeBlock
	Item
	Quote
	Table
	Rule
)

// Block is one part of a note's vertical structure.
type Block struct {
	Kind     Kind
	Gap      bool       // the author left a blank line above it
	Marker   string     // an Item's "-" or "2.", a Heading's "##", a CodeBlock's language
	Spans    []Span     // of a Paragraph or Heading
	Lines    []string   // of a CodeBlock
	Rows     [][][]Span // the cells of a Table, header first; rows may differ in length
	Children []Block    // of an Item or Quote
}

// Style is a set of inline styles.
type Style uint8

// The inline styles.
const (
	Bold Style = 1 << iota
	Italic
	Struck
	Code
	// Break marks a newline that the author asked for with <br> or a
	// backslash, as opposed to one that may only wrap the source.
	Break
)

// Span is literal text in one style. A newline is always a span of its own,
// and is the only control character that a span can hold.
type Span struct {
	Text  string
	Style Style
	URL   string // empty, or a web URL in printable ASCII
}

// Parse returns the blocks of a note. None of them is empty.
func Parse(md string) []Block {
	p := parser{}
	return p.blocks(strings.Split(normalize(md), "\n"), 0)
}

// normalize leaves the space and the newline as the only layout characters.
func normalize(md string) string {
	md = strings.ReplaceAll(Clean(md), "\t", "    ")
	return strings.ReplaceAll(md, "\u00a0", " ")
}

func isAlnum(c byte) bool { return ascii.IsDigit(c) || ascii.IsLetter(c) }
func isPunct(c byte) bool { return '!' <= c && c <= '~' && !isAlnum(c) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// byteAt returns s[i], or a space outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return ' '
	}
	return s[i]
}

// firstRune returns the first rune of s, or a space if it has none.
func firstRune(s string) rune {
	if s == "" {
		return ' '
	}
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// lastRune returns the last rune of s, or a space if it has none.
func lastRune(s string) rune {
	if s == "" {
		return ' '
	}
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}

// runOf counts the bytes equal to c that s starts with.
func runOf(s string, c byte) int {
	n := 0
	for n < len(s) && s[n] == c {
		n++
	}
	return n
}

// runWhile counts the bytes that s starts with and that pass the test.
func runWhile(s string, test func(byte) bool) int {
	n := 0
	for n < len(s) && test(s[n]) {
		n++
	}
	return n
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}
