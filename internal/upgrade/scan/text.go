package scan

import (
	"iter"
	"strings"
)

// search looks through one value or line of text for flags, gates that are
// set, metrics, label keys and API versions.
func (w *walker) search(text string, at position) {
	if w.overflow > 0 || w.top().section == ignored {
		return
	}
	previous, inPluginList := "", strings.HasSuffix(w.top().key, "admission-plugins")
	for start, token := range runs(text, isTokenByte) {
		token = strings.TrimRight(token, ".")
		switch flag, isFlag := strings.CutPrefix(token, "--"); {
		case isFlag:
			w.record(w.wanted.flags[strings.ReplaceAll(flag, "_", "-")], token, at)
			inPluginList = strings.HasSuffix(flag, "admission-plugins")
		case strings.HasPrefix(previous, "--") && strings.HasSuffix(previous, "-arg"): // k3s and RKE2
			w.record(w.wanted.flags[token], token, at)
		case inPluginList:
			w.record(w.wanted.gates[token], token, at)
		default:
			w.matchQualifiedName(token, at)
			for offset, word := range runs(token, isNameByte) {
				w.matchWord(text[:start+offset], word, text[start+offset+len(word):], at)
			}
		}
		previous = token
	}
}

// matchQualifiedName matches label keys, API versions and sysctls.
func (w *walker) matchQualifiedName(token string, at position) {
	if !strings.ContainsAny(token, "./") {
		return
	}
	w.record(w.wanted.qualified[token], token, at)
	if domain, _, ok := strings.Cut(token, "/"); ok {
		w.record(w.wanted.qualified[domain+"/"], token, at)
	}
	if _, path, ok := strings.Cut(token, "/apis/"); ok {
		group, rest, _ := strings.Cut(path, "/")
		version, _, _ := strings.Cut(rest, "/")
		w.record(w.wanted.qualified[group+"/"+version], token, at)
	}
}

// matchWord matches gates and metrics.
func (w *walker) matchWord(before, word, after string, at position) {
	if setting, ok := strings.CutPrefix(after, "="); ok && startsWithSwitch(setting) {
		w.record(w.wanted.gates[word], word, at)
	}
	inRecordingRuleName := strings.HasSuffix(before, ":") || len(after) > 1 && after[0] == ':' && isNameByte(after[1])
	if !strings.Contains(word, "_") || inRecordingRuleName {
		return
	}
	w.record(w.wanted.metrics[word], word, at)
	for _, series := range []string{"_bucket", "_sum", "_count"} {
		if metric, ok := strings.CutSuffix(word, series); ok {
			w.record(w.wanted.metrics[metric], word, at)
		}
	}
}

// startsWithSwitch reports whether text starts with a boolean, or with a
// variable that may hold one.
func startsWithSwitch(text string) bool {
	text = strings.TrimLeft(text, `"' `)
	return hasPrefixFold(text, "true") || hasPrefixFold(text, "false") ||
		text != "" && strings.IndexByte("01${", text[0]) >= 0
}

// runs yields each longest run of accepted bytes, with its offset.
func runs(text string, accept func(byte) bool) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && accept(text[end]) {
				end++
			}
			if end > start && !yield(start, text[start:end]) {
				return
			}
		}
	}
}

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_'
}

func isTokenByte(c byte) bool { return isNameByte(c) || c == '-' || c == '.' || c == '/' }
