// Package fetch gets a project's source files from a folder, a web server or
// GitHub. It neither parses notes nor writes to disk: the caller checks each
// body, which may be anything a server chose to send, and stores it.
//
// A source lists items, each of which can get one file. Fetch then gets them a
// few at a time. The kinds of source are in source.go.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kreltui/kreltui/internal/data"
)

// File is one source file.
type File struct {
	Name               string // a base name that is safe on every system
	Body               []byte
	ETag, LastModified string // the server's validators, for the next Request
}

// Request says what to fetch.
type Request struct {
	Project data.Project
	// From is a folder, a file, the http(s) URL of either, or
	// "github:owner/repo". Empty means Project.Source.
	From string
	// Cached holds, by name, the files last fetched from this same source.
	// Another source's dates could make a changed file pass for unchanged.
	Cached map[string]File
	// Progress, if set, is told how many files are dealt with. It is never
	// called concurrently.
	Progress func(done, total int)
}

// Failure is a file that the source lists but that could not be had.
type Failure struct {
	Name string
	Err  error
}

// Result is what a source gave.
type Result struct {
	Files    []File    // sorted by name; an unchanged file is the cached one
	Failures []Failure // sorted by name
	Warnings []string  // what was left out on purpose, to tell the user
}

// Fetch gets the files of a project. An error means that the source as a whole
// failed or ctx ended, and comes with an empty Result. Errors hold neither
// credentials nor a server's words.
func Fetch(ctx context.Context, req Request) (Result, error) {
	return fetchWith(ctx, req, defaultSettings())
}

// item is a file that a source offers.
type item struct {
	name string
	get  func(context.Context) (File, error)
}

// job is one call of Fetch.
type job struct {
	Request
	settings settings
	client   *client

	mu     sync.Mutex // guards the fields below and calls of Progress
	result Result
	size   int
}

func fetchWith(ctx context.Context, req Request, s settings) (Result, error) {
	from := cmp.Or(req.From, req.Project.Source)
	if from == "" {
		return Result{}, fmt.Errorf("no source is known for %q; name a folder, a URL or github:owner/repo with --from", req.Project.Name)
	}
	from, err := Normalize(from)
	if err != nil {
		return Result{}, err
	}

	j := &job{Request: req, settings: s, client: newClient(s)}
	defer j.client.close()
	err = j.run(ctx, from)
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case err != nil:
		return Result{}, fmt.Errorf("%s: %w", Redact(from), err)
	}
	return j.result, nil
}

func (j *job) run(ctx context.Context, from string) error {
	items, err := kindOf(from).list(j, ctx, from)
	switch {
	case err != nil:
		return err
	case len(items) > j.settings.maxFiles:
		return fmt.Errorf("lists %d files, and the limit is %d; point --from at a folder with fewer", len(items), j.settings.maxFiles)
	case !slices.ContainsFunc(items, func(it item) bool { return holdsNotes(it.name) }):
		return errors.New("holds only labels or dates; point --from at changelogs, or add release-notes JSON with `kreltui import`")
	}
	if err := j.getAll(ctx, items); err != nil {
		return err
	}

	files, failures := j.result.Files, j.result.Failures
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(failures, func(a, b Failure) int { return strings.Compare(a.Name, b.Name) })
	if slices.ContainsFunc(files, func(f File) bool { return holdsNotes(f.Name) }) {
		return nil
	}
	first := failures[slices.IndexFunc(failures, func(f Failure) bool { return holdsNotes(f.Name) })]
	if strings.HasSuffix(from, first.Name) || strings.HasPrefix(from, githubScheme) {
		return first.Err // the source is that one file
	}
	return fmt.Errorf("none of its notes could be fetched; %s: %w", first.Name, first.Err)
}

func (j *job) getAll(ctx context.Context, items []item) error {
	j.reportProgress(len(items))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(j.settings.parallel)
	for _, it := range items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			file, err := it.get(ctx)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			file.Name = it.name
			return j.record(file, err, len(items))
		})
	}
	return group.Wait()
}

// record notes the outcome of one item, and fails if the job has grown too big.
func (j *job) record(file File, failure error, total int) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if failure != nil {
		j.result.Failures = append(j.result.Failures, Failure{file.Name, failure})
	} else {
		j.result.Files = append(j.result.Files, file)
	}
	if j.size += len(file.Body); j.size > j.settings.maxTotalSize {
		return fmt.Errorf("its files add up to more than %s; point --from at a folder with fewer", sizeText(j.settings.maxTotalSize))
	}
	j.reportProgress(total)
	return nil
}

func (j *job) reportProgress(total int) {
	if j.Progress != nil {
		j.Progress(len(j.result.Files)+len(j.result.Failures), total)
	}
}

func (j *job) warn(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.result.Warnings = append(j.result.Warnings, fmt.Sprintf(format, args...))
}
