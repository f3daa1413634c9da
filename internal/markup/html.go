package markup

import (
	"cmp"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/kreltui/kreltui/internal/ascii"
)

// maxEntity is the length of the longest named entity.
const maxEntity = len("&CounterClockwiseContourIntegral;")

// entity decodes the entity that s starts with; the size is 0 if there is
// none. One that stands for a control character is shown as it was written.
func entity(s string) (text string, size int) {
	name := s[1:min(len(s), maxEntity)]
	size = runWhile(name, func(c byte) bool { return isAlnum(c) || c == '#' }) + 2
	if byteAt(s, size-1) != ';' {
		return "", 0
	}
	text = html.UnescapeString(s[:size])
	// UnescapeString also decodes a mere prefix, such as that of "&notes;".
	if len(text) > 1 && strings.HasSuffix(text, ";") || strings.ContainsFunc(text, isControl) || firstRune(text) == utf8.RuneError {
		return "", 0
	}
	if text == "\u00a0" {
		text = " "
	}
	return text, size
}

func decodeEntities(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		if s[i] == '&' {
			if text, size := entity(s[i:]); size > 0 {
				out = append(out, text...)
				i += size - 1
				continue
			}
		}
		out = append(out, s[i])
	}
	return string(out)
}

// tag is something shaped like an HTML tag. Most are placeholders.
type tag struct {
	name       string // in lower case; empty if there is no tag
	attributes string
	closing    bool
	size       int
}

// parseTag reads the tag that s starts with. Words after the name must be
// attributes, which tells <a href="x"> from <a number>.
func parseTag(s string) tag {
	if s[0] != '<' {
		return tag{}
	}
	end := 1 + strings.IndexAny(s[1:], "<>\n")
	if s[end] != '>' {
		return tag{}
	}
	body, closing := strings.CutPrefix(s[1:end], "/")
	n := runWhile(body, ascii.IsLetter)
	attributes := strings.TrimRight(body[n:], " /")
	if attributes != "" && (attributes[0] > ' ' || !strings.Contains(attributes, "=")) {
		return tag{}
	}
	return tag{name: strings.ToLower(body[:n]), attributes: attributes, closing: closing, size: end + 1}
}

func (t tag) attribute(name string) string {
	_, value, _ := strings.Cut(t.attributes, " "+name+"=")
	end := " "
	if quote := byteAt(value, 0); quote == '"' || quote == '\'' {
		end, value = value[:1], value[1:]
	}
	value, _, _ = strings.Cut(value, end)
	return decodeEntities(value)
}

// angle handles "<": an autolink, a known tag, or else text.
func (s *scanner) angle(i int) int {
	if n := runWhile(s.src[i+1:], isURLByte); byteAt(s.src, i+1+n) == '>' {
		text := decodeEntities(s.src[i+1 : i+1+n])
		if target := webTarget(text); target != "" {
			return s.emit(i, i+n+2, Span{Text: text, URL: target})
		}
	}
	t := parseTag(s.src[i:])
	end := i + t.size
	switch t.name {
	case "br":
		return s.emit(i, end, Span{Text: "\n", Style: Break})
	case "img":
		if src := t.attribute("src"); src != "" {
			return s.emit(i, end, Span{Text: cmp.Or(t.attribute("alt"), src), URL: webTarget(src)})
		}
		return i + 1
	case "code":
		return s.codeTag(i, t)
	case "a":
		return s.anchor(i, t)
	case "b", "strong":
		s.delimit(boldTag, i, end, !t.closing, t.closing)
	case "i", "em":
		s.delimit(italicTag, i, end, !t.closing, t.closing)
	case "del", "strike":
		s.delimit(struckTag, i, end, !t.closing, t.closing)
	default:
		return i + 1
	}
	return max(i+1, s.pending)
}

func (s *scanner) anchor(i int, t tag) int {
	open := &s.openers[anchorTag]
	switch {
	case t.closing && open.end > 0:
		start := *open
		*open = opener{}
		return s.link(start, i, i+t.size)
	case !t.closing && t.attributes != "":
		*open = s.hold(i, i+t.size)
		open.url = webTarget(t.attribute("href"))
		return open.end
	}
	return i + 1
}

// codeTag reads <code>…</code>, in which entities and bold tags still count.
func (s *scanner) codeTag(i int, t tag) int {
	if t.closing || s.noCodeClose {
		return i + 1
	}
	code, rest, closed := strings.Cut(s.src[i+t.size:], "</code>")
	if !closed {
		s.noCodeClose = true
		return i + 1
	}
	for _, bold := range [...]string{"<strong>", "</strong>", "<b>", "</b>"} {
		if strings.Contains(code, "</"+strings.TrimLeft(bold, "</")) {
			code = strings.ReplaceAll(code, bold, "")
		}
	}
	return s.emit(i, len(s.src)-len(rest), Span{Text: Line(decodeEntities(code)), Style: Code})
}
