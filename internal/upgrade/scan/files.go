package scan

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sniffSize is how much of a file decides whether it is text.
const sniffSize = 1024

// fileSet finds the files under the given paths and scans each once.
type fileSet struct {
	result  *Result
	walker  *walker
	visited map[string]bool // by real path
	buffer  *bufio.Reader
}

// checkPaths catches a typo before any time is spent.
func checkPaths(paths []string, stdin io.Reader) error {
	for _, path := range paths {
		if path == Stdin {
			if stdin == nil {
				return errors.New("standard input cannot be scanned here; save it to a file and scan that")
			}
		} else if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot scan %q: %w; give a file, a folder, or - for standard input", path, fs.ErrNotExist)
		}
	}
	return nil
}

// scanPath scans a path that the user named, which may be a pipe.
func (s *fileSet) scanPath(ctx context.Context, path string, stdin io.Reader) {
	if path == Stdin {
		s.scanPipe(ctx, path, func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil })
		return
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		s.fail(path, err)
	case info.IsDir():
		s.scanFolder(ctx, path, realPath(path))
	case info.Mode().IsRegular():
		s.scanFile(ctx, path, realPath(path), true)
	default:
		s.scanPipe(ctx, path, func() (io.ReadCloser, error) { return os.Open(path) })
	}
}

func (s *fileSet) scanFolder(ctx context.Context, path, resolved string) {
	if !s.firstVisit(resolved) {
		return
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		s.fail(path, err)
	}
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return cmp.Compare(visitOrder(a), visitOrder(b)) })
	for _, entry := range entries {
		if ctx.Err() != nil {
			return
		}
		s.scanEntry(ctx, filepath.Join(path, entry.Name()), resolved, entry)
	}
}

// visitOrder gives a file with several names its best one. A mounted ConfigMap
// keeps its files in a folder named "..2026_01_02", and links to them.
func visitOrder(entry fs.DirEntry) int {
	switch {
	case strings.HasPrefix(entry.Name(), ".."):
		return 2
	case entry.Type()&fs.ModeSymlink != 0:
		return 1
	}
	return 0
}

func (s *fileSet) scanEntry(ctx context.Context, path, resolvedFolder string, entry fs.DirEntry) {
	mode, resolved := entry.Type(), filepath.Join(resolvedFolder, entry.Name())
	if mode&fs.ModeSymlink != 0 {
		info, err := os.Stat(path)
		if err != nil {
			s.fail(path, fmt.Errorf("broken link: %w", withoutPath(err)))
			return
		}
		mode, resolved = info.Mode(), realPath(path)
	}
	switch {
	case entry.Name() == ".git":
		s.skip(path, "Git's own data", false)
	case mode.IsDir() && encloses(resolved, resolvedFolder):
		s.skip(path, "a link to a folder that contains it", false)
	case mode.IsDir():
		s.scanFolder(ctx, path, resolved)
	case mode.IsRegular():
		s.scanFile(ctx, path, resolved, false)
	default: // opening it could block for ever
		s.skip(path, "a pipe, socket or device", false)
	}
}

func (s *fileSet) scanFile(ctx context.Context, path, resolved string, named bool) {
	if !s.firstVisit(resolved) {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		s.fail(path, err)
		return
	}
	defer func() { _ = file.Close() }()
	s.scanContent(ctx, path, file, named)
}

// scanPipe opens and reads in the background, since either can block and
// neither can be cancelled.
func (s *fileSet) scanPipe(ctx context.Context, path string, open func() (io.ReadCloser, error)) {
	if !s.firstVisit(path) {
		return
	}
	reader, writer := io.Pipe()
	defer func() { _ = reader.Close() }()
	defer context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })()
	go func() {
		source, err := open()
		if err == nil {
			_, err = io.Copy(writer, source)
			_ = source.Close()
		}
		writer.CloseWithError(err)
	}()
	s.scanContent(ctx, path, reader, true)
}

func (s *fileSet) scanContent(ctx context.Context, path string, content io.Reader, named bool) {
	if s.buffer == nil {
		s.buffer = bufio.NewReader(nil)
	}
	s.buffer.Reset(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	head, err := s.buffer.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		s.fail(path, err)
		return
	}
	const instead = ", not a manifest or config; scan the YAML, JSON or text file itself"
	switch format := http.DetectContentType(head); {
	case format == "application/pdf":
		s.skip(path, "a PDF"+instead, named)
	case bytes.IndexByte(head, 0) >= 0:
		s.skip(path, "binary; unpack it or save it as UTF-8 if it holds config", false)
	case strings.HasPrefix(format, "text/html") && bytes.Contains(bytes.ToLower(head), []byte("html")):
		s.skip(path, "an HTML page"+instead, named)
	default:
		if err := s.walker.readFile(ctx, path, s.buffer); err != nil {
			s.fail(path, err)
			return
		}
		s.result.Files++
	}
}

func (s *fileSet) firstVisit(resolved string) bool {
	first := !s.visited[resolved]
	s.visited[resolved] = true
	return first
}

func (s *fileSet) skip(path, reason string, unreadable bool) {
	s.result.Skipped = append(s.result.Skipped, Skipped{File: path, Reason: reason, Unreadable: unreadable})
}

func (s *fileSet) fail(path string, err error) { s.skip(path, withoutPath(err).Error(), true) }

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// realPath resolves path as far as it can be resolved.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return path
}

func encloses(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
