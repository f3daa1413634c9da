package main

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(f.Fd()) }

func formatNames() []string {
	var names []string
	for _, format := range report.Formats {
		names = append(names, format.Name)
	}
	return names
}

// withOutput gives a command the -o flag.
func (a *app) withOutput(cmd *cobra.Command, fallback string) *cobra.Command {
	cmd.Flags().StringVarP(&a.output, "output", "o", "", "format: "+strings.Join(formatNames(), ", ")+" (default "+fallback+")")
	_ = cmd.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(formatNames(), cobra.ShellCompDirectiveNoFileComp))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		format, ok := report.FormatNamed(cmp.Or(a.output, fallback))
		if !ok {
			return usageError("unknown format %q; use %s", a.output, strings.Join(formatNames(), ", "))
		}
		a.format = format
		return nil
	}
	return cmd
}

// open opens the library, syncing first if the project has no cache.
func (a *app) open(cmd *cobra.Command) (*library.Library, error) {
	if _, cached := a.home.Snapshot(a.project); !cached && library.CanSync(a.home, a.config, a.project) {
		a.tell("No notes are cached yet, so they are being synced.")
		lib, results, err := a.sync(cmd.Context(), library.SyncOptions{Projects: []string{a.project}})
		a.tellFailures(results)
		return lib, err
	}
	return library.Open(a.home)
}

// read runs work on the library, for a project that has notes.
func (a *app) read(cmd *cobra.Command, work func(*library.Library) error) error {
	return a.readAny(cmd, func(lib *library.Library) error {
		if err := lib.CheckProject(a.project); err != nil {
			return err
		}
		a.showedDigest = a.project == data.Kubernetes && !lib.IsCached(a.project)
		return work(lib)
	})
}

// readAny runs work on the library. The work may run twice, if the index has to be
// rebuilt, so it prints nothing until it has read all that it needs.
func (a *app) readAny(cmd *cobra.Command, work func(*library.Library) error) error {
	lib, err := a.open(cmd)
	if err != nil {
		return err
	}
	defer lib.Close()
	err = lib.Read(func() error { return work(lib) })
	a.tellWarnings(lib)
	if a.showedDigest {
		a.tell("Note: where upstream's notes are not cached, kreltui uses its built-in digest.\n%s", data.DigestNotice)
	}
	return err
}

func (a *app) tellWarnings(lib *library.Library) {
	for _, warning := range lib.Warnings {
		a.tell("warning: %v", warning)
	}
}

// print writes a document to standard output in the chosen format. A reader
// that leaves early is no failure.
func (a *app) print(doc *report.Document, highlight func(string) [][2]int) error {
	if err := a.deliver(doc, highlight); !a.isClosedPipe(err) {
		return err
	}
	return nil
}

func (a *app) deliver(doc *report.Document, highlight func(string) [][2]int) error {
	a.showedDigest = a.showedDigest || doc.HasDigest()
	style := report.Style{ASCII: a.config.ASCII, Highlight: highlight}
	if !isTerminal(a.out) {
		return a.format.Write(a.out, doc, style)
	}
	width, height, _ := term.GetSize(a.out.Fd())
	style.Width = cmp.Or(width, 80)
	var text bytes.Buffer
	if err := a.format.Write(&colorprofile.Writer{Forward: &text, Profile: colorprofile.Env(os.Environ())}, doc, style); err != nil {
		return err
	}
	if pager := a.pager(); pager != nil && bytes.Count(text.Bytes(), []byte("\n")) >= cmp.Or(height, 24) {
		pager.Stdin, pager.Stdout, pager.Stderr = bytes.NewReader(text.Bytes()), a.out, a.errOut
		// ctrl+c is the pager's; leaving it behind would garble the terminal.
		_, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		defer stop()
		const notFound = 127
		if _ = pager.Run(); pager.ProcessState != nil && pager.ProcessState.ExitCode() != notFound {
			return nil
		}
	}
	_, err := a.out.Write(text.Bytes())
	return err
}

// pager returns the user's pager, or nil. As with git, PAGER is a shell command.
func (a *app) pager() *exec.Cmd {
	command, isSet := os.LookupEnv("PAGER")
	if _, err := exec.LookPath("less"); !isSet && err == nil {
		command = "less"
	}
	if a.noPager || command == "" {
		return nil
	}
	pager := exec.Command("sh", "-c", command)
	pager.Env = append([]string{"LESS=FRX"}, os.Environ()...)
	return pager
}
