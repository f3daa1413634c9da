package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
)

func (a *app) syncCommand() *cobra.Command {
	var opts library.SyncOptions
	cmd := &cobra.Command{
		Use:   "sync [--from URL|DIR]",
		Short: "Update the cached notes from upstream or a mirror",
		Long: `Update the notes of Kubernetes and of every project in your stack. A file that
fails keeps its cached copy.

--from names a mirror's URL, a folder of changelogs or github:owner/repo, for one
project, and is remembered. --from upstream goes back to the project's own source.`,
		Example: `  kreltui sync
  kreltui sync --from /srv/mirror
  kreltui sync --project etcd`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			var unreadable error
			if opts.Projects = []string{a.project}; opts.From == "" && !cmd.Flags().Changed("project") {
				opts.Projects, unreadable = library.Followed(a.home)
			}
			return errors.Join(unreadable, a.syncAndTell(cmd.Context(), opts))
		},
	}
	cmd.Flags().StringVar(&opts.From, "from", "", "a mirror's URL, a folder, github:owner/repo, or upstream")
	cmd.Flags().BoolVar(&opts.Fresh, "fresh", false, "fetch everything again, and drop cached files that the source lacks")
	return cmd
}

// sync runs a sync with a progress bar. A signal cancels it, which leaves the
// cache as it was.
func (a *app) sync(ctx context.Context, opts library.SyncOptions) (*library.Library, []library.Synced, error) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	opts.Config = a.config
	if isTerminal(a.errOut) {
		opts.Progress = func(project string, done, total int) {
			const width = 24
			filled := width * done / max(total, 1)
			_, _ = fmt.Fprintf(a.errOut, "\r%s [%-*s] %d/%d%s", project, width, strings.Repeat("#", filled), done, total, ansi.EraseLineRight)
		}
		defer func() { _, _ = fmt.Fprint(a.errOut, "\r", ansi.EraseLineRight) }()
	}
	return library.Sync(ctx, a.home, opts)
}

func (a *app) syncAndTell(ctx context.Context, opts library.SyncOptions) error {
	lib, results, err := a.sync(ctx, opts)
	if err != nil {
		return err
	}
	defer lib.Close()
	failed := a.tellFailures(results)
	for _, result := range results {
		if summary := report.Synced(result); summary != "" {
			_, _ = fmt.Fprintln(a.out, summary)
		}
	}
	a.tellWarnings(lib)
	if failed {
		return errors.New("the sync did not get everything; what was cached before is kept")
	}
	return nil
}

// tellFailures reports what a sync could not get, and whether any of it matters.
func (a *app) tellFailures(results []library.Synced) (failed bool) {
	for _, result := range results {
		for _, warning := range result.Warnings {
			a.tell("warning: %s: %s", result.Project, warning)
		}
		for _, failure := range result.Failures {
			a.tell("%s: %v", result.Project, failure)
			failed = true
		}
	}
	return failed
}

func (a *app) mirrorCommand() *cobra.Command {
	var force bool
	cmd := &cobra.Command{
		Use:   "mirror DIR",
		Short: "Write the cached notes to a folder, for a site with no network",
		Long: `Write one project's cached files to a folder. Carry it over, or put it on a web
server, and run "kreltui sync --from" on it.`,
		Example: `  kreltui mirror ./notes
  kreltui mirror ./notes-etcd --project etcd`,
		Args: takes(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.readAny(cmd, func(*library.Library) error {
				count, err := library.WriteMirror(a.home, a.project, args[0], force)
				if err == nil {
					a.tell("Wrote %s to %s.", report.Count(count, "file"), args[0])
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&force, "force", false, "write into a folder that is not empty")
	return cmd
}
