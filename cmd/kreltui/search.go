package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/search"
)

func (a *app) searchCommand() *cobra.Command {
	var limit int
	var sortBy string
	cmd := &cobra.Command{
		Use:   "search [-n N] [--] QUERY",
		Short: "Find changes, best first",
		Long: `Find changes by words, in any order and with typos, or by PR number.

"a phrase" is exact, !word excludes, and @name is an author. Filters are v:1.30,
v:1.28..1.31, kind:, sig:, area:, is:, class:, name:, project: and file:. A comma
means or, and ! negates a filter. Put -- before a query that starts with a dash.`,
		Example: `  kreltui search gzip level
  kreltui search 'is:action v:1.30..1.32'
  kreltui search -n 0 -o json -- --runonce`,
		Args:              takes(1, -1),
		Annotations:       map[string]string{takesFlagsAsText: "yes"},
		ValidArgsFunction: a.completeQuery,
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit < 0 || sortBy != "relevance" && sortBy != "version" {
				return usageError("-n is a count, or 0 for all, and --sort is relevance or version")
			}
			return a.read(cmd, func(lib *library.Library) error {
				entries, result, err := a.find(lib, strings.Join(args, " "), limit, sortBy == "version")
				if err != nil {
					return err
				}
				if err = a.print(report.Changes(entries), result.Highlight); len(entries) < len(result.Docs) {
					a.tell("The first %d of %d; -n 0 shows all.", len(entries), len(result.Docs))
				}
				return err
			})
		},
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", 50, "how many changes to show; 0 for all")
	cmd.Flags().StringVar(&sortBy, "sort", "relevance", "relevance or version")
	_ = cmd.RegisterFlagCompletionFunc("sort", cobra.FixedCompletions([]string{"relevance", "version"}, cobra.ShellCompDirectiveNoFileComp))
	return a.withOutput(cmd, "text")
}

// find runs a query, and tells how it was read.
func (a *app) find(lib *library.Library, text string, limit int, byVersion bool) ([]report.Entry, *search.Result, error) {
	if len(text) > search.MaxQuery {
		return nil, nil, usageError("the query is longer than the limit of %d bytes; search for its most telling words", search.MaxQuery)
	}
	query, opts := search.Parse(text), search.Options{Project: a.project, ByVersion: byVersion}
	var bookmarks library.Bookmarks
	if strings.Contains(strings.ToLower(text), search.Bookmarked) {
		var err error
		if bookmarks, err = lib.Bookmarks(); err != nil {
			return nil, nil, err
		}
		opts.Bookmarked = bookmarks.Docs(lib.Index)
		if uncached := len(bookmarks) - int(opts.Bookmarked.Count()); uncached > 0 {
			a.tell("The cache lacks the notes of %s; `kreltui bookmark list` has them all.", report.Count(uncached, "bookmark"))
		}
	}
	result := new(search.Engine).Search(lib.Index, query, opts)
	if err := errors.Join(result.Problems...); err != nil {
		return nil, nil, exitError{exitUsage, err}
	}
	docs := result.Docs
	if limit > 0 {
		docs = docs[:min(len(docs), limit)]
	}
	entries := make([]report.Entry, len(docs))
	for i, change := range lib.Index.Changes(docs) {
		entries[i] = report.Entry{Change: change, Release: result.ReleaseOf(change)}.Marked(bookmarks.Find(change.ID))
	}
	if notice := result.Notice() + result.Cause; notice != "" {
		a.tell("%s", notice)
	}
	return entries, result, nil
}
