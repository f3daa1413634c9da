package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/markup"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/upgrade"
)

func (a *app) importCommand() *cobra.Command {
	var release string
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Add notes from files, or bookmarks from an export",
		Long: `Add notes from a changelog, a draft, the JSON of krel or relnotes.k8s.io, text
copied from a web page, or loose excerpts. "-" is standard input. Imports are kept
across syncs. kreltui's own JSON export adds its bookmarks to yours.

The release comes from the content, else from --release, else from the file's name.`,
		Example: `  kreltui import release-notes-draft.md --release 1.38
  kreltui import team.json
  kreltui import list`,
		Args: takes(1, -1),
		RunE: func(_ *cobra.Command, files []string) (err error) {
			var version data.Version
			if release != "" {
				if version, _, err = upgrade.ReadVersion(a.project, release); err != nil {
					return exitError{exitUsage, err}
				}
			}
			for _, file := range files {
				if failure := a.importFile(file, version); failure != nil {
					err = errors.Join(err, fmt.Errorf("cannot import %s: %w", file, failure))
				}
			}
			return errors.Join(err, a.reindex())
		},
	}
	cmd.Flags().StringVar(&release, "release", "", "the release of notes that name none")
	cmd.AddCommand(a.importListCommand(), &cobra.Command{
		Use:     "rm NAME|ID",
		Aliases: []string{"remove"},
		Short:   "Remove an import; bookmarks on its notes are kept",
		Example: "  kreltui import rm release-notes-draft.md",
		Args:    takes(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := library.RemoveImport(a.home, args[0]); err != nil {
				return err
			}
			a.tell("Removed %s.", args[0])
			return a.reindex()
		},
	})
	return cmd
}

// reindex does the work of a change to the imports now, not at the next start.
func (a *app) reindex() error {
	lib, err := library.Open(a.home)
	if err == nil {
		defer lib.Close()
		lib.RefreshBookmarks()
	}
	return err
}

func (a *app) importFile(name string, release data.Version) error {
	source := io.Reader(a.in)
	if name == "-" {
		name = "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	text, err := library.ReadText(source)
	if err != nil {
		return err
	}
	summary, err := a.importText(name, text, release)
	if err == nil {
		_, err = fmt.Fprintln(a.out, markup.Line(name+": "+summary))
	}
	return err
}

func (a *app) importText(name, text string, release data.Version) (summary string, err error) {
	bookmarks, isExport, err := library.ReadExport(text)
	if err != nil {
		return "", err
	}
	if !isExport {
		imported, isNew, err := library.AddImport(a.home, name, text, a.project, release)
		return report.Imported(&imported, isNew), err
	}
	lib, err := library.Open(a.home)
	if err != nil {
		return "", err
	}
	defer lib.Close()
	err = lib.Read(func() error {
		before, _ := lib.Bookmarks() // Restore reports a file that cannot be read
		after, err := lib.Restore(bookmarks)
		summary = fmt.Sprintf("read %s, %d of them new; skipped nothing.", report.Count(len(bookmarks), "bookmark"), len(after)-len(before))
		return err
	})
	return summary, err
}

func (a *app) importListCommand() *cobra.Command {
	return a.withOutput(&cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List the imports",
		Example: "  kreltui import list -o json",
		Args:    takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			imports, unreadable := library.ListImports(a.home)
			rows := [][]string{{"id", "name", "project", "releases", "notes", "form", "added"}}
			for _, imported := range imports {
				notes, _ := imported.Count()
				rows = append(rows, []string{
					imported.ID, imported.Name, imported.Project, report.ReleasesOf(&imported), strconv.Itoa(notes),
					strings.ToLower(string(imported.Form)), report.Date(imported.Added),
				})
			}
			return errors.Join(append(unreadable, a.print(report.Table(rows), nil))...)
		},
	}, "text")
}
