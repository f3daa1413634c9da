package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/fetch"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/upgrade"
)

func (a *app) stackCommand() *cobra.Command {
	remove := &cobra.Command{
		Use:               "rm PROJECT",
		Aliases:           []string{"remove"},
		Short:             "Stop following a project; its bookmarks are kept",
		Example:           "  kreltui stack rm etcd",
		Args:              takes(1, 1),
		ValidArgsFunction: completeProject,
		RunE: func(_ *cobra.Command, args []string) error {
			err := library.Unfollow(a.home, strings.ToLower(args[0]))
			if err == nil {
				a.tell("Removed %s from your stack.", args[0])
			}
			return err
		},
	}
	return group("stack", "Say which projects and versions you run", a.stackAddCommand(), a.stackListCommand(), remove)
}

func (a *app) stackAddCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "add PROJECT VERSION",
		Short: "Follow a project at the version you run, or change that version",
		Long:  "Follow a project, and sync its notes. One that kreltui does not know needs --from.",
		Example: `  kreltui stack add kubernetes 1.34.2
  kreltui stack add etcd 3.5.21
  kreltui stack add cert-manager 1.16.2 --from github:cert-manager/cert-manager`,
		Args:              takes(2, 2),
		ValidArgsFunction: completeProject,
		RunE: func(cmd *cobra.Command, args []string) error {
			project := strings.ToLower(args[0])
			version, _, err := upgrade.ReadVersion(project, args[1])
			if err != nil {
				return usageError("%q is not a version; write the one you run, like 1.30.2", args[1])
			}
			if err := checkProjectName(project); err != nil {
				return err
			}
			if err := library.Follow(a.home, project, version, from); err != nil {
				return err
			}
			a.tell("You run %s %s.", project, version)
			if _, cached := a.home.Snapshot(project); from != "" || !cached && library.CanSync(a.home, a.config, project) {
				if err := a.syncAndTell(cmd.Context(), library.SyncOptions{Projects: []string{project}, From: from}); err != nil {
					return err
				}
			}
			return a.warnIfUnknown(project, version)
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "where its notes are: a URL, a folder or github:owner/repo")
	return cmd
}

// warnIfUnknown points out a likely typo. It is no error, as the cache may be old.
func (a *app) warnIfUnknown(project string, version data.Version) error {
	lib, err := library.Open(a.home)
	if err != nil {
		return err
	}
	defer lib.Close()
	return lib.Read(func() error {
		if _, unknown := lib.History(project).Resolve(version.String(), false); unknown != nil {
			a.tell("warning: %v", unknown)
		}
		return nil
	})
}

func (a *app) stackListCommand() *cobra.Command {
	return a.withOutput(&cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List what you run",
		Example: "  kreltui stack list",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			stack, err := a.home.Stack().Load()
			if err != nil {
				return err
			}
			if len(stack) == 0 {
				a.tell("Your stack is empty; start with `kreltui stack add kubernetes VERSION`.")
			}
			rows := [][]string{{"project", "version", "source"}}
			for _, project := range slices.Sorted(maps.Keys(stack)) {
				known, _ := data.ProjectNamed(project)
				from, err := library.SourceOf(a.home, a.config, project)
				if err != nil {
					return err
				}
				rows = append(rows, []string{project, stack[project].String(), fetch.Redact(cmp.Or(from, known.Source))})
			}
			return a.print(report.Table(rows), nil)
		},
	}, "text")
}

func (a *app) checkCommand() *cobra.Command {
	var onlyNew, noSync bool
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Sync, and report what is new for your stack",
		Long: `Sync, then report each project's newer patches and minors, their action and
security items, and an end of life within 90 days. The status is 1 if a source
failed. With --new, nothing is printed unless there is news, which suits cron.`,
		Example: `  kreltui check
  kreltui check --new -o md`,
		Args: takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.check(cmd, onlyNew, noSync) },
	}
	cmd.Flags().BoolVar(&onlyNew, "new", false, "print only what --new has not printed before")
	cmd.Flags().BoolVar(&noSync, "no-sync", false, "use the cache as it is")
	return a.withOutput(cmd, "text")
}

func (a *app) check(cmd *cobra.Command, onlyNew, noSync bool) error {
	stack, err := a.home.Stack().Load()
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("project") {
		maps.DeleteFunc(stack, func(project string, _ data.Version) bool { return project != a.project })
	}
	if len(stack) == 0 {
		return errors.New("your stack has nothing to check; start with `kreltui stack add kubernetes VERSION`")
	}
	projects, opts := slices.Sorted(maps.Keys(stack)), library.SyncOptions{}
	if !noSync {
		opts.Projects = projects
	}
	lib, results, err := a.sync(cmd.Context(), opts)
	if err != nil {
		return err
	}
	defer lib.Close()
	a.tellWarnings(lib)
	outlooks := make([]upgrade.Outlook, len(projects))
	err = lib.Read(func() error {
		for i, project := range projects {
			outlooks[i] = lib.History(project).Outlook(stack[project], time.Now())
		}
		return nil
	})
	var failed error
	for i, result := range results {
		for _, failure := range result.Failures {
			outlooks[i].Failures = append(outlooks[i].Failures, failure.Error())
			failed = errors.Join(failed, fmt.Errorf("%s could not be synced: %w", result.Project, failure))
		}
	}
	switch {
	case err != nil:
	case onlyNew:
		err = a.printNews(outlooks)
	default:
		err = a.print(report.Outlooks(outlooks, time.Now()), nil)
	}
	return errors.Join(err, failed)
}

// printNews prints what has not been reported. It counts as reported only once
// it has been printed, so a failure repeats news rather than losing it.
func (a *app) printNews(outlooks []upgrade.Outlook) error {
	a.noPager = true // it would hold the lock on the user's data
	err := a.home.Reported().Update(func(reported *map[string]bool) error {
		if *reported == nil {
			*reported = map[string]bool{}
		}
		var news []upgrade.Outlook
		for _, outlook := range outlooks {
			if outlook.DropReported(*reported, time.Now()); !outlook.IsEmpty() {
				news = append(news, outlook)
			}
		}
		if len(news) == 0 {
			return nil
		}
		return a.deliver(report.Outlooks(news, time.Now()), nil)
	})
	if a.isClosedPipe(err) {
		return nil
	}
	return err
}
