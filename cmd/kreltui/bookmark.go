package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
)

// group returns a command that only holds others.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: onlySubcommands}
	cmd.RunE = func(*cobra.Command, []string) error {
		return usageError("%s needs a subcommand:\n%s", use, cmd.Example)
	}
	var examples []string
	for _, command := range commands {
		first, _, _ := strings.Cut(command.Example, "\n")
		examples = append(examples, first)
		cmd.AddCommand(command)
	}
	cmd.Example = strings.Join(examples, "\n")
	return cmd
}

func (a *app) bookmarkCommand() *cobra.Command {
	list := a.withOutput(&cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List the bookmarks",
		Example: "  kreltui bookmark list -o json",
		Args:    takes(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.readBookmarks(cmd, func(doc *report.Document) error { return a.print(doc, nil) })
		},
	}, "text")
	return group("bookmark", "Add, remove and list bookmarks", a.bookmarkAddCommand(), a.bookmarkRemoveCommand(), list)
}

func (a *app) bookmarkAddCommand() *cobra.Command {
	var comment string
	var done bool
	cmd := &cobra.Command{
		Use:   "add PR|ID...",
		Short: "Bookmark changes, or set their comment or tick",
		Long:  "Bookmark every change that a PR carries, or just the one with an ID.",
		Example: `  kreltui bookmark add 109798 --comment 'migrate to Pod Security admission'
  kreltui bookmark add 109798 --done`,
		Args:              takes(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.read(cmd, func(lib *library.Library) error {
				var changes []*data.Change
				for _, ref := range args {
					found, err := a.lookUpToMark(lib, ref)
					if err != nil {
						return err
					}
					changes = append(changes, found...)
				}
				_, err := lib.Mark(changes, func(b *store.Bookmark) {
					if cmd.Flags().Changed("comment") {
						b.Comment = comment
					}
					if cmd.Flags().Changed("done") {
						b.Done = done
					}
				})
				if err == nil {
					a.tell("Bookmarked %s.", report.Count(len(changes), "change"))
				}
				return err
			})
		},
	}
	cmd.Flags().StringVarP(&comment, "comment", "m", "", "a comment to keep with it")
	cmd.Flags().BoolVar(&done, "done", false, "tick it off; --done=false takes the tick away")
	return cmd
}

// lookUpToMark is lookUp, but also finds what only a bookmark still holds.
func (a *app) lookUpToMark(lib *library.Library, ref string) ([]*data.Change, error) {
	changes, notFound := a.lookUp(lib, ref)
	if notFound == nil {
		return changes, nil
	}
	held, err := lib.Bookmarks()
	for _, b := range held {
		if b.IsNamed(a.project, ref) {
			changes = append(changes, b.Change)
		}
	}
	if len(changes) == 0 {
		return nil, cmp.Or(err, notFound)
	}
	return changes, nil
}

func (a *app) bookmarkRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rm PR|ID...",
		Aliases:           []string{"remove"},
		Short:             "Remove bookmarks",
		Example:           "  kreltui bookmark rm 109798",
		Args:              takes(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.readAny(cmd, func(lib *library.Library) error { return a.removeBookmarks(lib, args) })
		},
	}
}

func (a *app) removeBookmarks(lib *library.Library, refs []string) error {
	matched := map[string]bool{}
	_, removed, err := lib.Unmark(func(b library.Bookmark) (isNamed bool) {
		for _, ref := range refs {
			if b.IsNamed(a.project, ref) {
				matched[ref], isNamed = true, true
			}
		}
		return isNamed
	})
	if err != nil {
		return err
	}
	if len(removed) > 0 {
		a.tell("Removed %s.", report.Count(len(removed), "bookmark"))
	}
	for _, b := range removed {
		if b.Comment != "" {
			a.tell("Its comment was: %s", b.Comment)
		}
	}
	if unmatched := slices.DeleteFunc(slices.Clone(refs), func(ref string) bool { return matched[ref] }); len(unmatched) > 0 {
		return fmt.Errorf("no bookmark of %s matches %s; see `kreltui bookmark list`", a.project, strings.Join(unmatched, " "))
	}
	return nil
}

// readBookmarks gives use the bookmarks: all, unless --project is given.
func (a *app) readBookmarks(cmd *cobra.Command, use func(*report.Document) error) error {
	return a.readAny(cmd, func(lib *library.Library) error {
		list, err := lib.Bookmarks()
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("project") {
			list = slices.DeleteFunc(list, func(b library.Bookmark) bool { return b.Project != a.project })
		}
		if len(list) == 0 {
			a.tell("There are no bookmarks; press b in the explorer, or run `kreltui bookmark add PR`.")
		}
		return use(report.Bookmarks(list))
	})
}
