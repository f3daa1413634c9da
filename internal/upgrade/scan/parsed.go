package scan

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// aliasGrowth is how many times its own size a document may grow through
// aliases. Past that, an anchor's content counts only where it is written.
const aliasGrowth = 10

// readParsed scans a document if it is a map or a list in JSON or YAML. Parse
// errors are dropped, since they quote the text.
func (w *walker) readParsed(text string, at position) bool {
	w.openDocument()
	defer w.close()
	return w.readCollection(text, at)
}

// readCollection is readParsed for the value of the key that is open.
func (w *walker) readCollection(text string, at position) bool {
	if startsCollection(strings.TrimSpace(text)) && json.Valid([]byte(text)) {
		w.readJSON(text, at)
		return true
	}
	root := parseYAML(text)
	// A unit file or a script can pass for one long YAML string.
	if root == nil || root.Kind == yaml.ScalarNode {
		return false
	}
	tree := yamlTree{walker: w, start: at, aliasBudget: aliasGrowth * len(text)}
	tree.walk(root)
	return true
}

func startsCollection(text string) bool { return text != "" && (text[0] == '{' || text[0] == '[') }

// parseYAML returns nil unless all of text is one valid document.
func parseYAML(text string) *yaml.Node {
	if len(text) > MaxParsedSize {
		return nil
	}
	var document, rest yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if decoder.Decode(&document) != nil || len(document.Content) == 0 || !errors.Is(decoder.Decode(&rest), io.EOF) {
		return nil
	}
	return document.Content[0]
}

// yamlTree feeds a parsed document to the walker.
type yamlTree struct {
	walker      *walker
	start       position
	aliasBudget int
	expanding   map[*yaml.Node]bool
}

func (t *yamlTree) walk(node *yaml.Node) {
	if len(t.expanding) > 0 {
		if t.aliasBudget -= len(node.Value) + 1; t.aliasBudget < 0 {
			return
		}
	}
	switch node.Kind {
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			t.walkPair(node.Content[i], node.Content[i+1])
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			t.walkUnder(listItem, item, item)
		}
	case yaml.AliasNode:
		t.expand(node.Alias)
	default:
		if node.Style&yaml.LiteralStyle != 0 {
			t.walker.value(node.Value, t.position(node).down(1))
		} else {
			t.walker.value(node.Value, t.position(node).pin())
		}
	}
}

func (t *yamlTree) walkPair(key, value *yaml.Node) {
	switch {
	case key.Value == "<<":
		t.walk(value)
	case key.Kind == yaml.MappingNode: // a template's {{ action }} parses as a map in a map
		t.walk(key)
	default:
		t.walkUnder(key.Value, key, value)
	}
}

func (t *yamlTree) walkUnder(key string, at, value *yaml.Node) {
	t.walker.open(key, t.position(at))
	t.walk(value)
	t.walker.close()
}

func (t *yamlTree) expand(anchor *yaml.Node) {
	if t.expanding[anchor] || len(t.expanding) == MaxEmbedding {
		return
	}
	if t.expanding == nil {
		t.expanding = map[*yaml.Node]bool{}
	}
	t.expanding[anchor] = true
	t.walk(anchor)
	delete(t.expanding, anchor)
}

func (t *yamlTree) position(node *yaml.Node) position { return t.start.down(node.Line - 1) }

// readJSON feeds text to the walker up to its first error, without building a
// tree.
func (w *walker) readJSON(text string, at position) {
	tokens := jsonTokens{walker: w, decoder: json.NewDecoder(strings.NewReader(text)), text: text, at: at}
	tokens.decoder.UseNumber()
	tokens.walk()
	for !tokens.failed && tokens.decoder.More() { // further documents on the same line
		w.openDocument()
		tokens.walk()
		w.close()
	}
}

type jsonTokens struct {
	walker  *walker
	decoder *json.Decoder
	text    string
	offset  int
	at      position // of offset
	failed  bool
}

func (j *jsonTokens) next() json.Token {
	token, err := j.decoder.Token()
	j.failed = j.failed || err != nil
	end := int(j.decoder.InputOffset())
	j.at, j.offset = j.at.down(strings.Count(j.text[j.offset:end], "\n")), end
	return token
}

func (j *jsonTokens) walk() {
	switch token := j.next().(type) {
	case string:
		j.walker.value(token, j.at.pin())
	case bool:
		if token {
			j.walker.value("true", j.at)
		} else {
			j.walker.value("false", j.at)
		}
	case json.Delim:
		for !j.failed && j.decoder.More() {
			key := listItem
			if token == '{' {
				key, _ = j.next().(string)
			}
			j.walker.open(key, j.at)
			if j.walker.overflow > 0 {
				j.failed = true
			} else {
				j.walk()
			}
			j.walker.close()
		}
		j.next()
	}
}
