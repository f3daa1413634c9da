package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
)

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
