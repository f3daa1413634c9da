package scan

import (
	"slices"
	"strings"

	"github.com/kreltui/kreltui/internal/data"
)

// listItem is the key of an entry that has none.
const listItem = ""

// walker receives a document as calls to open, value and close, and records
// the names that stand where they count.
type walker struct {
	result *Result
	wanted *watchlist
	to     data.Version

	file      string
	source    excerpt // the document being read, if it is in memory
	frames    []frame // a blank frame, then the path to the current key
	overflow  int     // levels open beyond MaxDepth
	tooDeep   bool
	embedding int

	buffer [32 << 10]byte // for reading, shared by all files
}

// frame is a key or list item that is open.
type frame struct {
	key     string
	at      position
	section section
	object  object
}

// section says how the keys and values under a key are to be read.
type section uint8

const (
	ordinary section = iota
	ignored          // prose, or written by the cluster rather than the user
	flagList         // flags without their dashes
	nameList         // feature gates or plugins, by their bare names
	userKeys         // keys that the user makes up, which are no fields
)

func newWalker(result *Result, wanted []data.Identifier, to data.Version) *walker {
	return &walker{result: result, wanted: newWatchlist(wanted, to), to: to, frames: []frame{{}}}
}

func (w *walker) top() *frame { return &w.frames[len(w.frames)-1] }

// above returns the frame that many levels above the top one, or the outermost.
func (w *walker) above(levels int) *frame { return &w.frames[max(len(w.frames)-1-levels, 0)] }

func (w *walker) openDocument() {
	w.open(listItem, position{})
	if w.overflow == 0 {
		document := w.top()
		document.object.isRoot = true
		if document.section == userKeys {
			document.section = ordinary
		}
	}
}

func (w *walker) open(key string, at position) {
	if len(w.frames) > MaxDepth+1 {
		w.overflow++
		w.tooDeep = true
		return
	}
	parent := w.top()
	if key == "apiVersion" || key == "kind" {
		w.finishRunOnObject(&parent.object)
	}
	parent.object.hasMetadata = parent.object.hasMetadata || key == "metadata"
	w.frames = append(w.frames, frame{
		key: key, at: at, section: sectionOf(key, parent),
		object: object{
			isRoot:       key == listItem && (parent.object.isRoot || parent.key == "items"),
			firstFinding: len(w.result.Findings),
		},
	})
	if key != listItem && w.top().section != ignored {
		w.matchKey(key, at, w.above(1).section)
	}
}

func (w *walker) close() {
	if w.overflow > 0 {
		w.overflow--
		return
	}
	w.finishObject(&w.top().object)
	*w.top() = frame{}
	w.frames = w.frames[:len(w.frames)-1]
}

func sectionOf(key string, parent *frame) section {
	if key == listItem || parent.section == ignored {
		return parent.section
	}
	switch key {
	case "managedFields", "ownerReferences", "openAPIV3Schema", "description", "summary", "message",
		"kubernetes.io/change-cause",
		"syncOptions", "argocd.argoproj.io/sync-options": // Argo CD's ServerSideApply=true is no gate
		return ignored
	case "status":
		if parent.object.isRoot && (parent.object.hasMetadata || len(parent.object.kinds) > 0) {
			return ignored
		}
	case "labels", "annotations", "matchLabels", "nodeSelector":
		return userKeys
	case "plugins", "pluginConfig":
		return nameList
	}
	switch {
	case hasSuffixFold(key, "gates") && hasPrefixFold(key, "feature"), parent.section == nameList && key != "args":
		return nameList
	case hasSuffixFold(key, "extraArgs"), hasSuffixFold(key, "extra_args"), hasSuffixFold(key, "extra-args"),
		strings.HasSuffix(key, "-arg"), // k3s and RKE2
		parent.section == flagList && key == "name":
		return flagList
	}
	return ordinary
}

func (w *walker) matchKey(key string, at position, within section) {
	if within == flagList && key != "name" && key != "value" {
		w.record(w.wanted.flags[key], key, at)
	}
	if within == nameList {
		w.record(w.wanted.gates[key], key, at)
	}
	if within != userKeys {
		w.matchField(key, at)
	}
	w.search(key, at)
}

func (w *walker) matchField(key string, at position) {
	var buffer [64]byte
	for _, field := range w.wanted.fields[string(appendLower(buffer[:0], key))] {
		if w.isUnder(field.parents) {
			w.record([]data.Identifier{field.id}, key, at)
		}
	}
}

// isUnder reports whether the keys above the top one end with parents.
func (w *walker) isUnder(parents []string) bool {
	for i := len(w.frames) - 2; i >= 0 && len(parents) > 0; i-- {
		if key := w.frames[i].key; key != listItem {
			if !strings.EqualFold(key, parents[len(parents)-1]) {
				return false
			}
			parents = parents[:len(parents)-1]
		}
	}
	return len(parents) == 0
}

// value receives the string under the open key.
func (w *walker) value(text string, at position) {
	text = strings.TrimRight(text, "\n")
	current := w.top()
	if w.overflow > 0 || current.section == ignored || text == "" {
		return
	}
	if strings.Contains(text, "\n") || holdsJSON(text) {
		w.readEmbedded(text, at)
		return
	}
	text = withoutComment(text) // of the script or query that it holds
	w.describeObject(current.key, text, at)
	switch {
	case text == "true" || text == "false":
		w.record(w.wanted.gates[current.key], current.key, current.at)
	case current.section == flagList:
		flag, _, _ := strings.Cut(text, "=")
		w.record(w.wanted.flags[flag], flag, at)
	case current.section == nameList:
		w.record(w.wanted.gates[text], text, at)
	}
	w.search(text, at)
}

func holdsJSON(text string) bool {
	return startsCollection(text) && strings.HasPrefix(strings.TrimLeft(text, "[{ "), `"`)
}

// record notes that word, which spells the identifiers, stands at a place.
func (w *walker) record(ids []data.Identifier, word string, at position) {
	for _, id := range ids {
		places := w.result.places[id]
		if len(places) == MaxPlaces {
			continue
		}
		match := Match{File: w.file, Line: w.source.locate(word, at), Name: id.Name}
		if !slices.Contains(places, match) {
			w.result.places[id] = append(places, match)
		}
	}
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// appendLower lets a map be asked about a key without allocating.
func appendLower(buffer []byte, s string) []byte {
	for _, c := range []byte(s) {
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		buffer = append(buffer, c)
	}
	return buffer
}
