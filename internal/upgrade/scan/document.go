package scan

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// position is a line of the file being scanned.
type position struct {
	line int
	// pinned marks text whose line breaks are not the file's, such as a string
	// with \n escapes. All of it is placed on the line where it starts.
	pinned bool
}

func (p position) down(lines int) position {
	if !p.pinned {
		p.line += lines
	}
	return p
}

func (p position) pin() position { return position{line: p.line, pinned: true} }

// readFile scans one file's text.
func (w *walker) readFile(ctx context.Context, path string, text io.Reader) error {
	w.file, w.tooDeep = path, false
	limited := &io.LimitedReader{R: text, N: MaxFileSize + 1}
	chunks := bufio.NewScanner(limited)
	chunks.Buffer(w.buffer[:], MaxLineSize)
	chunks.Split(wholeLines())

	documents := splitter{walker: w, next: position{line: 1}}
	for ctx.Err() == nil && chunks.Scan() {
		documents.addLines(chunks.Text())
	}
	documents.finish()

	switch {
	case errors.Is(chunks.Err(), bufio.ErrTooLong):
		return fmt.Errorf("has a line over %d MiB; indent it, as `jq .` does", MaxLineSize>>20)
	case chunks.Err() != nil:
		return chunks.Err()
	case limited.N == 0:
		return fmt.Errorf("is over %d GiB; split it", MaxFileSize>>30)
	case w.tooDeep:
		return fmt.Errorf("is nested more than %d levels deep; flatten it or leave it out", MaxDepth)
	}
	return ctx.Err()
}

// wholeLines splits off all the complete lines at hand. Unlike bufio.ScanLines
// it does not search a long line again after every read.
func wholeLines() bufio.SplitFunc {
	searched := 0
	return func(text []byte, atEOF bool) (int, []byte, error) {
		end := searched + bytes.LastIndexByte(text[searched:], '\n') + 1
		switch {
		case atEOF && len(text) > 0:
			end = len(text)
		case end == searched:
			searched = len(text)
			return 0, nil, nil
		}
		searched = 0
		return end, text[:end], nil
	}
}

// readEmbedded scans a document that is the value of a key in another.
func (w *walker) readEmbedded(text string, at position) {
	if w.embedding == MaxEmbedding {
		w.search(text, at)
		return
	}
	w.embedding++
	documents := splitter{walker: w, next: at}
	documents.addLines(text)
	documents.finish()
	w.embedding--
}

// splitter cuts lines into documents, so that an invalid one hides no other
// and only one is in memory.
type splitter struct {
	walker  *walker
	next    position // of the next line
	start   position // of lines[0]
	lines   []string
	size    int
	outline *outline // takes over from lines when a document is too large
}

func (s *splitter) addLines(text string) {
	s.lines = slices.Grow(s.lines, min(strings.Count(text, "\n")+1, 1024))
	for line := range strings.Lines(text) {
		for part := range strings.SplitSeq(strings.TrimRight(line, "\r\n"), "\r") {
			s.add(part)
		}
	}
}

func (s *splitter) add(line string) {
	line = tidy(line)
	if rest, ok := cutSeparator(line); ok {
		s.finish()
		line = rest
	}
	at := s.next
	s.next = at.down(1)
	if s.outline != nil {
		s.outline.add(line, at)
		return
	}
	if len(s.lines) == 0 {
		s.start = at
	}
	s.lines = append(s.lines, line)
	if s.size += len(line) + 1; s.size > MaxParsedSize {
		s.startOutline()
	}
}

func (s *splitter) startOutline() {
	s.outline = newOutline(s.walker)
	for i, line := range s.lines {
		s.outline.add(line, s.start.down(i))
	}
	s.lines, s.size = nil, 0
}

// finish scans the document read so far.
func (s *splitter) finish() {
	w := s.walker
	if w.embedding == 0 {
		w.source = excerpt{first: s.start.line, lines: s.lines}
		defer func() { w.source = excerpt{} }()
	}
	if len(s.lines) > 0 && !w.readParsed(strings.Join(s.lines, "\n"), s.start) {
		s.startOutline()
	}
	if s.outline != nil {
		s.outline.finish()
	}
	s.lines, s.size, s.outline = s.lines[:0], 0, nil
}

func cutSeparator(line string) (rest string, ok bool) {
	if line == "---" || line == "..." {
		return "", true
	}
	return strings.CutPrefix(line, "--- ")
}

// tidy undoes what editors and web pages do to a line. It also removes the
// characters that YAML counts as line breaks and editors do not.
func tidy(line string) string {
	if utf8.RuneCountInString(line) != len(line) {
		line = strings.Map(func(r rune) rune {
			switch r {
			case '\u00a0', '\u2007', '\u202f', '\u0085', '\u2028', '\u2029':
				return ' '
			case '\ufeff', '\u200b':
				return -1
			}
			return r
		}, line)
	}
	return strings.TrimRight(line, " \t")
}

// excerpt is a run of the file's own lines.
type excerpt struct {
	first int
	lines []string
}

// locate returns the line on which a word stands. Parsers tell only where a
// value starts, but a folded or wrapped one runs on below.
func (e excerpt) locate(word string, at position) int {
	const reach = 64 << 10 // bytes; keeps a long value from being searched once per word
	searched := 0
	for i := at.line - e.first; at.pinned && i >= 0 && i < len(e.lines); i++ {
		if searched += len(e.lines[i]) + 1; searched > reach {
			break
		}
		if hasWord(e.lines[i], word) {
			return e.first + i
		}
	}
	return at.line
}

func hasWord(line, word string) bool {
	for {
		_, after, found := strings.Cut(line, word)
		if !found || after == "" || !isNameByte(after[0]) && after[0] != '-' {
			return found
		}
		line = after
	}
}
