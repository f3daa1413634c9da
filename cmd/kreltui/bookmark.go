package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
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
				held, _ := lib.Bookmarks() // Mark reports a file that cannot be read
				var changes []*data.Change
				for _, ref := range args {
					found, err := a.lookUp(lib, ref)
					for _, b := range held { // the cache may have lost what is bookmarked
						if err != nil && b.IsNamed(a.project, ref) {
							found = append(found, b.Change)
						}
					}
					if len(found) == 0 {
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

func (a *app) bookmarkRemoveCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rm PR|ID...",
		Aliases:           []string{"remove"},
		Short:             "Remove bookmarks",
		Example:           "  kreltui bookmark rm 109798",
		Args:              takes(1, -1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.readAny(cmd, func(lib *library.Library) error {
				_, removed, err := lib.Unmark(func(b library.Bookmark) bool {
					return slices.ContainsFunc(args, func(ref string) bool { return b.IsNamed(a.project, ref) })
				})
				if err != nil {
					return err
				}
				if len(removed) == 0 {
					return fmt.Errorf("no bookmark of %s matches %s; see `kreltui bookmark list`", a.project, strings.Join(args, " "))
				}
				a.tell("Removed %s.", report.Count(len(removed), "bookmark"))
				for _, b := range removed {
					if b.Comment != "" {
						a.tell("Its comment was: %s", b.Comment)
					}
				}
				return nil
			})
		},
	}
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

func (a *app) exportCommand() *cobra.Command {
	var query string
	var force bool
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Export the bookmarks, or a query's results",
		Long: `Write the bookmarks as a Markdown checklist, JSON or CSV, to standard output or to
a file, whose extension picks the format. Another kreltui can import the JSON.`,
		Example: `  kreltui export
  kreltui export team.json
  kreltui export -q 'is:action v:1.35' -o csv`,
		Args: takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file := ""
			if len(args) == 1 {
				file = args[0]
			}
			write := func(doc *report.Document) error {
				if file == "" || file == "-" {
					return a.print(doc, nil)
				}
				return a.save(doc, file, force)
			}
			if !cmd.Flags().Changed("query") {
				return a.readBookmarks(cmd, write)
			}
			return a.read(cmd, func(lib *library.Library) error {
				entries, _, err := a.find(lib, query, 0, false)
				if err != nil {
					return err
				}
				return write(report.Changes(entries))
			})
		},
	}
	cmd.Flags().StringVarP(&query, "query", "q", "", "export this query's results instead")
	cmd.Flags().BoolVar(&force, "force", false, "overwrite FILE without asking")
	return a.withOutput(cmd, "md")
}

func (a *app) save(doc *report.Document, path string, overwrite bool) error {
	format, known := report.FormatNamed(cmp.Or(a.output, filepath.Ext(path)))
	if !known {
		format = a.format
	}
	err := format.WriteFile(path, doc, overwrite)
	if errors.Is(err, fs.ErrExist) {
		if !a.confirm(path + " exists. Overwrite it?") {
			return fmt.Errorf("%s exists and was left as it is; name another file, or add --force", path)
		}
		err = format.WriteFile(path, doc, true)
	}
	if err == nil {
		a.tell("Wrote %s.", path)
	}
	return err
}

// confirm asks a question, if there is anyone to ask.
func (a *app) confirm(question string) bool {
	if !isTerminal(a.in) {
		return false
	}
	a.tell("%s [y/N]", question)
	answer, _ := bufio.NewReader(a.in).ReadString('\n')
	return strings.HasPrefix(strings.ToLower(answer), "y")
}
