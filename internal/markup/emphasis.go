package markup

import (
	"strings"
	"unicode"

	"github.com/kreltui/kreltui/internal/ascii"
)

// delimiter is a kind of paired marker. Only the latest opener of each kind
// counts, so "*int32 is now *required*" stresses one word.
type delimiter int

const (
	oneStar delimiter = iota
	twoStars
	oneUnderscore
	twoUnderscores
	twoTildes
	boldTag
	italicTag
	struckTag
	anchorTag
	delimiterKinds
)

var delimiterStyles = [delimiterKinds]Style{
	oneStar: Italic, oneUnderscore: Italic, italicTag: Italic,
	twoStars: Bold, twoUnderscores: Bold, boldTag: Bold,
	twoTildes: Struck, struckTag: Struck,
}

// delimiterRun handles a run of asterisks, underscores or tildes.
func (s *scanner) delimiterRun(i int) int {
	c := s.src[i]
	n := runOf(s.src[i:], c)
	before, after := s.src[:i], s.src[i+n:]
	if n > 3 || c == '~' && n != 2 || isAlnum(byteAt(s.src, i-1)) && isAlnum(byteAt(after, 0)) && n == 1 {
		return i + n
	}
	single, double := oneStar, twoStars
	switch c {
	case '_':
		single, double = oneUnderscore, twoUnderscores
	case '~':
		double = twoTildes
	}
	opens, closes := canOpen(before, after, n), canClose(before, after, s.src[i:i+n])
	if n >= 2 {
		s.delimit(double, i, i+2, opens, closes)
	}
	if n != 2 {
		s.delimit(single, i+n-1, i+n, opens, closes)
	}
	return i + n
}

// canOpen is stricter than CommonMark: emphasis starts a word, and is not
// followed by what follows a wildcard, as in *.*, **/x, "*" or *_total.
// A placeholder counts as part of a word, as in {pod}_name_{uid}.
func canOpen(before, after string, size int) bool {
	prev, next := lastRune(before), firstRune(after)
	if isWordRune(prev) || unicode.IsSpace(next) || strings.ContainsRune(`/\=$`, prev) {
		return false
	}
	if size > 1 {
		return !strings.ContainsRune("/,)", next)
	}
	if strings.ContainsRune(".-}>])", prev) || prev == '*' && !strings.HasSuffix(before, "**") {
		return false
	}
	quoted := strings.ContainsRune(`("'“`, next) && next != prev && isWordRune(firstRune(after[len(string(next)):]))
	return isWordRune(next) || next == '`' || next == '[' || quoted || strings.HasPrefix(after, "**") || strings.HasPrefix(after, "~~")
}

// canClose likewise refuses the wildcards in apps/*, request_* and 1.8.*.
func canClose(before, after, run string) bool {
	prev, next := lastRune(before), firstRune(after)
	switch {
	case unicode.IsSpace(prev):
		return false
	case run == "**" || run == "***" || run == "~~":
		return true
	case isWordRune(next) || strings.ContainsRune(`/\-=[(`, prev):
		return false
	case prev == '_':
		return strings.HasSuffix(before, "__")
	}
	return prev != '.' || !ascii.IsDigit(byteAt(before, len(before)-2))
}

// delimit pairs src[start:end] with its opener, or makes it one.
func (s *scanner) delimit(kind delimiter, start, end int, opens, closes bool) {
	open := s.openers[kind]
	switch {
	case closes && open.end > 0 && open.end < start:
		s.openers[kind] = opener{}
		if kind == twoUnderscores && isIdentifier(s.src[open.end:start]) {
			return // __init__
		}
		closer := s.hold(start, end)
		s.tokens[open.token] = token{on: delimiterStyles[kind]}
		s.tokens[closer.token] = token{off: delimiterStyles[kind]}
	case opens:
		s.openers[kind] = s.hold(start, end)
	}
}

// isIdentifier excepts words in capitals, since __NOTE__ is a warning.
func isIdentifier(s string) bool {
	if runWhile(s, func(c byte) bool { return isAlnum(c) || c == '_' }) < len(s) {
		return false
	}
	return strings.Contains(s, "_") || !unicode.IsUpper(rune(s[0]))
}
