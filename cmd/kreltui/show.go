package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/search"
	"github.com/kreltui/kreltui/internal/upgrade"
)

func (a *app) showCommand() *cobra.Command {
	return a.withOutput(&cobra.Command{
		Use:   "show RELEASE|PR|ID",
		Short: "Show one release or one change",
		Long: `Show a release's notes and dependencies, or one change by its ID or any of its PR
numbers. Where a PR carries several changes, the most urgent is shown and the
others are named. A bare minor means its .0 release.`,
		Example: `  kreltui show v1.30.0
  kreltui show 112299 -o json`,
		Args:              takes(1, 1),
		ValidArgsFunction: a.completeVersion,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.read(cmd, func(lib *library.Library) error {
				if version, _, err := upgrade.ReadVersion(a.project, args[0]); err == nil || args[0] == "unknown" {
					return a.showRelease(lib, version, args[0])
				}
				if args[0] == "latest" {
					return a.showRelease(lib, lib.History(a.project).Latest(), args[0])
				}
				changes, err := a.lookUp(lib, args[0])
				if err != nil {
					return err
				}
				return a.print(report.Change(changes[0], changes[1:]), nil)
			})
		},
	}, "text")
}

func (a *app) showRelease(lib *library.Library, version data.Version, typed string) error {
	release, ok := lib.Index.Release(a.project, version)
	if !ok {
		err := search.UnknownVersion(lib.Index.Releases(a.project), typed)
		if slices.Contains(lib.History(a.project).Versions, version) {
			return fmt.Errorf("%s exists, but its notes are not cached; run `kreltui sync` (%w)", version, err)
		}
		return err
	}
	overview := upgrade.NewOverview(lib.Index, release)
	return a.print(report.Release(lib.Index, &overview, time.Now()), nil)
}

// lookUp finds the changes of a PR, or the one with an ID.
func (a *app) lookUp(lib *library.Library, ref string) ([]*data.Change, error) {
	docs, isRef := search.Lookup(lib.Index, a.project, ref)
	switch {
	case !isRef:
		return nil, fmt.Errorf("%q is no release, PR number or change ID; to find a change, run `kreltui search %s`", ref, ref)
	case len(docs) == 0:
		return nil, fmt.Errorf("no cached note of %s has PR %s; not every PR has a note, and `kreltui sync` gets new ones", a.project, ref)
	}
	return lib.Index.Changes(docs), nil
}

func (a *app) releasesCommand() *cobra.Command {
	return a.withOutput(&cobra.Command{
		Use:   "releases",
		Short: "List the cached releases, newest first",
		Example: `  kreltui releases
  kreltui releases --project etcd -o json`,
		Args:              takes(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.read(cmd, func(lib *library.Library) error { return a.print(report.Releases(lib.Index.Releases(a.project)), nil) })
		},
	}, "text")
}

func (a *app) traceCommand() *cobra.Command {
	return a.withOutput(&cobra.Command{
		Use:   "trace [--] NAME",
		Short: "Show the history of a feature gate, flag, metric, API, module or CVE",
		Example: `  kreltui trace SidecarContainers
  kreltui trace -- --container-runtime`,
		Args:              takes(1, 1),
		Annotations:       map[string]string{takesFlagsAsText: "yes"},
		ValidArgsFunction: a.completeIdentifier,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.read(cmd, func(lib *library.Library) error {
				timeline := lib.History(a.project).Trace(args[0])
				if len(timeline.Events) == 0 {
					a.tell("No cached note names %q. Nearest: %s", args[0], cmp.Or(strings.Join(search.Nearest(args[0], search.Identifiers(lib.Index)), ", "), "none"))
				}
				if a.format.Name == "json" {
					for _, gap := range timeline.Gaps {
						a.tell("warning: %s", gap)
					}
				}
				return a.print(report.Timeline(timeline), nil)
			})
		},
	}, "text")
}
