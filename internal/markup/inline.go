package markup

import (
	"math/bits"
	"strings"
	"unicode"
)

// token is a piece of a paragraph. A possible delimiter starts out as text,
// and trades that text for an effect when its partner turns up.
type token struct {
	Span
	on, off   Style
	linkDepth int8 // +1 where a link to URL starts, -1 where it ends
}

// scanner finds the inline markup of a paragraph in one pass. Wherever it
// looks ahead, it remembers a failure, so that it never searches twice.
type scanner struct {
	src     string
	tokens  []token
	pending int // where the text starts that is in no token yet

	openers  [delimiterKinds]opener
	brackets []opener

	lastTicks   map[int]int // where the last run of each number of backticks starts
	noCodeClose bool        // no </code> lies ahead
	urlEnd      int         // the end of the last text tried as a URL
	wordEnd     int         // the end of the last word tested for being a path
	inPath      bool        // the result of that test
}

// opener is a token that waits for its partner.
type opener struct {
	token int
	end   int // the offset after it in the source; 0 for no opener
	url   string
}

// mayBeMarkup holds the bytes at which the scanner has to stop.
var mayBeMarkup = [256]bool{
	'\n': true, '\\': true, '`': true, '*': true, '_': true, '~': true,
	'[': true, ']': true, '<': true, '&': true, ':': true,
}

// scan fills s.tokens.
func (s *scanner) scan(src string) {
	*s = scanner{src: src, tokens: s.tokens[:0], brackets: s.brackets[:0]}
	for i := 0; i < len(src); {
		if mayBeMarkup[src[i]] {
			i = s.markup(i)
		} else {
			i++
		}
	}
	s.flush(len(src))
}

// markup handles the byte at i. Like the methods it calls, it returns the
// offset at which to go on.
func (s *scanner) markup(i int) int {
	switch s.src[i] {
	case '\n':
		return s.emit(i, i+1, Span{Text: "\n"})
	case '\\':
		return s.backslash(i)
	case '`':
		return s.codeSpan(i)
	case '[':
		return s.openBracket(i)
	case ']':
		return s.closeBracket(i)
	case '<':
		return s.angle(i)
	case ':':
		return s.bareURL(i)
	case '&':
		if text, size := entity(s.src[i:]); size > 0 {
			return s.emit(i, i+size, Span{Text: text})
		}
		return i + 1
	}
	return s.delimiterRun(i)
}

func (s *scanner) flush(end int) {
	if s.pending < end {
		s.tokens = append(s.tokens, token{Span: Span{Text: s.src[s.pending:end]}})
	}
}

// emit puts a span in the place of src[start:end], and returns end.
func (s *scanner) emit(start, end int, span Span) int {
	s.flush(start)
	s.tokens = append(s.tokens, token{Span: span})
	s.pending = end
	return end
}

// hold keeps src[start:end] as text, in a token that can be rewritten later.
func (s *scanner) hold(start, end int) opener {
	s.emit(start, end, Span{Text: s.src[start:end]})
	return opener{token: len(s.tokens) - 1, end: end}
}

func (s *scanner) backslash(i int) int {
	if i >= s.wordEnd {
		start := s.wordEnd + strings.LastIndexAny(s.src[s.wordEnd:i], " \n") + 1
		s.wordEnd = i + runWhile(s.src[i:], func(c byte) bool { return c > ' ' && c != '`' })
		s.inPath = isWindowsPath(s.src[start:s.wordEnd], i-start)
	}
	switch next := byteAt(s.src, i+1); {
	case s.inPath:
	case next == '\n':
		return s.emit(i, i+2, Span{Text: "\n", Style: Break})
	case isPunct(next):
		return s.emit(i, i+2, Span{Text: s.src[i+1 : i+2]})
	}
	return i + 1
}

