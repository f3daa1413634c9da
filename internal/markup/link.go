package markup

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxURL is about where terminals stop accepting hyperlinks. It also
	// bounds the cost of repeating a URL on every line of a long label.
	maxURL = 2048
	// maxParens bounds the nesting in a link's target, and with it how often
	// the same text can be tried as one.
	maxParens = 4
)

// IsWebURL reports whether s is an http or https URL with a host, and without
// spaces or control characters.
func IsWebURL(s string) bool {
	if !hasPrefixFold(s, "https://") && !hasPrefixFold(s, "http://") || !utf8.ValidString(s) ||
		strings.ContainsFunc(s, func(r rune) bool { return isControl(r) || unicode.IsSpace(r) }) {
		return false
	}
	u, err := url.Parse(s)
	return err == nil && u.Hostname() != ""
}

// webTarget returns a link's target in a form that is inert both in Markdown
// and in a terminal's hyperlink, or "" if it is not on the web.
func webTarget(target string) string {
	if len(target) > maxURL || !IsWebURL(target) {
		return ""
	}
	if runWhile(target, isURLByte) == len(target) && !strings.Contains(target, "&#") {
		return target
	}
	var out strings.Builder
	for i, c := range []byte(target) {
		if (isURLByte(c) || c == '[' || c == ']') && !strings.HasPrefix(target[i:], "&#") {
			out.WriteByte(c)
		} else {
			fmt.Fprintf(&out, "%%%02X", c)
		}
	}
	if !IsWebURL(out.String()) {
		return ""
	}
	return out.String()
}

func isURLByte(c byte) bool {
	switch c {
	case '<', '>', '"', '`', '\\', '|', '[', ']':
		return false
	}
	return ' ' < c && c <= '~'
}

// bareURL handles a colon, which may follow the scheme of a URL.
func (s *scanner) bareURL(i int) int {
	if i < s.urlEnd || !strings.HasPrefix(s.src[i:], "://") {
		return i + 1
	}
	var start int
	switch before := s.src[s.pending:i]; {
	case hasSuffixFold(before, "https"):
		start = i - len("https")
	case hasSuffixFold(before, "http"):
		start = i - len("http")
	default:
		return i + 1
	}
	s.urlEnd = i + runWhile(s.src[i:], isURLByte)
	end := start + urlLength(s.src[start:s.urlEnd])
	text := decodeEntities(s.src[start:end])
	if target := webTarget(text); target != "" {
		s.urlEnd = end
		return s.emit(start, end, Span{Text: text, URL: target})
	}
	return i + 1
}

// urlLength leaves out the punctuation of the sentence around a URL.
func urlLength(s string) int {
	unopened := strings.Count(s, ")") - strings.Count(s, "(")
	for {
		s = strings.TrimRight(s, ".,:;!?*_~'")
		if unopened <= 0 || !strings.HasSuffix(s, ")") {
			return len(s)
		}
		s, unopened = s[:len(s)-1], unopened-1
	}
}

func (s *scanner) openBracket(i int) int {
	start := i
	if i > s.pending && s.src[i-1] == '!' && !isAlnum(byteAt(s.src, i-2)) {
		start-- // an image, which becomes a link to it
	}
	s.brackets = append(s.brackets, s.hold(start, i+1))
	return i + 1
}

func (s *scanner) closeBracket(i int) int {
	if len(s.brackets) == 0 {
		return i + 1
	}
	open := s.brackets[len(s.brackets)-1]
	s.brackets = s.brackets[:len(s.brackets)-1]
	target, size := linkTarget(s.src[i+1:])
	if size == 0 {
		return i + 1
	}
	target = decodeEntities(target)
	open.url = webTarget(target)
	if open.url == "" && (isAlnum(byteAt(s.src, open.end-2)) || open.end == i) {
		return i + 1 // handlers[0](event)
	}
	end := i + 1 + size
	if open.end == i {
		s.tokens[open.token].Text = ""
		return s.emit(i, end, Span{Text: target, URL: open.url})
	}
	return s.link(open, i, end)
}

// link makes a link from an opener to the closer at src[start:end].
func (s *scanner) link(open opener, start, end int) int {
	closer := s.hold(start, end)
	s.tokens[open.token] = token{Span: Span{URL: open.url}, linkDepth: 1}
	s.tokens[closer.token] = token{linkDepth: -1}
	return end
}

// linkTarget reads `(target "title")` from the start of s. The size is 0 if
// that is not what s starts with.
func linkTarget(s string) (target string, size int) {
	if byteAt(s, 0) != '(' {
		return "", 0
	}
	start := len(s) - len(strings.TrimLeft(s[1:], " \n"))
	i := start
	for depth := 0; byteAt(s, i) > ' ' && (s[i] != ')' || depth > 0); i++ {
		switch {
		case s[i] == '\\' && isPunct(byteAt(s, i+1)):
			i++
		case s[i] == ')':
			depth--
		case s[i] == '(':
			if depth++; depth > maxParens {
				return "", 0
			}
		}
	}
	target = strings.TrimSuffix(strings.TrimPrefix(s[start:i], "<"), ">")
	i += indentOf(s[i:])
	if quote := byteAt(s, i); quote == '"' || quote == '\'' {
		i += strings.IndexByte(s[i+1:], quote) + 2
		i += indentOf(s[i:])
	}
	if byteAt(s, i) != ')' {
		return "", 0
	}
	return unescape(target), i + 1
}

// unescape drops the backslashes before punctuation.
func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && isPunct(byteAt(s, i+1)) {
			i++
		}
		out = append(out, s[i])
	}
	return string(out)
}
