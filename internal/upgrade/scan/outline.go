package scan

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// outline reads what no parser accepts, or what is too large to parse: Helm
// templates, unit files, scripts, damaged YAML and JSON. It takes structure
// from indentation, one line at a time, and never fails.
type outline struct {
	walker    *walker
	levels    []level // the keys and list items that are open
	long      *longValue
	inComment bool // within a template's {{/* comment */}}
}

type level struct {
	indent int
	isItem bool
}

// longValue gathers a block scalar, or a quoted string that is wrapped.
type longValue struct {
	text   strings.Builder
	start  position
	quoted bool
	margin int // the indentation of a block's first line
}

func newOutline(w *walker) *outline {
	w.openDocument()
	return &outline{walker: w}
}

func (o *outline) finish() {
	o.finishLong()
	o.closeFrom(0, false)
	o.walker.close()
}

func (o *outline) add(line string, at position) {
	line = o.withoutTemplateComments(line)
	text := strings.TrimLeft(line, " \t")
	indent := len(line) - len(text)
	if isTemplateAction(text) { // its indentation means nothing
		o.walker.search(withoutComment(text), at)
		line, text = "", ""
	}
	if o.long != nil {
		if (text == "" || indent > o.levels[len(o.levels)-1].indent) && o.long.text.Len() < MaxLineSize {
			o.long.add(line, indent)
			return
		}
		o.finishLong()
	}
	if text == "" || text[0] == '#' || text[0] == ';' || strings.HasPrefix(text, "//") {
		return
	}
	o.addEntry(text, indent, at)
}

func (o *outline) addEntry(text string, indent int, at position) {
	o.closeFrom(indent, isListItem(text))
	opened := false
	for isListItem(text) && o.walker.overflow == 0 {
		o.open(listItem, level{indent: indent, isItem: true}, at)
		rest := strings.TrimLeft(text[1:], " \t")
		text, indent, opened = rest, indent+len(text)-len(rest), true
	}
	if key, value, ok := cutKey(text); ok {
		o.open(key, level{indent: indent}, at)
		text = value
	} else if !opened {
		o.open(listItem, level{indent: indent, isItem: true}, at)
	}
	o.addValue(withoutAnchor(text), at)
}

func (o *outline) addValue(text string, at position) {
	if text != "" && isQuote(text[0]) && closingQuote(text) < 0 {
		o.long = &longValue{start: at, quoted: true}
		o.long.add(text, 0)
		return
	}
	text = strings.TrimSuffix(withoutComment(text), ",")
	switch {
	case strings.Trim(text, "{}[], ") == "":
	case (text[0] == '|' || text[0] == '>') && strings.Trim(text[1:], "+-123456789") == "":
		o.long = &longValue{start: at.down(1)}
	case startsCollection(text) && !strings.HasPrefix(text, "{{"):
		if !o.walker.readCollection(text, at) {
			o.walker.readJSON(text, at)
			o.walker.search(text, at)
		}
	default:
		o.walker.value(unquote(text), at.pin())
	}
}

func (o *outline) open(key string, l level, at position) {
	o.walker.open(key, at)
	o.levels = append(o.levels, l)
}

// closeFrom closes what a line at this indentation ends. YAML lets a list
// stand level with its key.
func (o *outline) closeFrom(indent int, isItem bool) {
	for len(o.levels) > 0 {
		last := o.levels[len(o.levels)-1]
		if last.indent < indent || last.indent == indent && isItem && !last.isItem {
			return
		}
		o.levels = o.levels[:len(o.levels)-1]
		o.walker.close()
	}
}

func (v *longValue) add(line string, indent int) {
	if v.margin == 0 && !v.quoted {
		v.margin = indent
	}
	v.text.WriteString(line[min(v.margin, indent, len(line)):])
	v.text.WriteByte('\n')
}

func (o *outline) finishLong() {
	switch long := o.long; {
	case long == nil:
	case long.quoted:
		o.walker.value(unquote(strings.TrimSpace(long.text.String())), long.start.pin())
	default:
		o.walker.value(long.text.String(), long.start)
	}
	o.long = nil
}

func (o *outline) withoutTemplateComments(line string) string {
	if !o.inComment && !strings.Contains(line, "/*") {
		return line
	}
	var kept strings.Builder
	for found := true; found; {
		var before string
		if o.inComment {
			if _, line, found = strings.Cut(line, "*/"); found {
				line, o.inComment = strings.TrimPrefix(strings.TrimLeft(line, " -"), "}}"), false
			}
			continue
		}
		before, line, found = strings.Cut(line, "/*")
		if code, ok := strings.CutSuffix(strings.TrimRight(before, " -"), "{{"); ok && found {
			before, o.inComment = code, true
		} else if found {
			before += "/*"
		}
		kept.WriteString(before)
	}
	return kept.String()
}

func isTemplateAction(text string) bool {
	return strings.HasPrefix(text, "{{") && strings.HasSuffix(text, "}}") ||
		strings.HasPrefix(text, "{%") && strings.HasSuffix(text, "%}")
}

func isListItem(text string) bool { return text == "-" || strings.HasPrefix(text, "- ") }

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// cutKey splits `key: value` and `"key": value`. A bare key is one word, so
// that a sentence or a command with a colon in it stays text.
func cutKey(text string) (key, value string, ok bool) {
	if text != "" && isQuote(text[0]) {
		end := closingQuote(text)
		if end < 0 {
			return "", "", false
		}
		value, ok = strings.CutPrefix(strings.TrimLeft(text[end+1:], " "), ":")
		return text[1:end], strings.TrimSpace(value), ok
	}
	end := 0
	for end < len(text) && isTokenByte(text[end]) {
		end++
	}
	value, ok = strings.CutPrefix(strings.TrimLeft(text[end:], " "), ":")
	ok = ok && end > 0 && (value == "" || value[0] == ' ' || value[0] == '\t')
	return text[:end], strings.TrimSpace(value), ok
}

// closingQuote returns the end of the string that text starts with, or -1.
func closingQuote(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i
		}
	}
	return -1
}

func unquote(text string) string {
	if len(text) < 2 || !isQuote(text[0]) {
		return text
	}
	if inner := text[1 : len(text)-1]; text[len(text)-1] == text[0] && !strings.ContainsAny(inner, "\\\"'\n") {
		return inner
	}
	if node := parseYAML(text); node != nil && node.Kind == yaml.ScalarNode {
		return node.Value
	}
	return text[1:]
}

func withoutAnchor(text string) string {
	if strings.HasPrefix(text, "&") {
		_, text, _ = strings.Cut(text, " ")
	}
	return text
}

// withoutComment drops a trailing # comment, unless it stands in quotes.
func withoutComment(text string) string {
	if !strings.Contains(text, "#") {
		return text
	}
	quotesClose := true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '#' && (i == 0 || text[i-1] == ' ' || text[i-1] == '\t'):
			return strings.TrimRight(text[:i], " \t")
		case quotesClose && isQuote(c) && (i == 0 || !isNameByte(text[i-1])):
			end := closingQuote(text[i:])
			i, quotesClose = i+max(end, 0), end >= 0
		}
	}
	return text
}