// isWindowsPath reports whether the backslashes of a word, the first of which
// is at first, separate names. One that can escape nothing gives them all away.
func isWindowsPath(word string, first int) bool {
	drive := byteAt(word, first-1) == ':' && unicode.IsUpper(rune(byteAt(word, first-2))) && !isAlnum(byteAt(word, first-3))
	if drive && byteAt(word, first+1) != '\\' || strings.Contains(word, `%\.`) {
		return true
	}
	for i := first; i < len(word); i++ {
		if word[i] == '\\' {
			if i++; isAlnum(byteAt(word, i)) {
				return true
			}
		}
	}
	return false
}

func (s *scanner) codeSpan(i int) int {
	n := runOf(s.src[i:], '`')
	end := s.findTicks(i+n, n)
	if end < 0 {
		return i + n
	}
	code := strings.ReplaceAll(s.src[i+n:end], "\n", " ")
	if isBlank(code) {
		return end + n
	}
	if code[0] == ' ' && code[len(code)-1] == ' ' {
		code = code[1 : len(code)-1]
	}
	return s.emit(i, end+n, Span{Text: code, Style: Code})
}

// findTicks returns the offset of the next run of exactly n backticks, or -1.
func (s *scanner) findTicks(from, n int) int {
	if s.lastTicks != nil && s.lastTicks[n] < from {
		return -1
	}
	for at, size := nextTicks(s.src, from); size > 0; at, size = nextTicks(s.src, at+size) {
		if size == n {
			return at
		}
	}
	s.lastTicks = map[int]int{}
	for at, size := nextTicks(s.src, from); size > 0; at, size = nextTicks(s.src, at+size) {
		s.lastTicks[size] = at
	}
	return -1
}

func nextTicks(s string, from int) (at, size int) {
	offset := strings.IndexByte(s[from:], '`')
	if offset < 0 {
		return 0, 0
	}
	return from + offset, runOf(s[from+offset:], '`')
}

// spans scans a paragraph and returns its text with the styles applied.
func (s *scanner) spans(src string) []Span {
	s.scan(src)
	spans := make([]Span, 0, len(s.tokens))
	var (
		depth [8]int // how often each style is open
		style Style
		links int
		url   string
	)
	for _, t := range s.tokens {
		switch {
		case t.on != 0:
			depth[bits.TrailingZeros8(uint8(t.on))]++
			style |= t.on
		case t.off != 0:
			open := &depth[bits.TrailingZeros8(uint8(t.off))]
			if *open--; *open == 0 {
				style &^= t.off
			}
		case t.linkDepth != 0:
			if links == 0 {
				url = t.URL
			}
			links += int(t.linkDepth)
		case t.Style == Break:
			spans = append(spans, t.Span)
		case t.Text != "":
			t.Style |= style
			if links > 0 {
				t.URL = url
			}
			spans = append(spans, t.Span)
		}
	}
	return trimLines(mergeSpans(spans))
}

// mergeSpans joins neighbours that look the same, in place.
func mergeSpans(spans []Span) []Span {
	merged := spans[:0]
	for len(spans) > 0 {
		span, n := spans[0], 1
		for n < len(spans) && spans[n].Style == span.Style && spans[n].URL == span.URL &&
			span.Text != "\n" && spans[n].Text != "\n" {
			n++
		}
		if n > 1 {
			span.Text = Text(spans[:n])
		}
		merged, spans = append(merged, span), spans[n:]
	}
	return merged
}

// trimLines drops empty lines and the space around each line, in place.
func trimLines(spans []Span) []Span {
	kept := spans[:0]
	for _, span := range spans {
		switch {
		case span.Text == "\n":
			if kept = trimEnd(kept); len(kept) == 0 {
				continue
			}
		case len(kept) == 0 || kept[len(kept)-1].Text == "\n":
			if span.Text = strings.TrimLeftFunc(span.Text, unicode.IsSpace); span.Text == "" {
				continue
			}
		}
		kept = append(kept, span)
	}
	return trimEnd(kept)
}

func trimEnd(spans []Span) []Span {
	for ; len(spans) > 0; spans = spans[:len(spans)-1] {
		last := &spans[len(spans)-1]
		if last.Text = strings.TrimRightFunc(last.Text, unicode.IsSpace); last.Text != "" {
			break
		}
	}
	return spans
}
