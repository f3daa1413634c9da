package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/data/store"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/ui"
)

// app is what the commands share: the streams, and the flags that many take.
type app struct {
	in, out, errOut *os.File
	home            store.Home
	config          store.Config
	project         string
	output          string
	format          report.Format
	noPager         bool
	showedDigest    bool
}

func (a *app) rootCommand(program string) *cobra.Command {
	var query string
	var resume bool
	root := &cobra.Command{
		Use:   "kreltui",
		Short: "Explore Kubernetes release notes, and plan upgrades, offline",
		Long: `kreltui searches Kubernetes release notes as you type, and briefs you on what
happens between two versions. Without a command it opens the explorer.`,
		Example: `  kreltui
  kreltui -q 'sidecar v:1.29'
  kreltui upgrade 1.34 1.35`,
		Args:              onlySubcommands,
		SilenceErrors:     true,
		SilenceUsage:      true,
		Version:           buildVersion(),
		PersistentPreRunE: a.prepare,
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.explore(cmd, query, resume) },
	}
	if name := strings.TrimSuffix(filepath.Base(program), ".exe"); strings.HasPrefix(name, "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: strings.Replace(name, "-", " ", 1)}
	}
	root.Flags().StringVarP(&query, "query", "q", "", "start with this query")
	root.Flags().BoolVar(&resume, "resume", false, "start where you left off")
	root.Flags().String("theme", "", "colours: "+strings.Join(store.Themes, ", "))
	root.Flags().Bool("ascii", false, "draw with ASCII only")
	root.PersistentFlags().StringVarP(&a.project, "project", "p", data.Kubernetes, "whose notes to use")
	root.PersistentFlags().BoolVar(&a.noPager, "no-pager", false, "never send long output through a pager")
	_ = root.RegisterFlagCompletionFunc("project", completeProject)
	_ = root.RegisterFlagCompletionFunc("query", a.completeQuery)
	_ = root.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(store.Themes, cobra.ShellCompDirectiveNoFileComp))
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if cmd.Annotations[takesFlagsAsText] != "" && strings.HasPrefix(err.Error(), "unknown") {
			return usageError("%v; to look for it in the notes, put -- first: %s -- %s", err, cmd.CommandPath(), mistakenFlag(err))
		}
		return usageError("%v; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		a.searchCommand(), a.showCommand(), a.releasesCommand(), a.upgradeCommand(), a.traceCommand(),
		a.bookmarkCommand(), a.exportCommand(), a.syncCommand(), a.mirrorCommand(), a.importCommand(),
		a.stackCommand(), a.checkCommand(), a.versionCommand(), a.manCommand(),
	)
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.errOut)
	adoptBuiltIns(root)
	return root
}

// adoptBuiltIns makes cobra's own commands behave like the others: each has an
// example, and a mistake in using one is a usage error.
func adoptBuiltIns(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	shellExamples := map[string]string{
		"bash":       "  source <(kreltui completion bash)",
		"zsh":        "  source <(kreltui completion zsh)",
		"fish":       "  kreltui completion fish | source",
		"powershell": "  kreltui completion powershell | Out-String | Invoke-Expression",
	}
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.Example = shellExamples["bash"]
			cmd.Args, cmd.RunE = onlySubcommands, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			for _, shell := range cmd.Commands() {
				shell.Example, shell.Args = shellExamples[shell.Name()], takes(0, 0)
			}
		case "help":
			cmd.Example = "  kreltui help upgrade"
			cmd.Args = func(_ *cobra.Command, args []string) error {
				topic, rest, _ := root.Find(args)
				return onlySubcommands(topic, rest)
			}
		}
	}
}

// takesFlagsAsText annotates the commands whose argument may be a flag's name.
const takesFlagsAsText = "takes-flags-as-text"

func mistakenFlag(err error) string {
	words := strings.Fields(err.Error())
	return words[len(words)-1]
}

// onlySubcommands makes a mistyped command fail, so that a script notices.
func onlySubcommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	cmd.SuggestionsMinimumDistance = 2
	if suggestions := cmd.SuggestionsFor(args[0]); len(suggestions) > 0 {
		return usageError("unknown command %q; did you mean `%s %s`?", args[0], cmd.CommandPath(), suggestions[0])
	}
	if cmd.HasParent() {
		return usageError("unknown command %q; see `%s --help`", args[0], cmd.CommandPath())
	}
	return usageError("unknown command %q; to search, run `%s search %s`, or see --help", args[0], cmd.CommandPath(), strings.Join(args, " "))
}

// takes checks the number of arguments. most is -1 for any number.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return usageError("wrong number of arguments\nusage: %s\n%s", cmd.UseLine(), cmd.Example)
		}
		return nil
	}
}

func checkProjectName(name string) error {
	if !data.ValidProjectName(name) {
		return usageError("%q cannot be a project's name; use letters, digits and dashes", name)
	}
	return nil
}

func (a *app) prepare(cmd *cobra.Command, _ []string) (err error) {
	a.home = store.Locate()
	a.project = strings.ToLower(a.project)
	if err := checkProjectName(a.project); err != nil {
		return err
	}
	// A shell runs these as it starts or at a tab, and they need no config.
	if cmd.Name() == "man" || cmd.Name() == cobra.ShellCompRequestCmd || cmd.HasParent() && cmd.Parent().Name() == "completion" {
		return nil
	}
	if a.config, err = a.home.LoadConfig(); err == nil {
		err = ui.CheckKeys(a.config)
	}
	// These two are how someone finds out where the broken file is.
	if err != nil && (cmd.Name() == "version" || cmd.Name() == "help") {
		a.tell("warning: %v", err)
		return nil
	}
	return err
}

func (a *app) explore(cmd *cobra.Command, query string, resume bool) error {
	if !isTerminal(a.in) || !isTerminal(a.out) {
		return usageError("the explorer needs a terminal; in a script or a pipe, use `%s search %s`", cmd.CommandPath(), cmp.Or(query, "QUERY"))
	}
	theme, _ := cmd.Flags().GetString("theme")
	ascii, _ := cmd.Flags().GetBool("ascii")
	if theme != "" && !slices.Contains(store.Themes, theme) {
		return usageError("unknown theme %q; use %s", theme, strings.Join(store.Themes, ", "))
	}
	a.config.Theme, a.config.ASCII = cmp.Or(theme, a.config.Theme), a.config.ASCII || ascii
	lib, err := library.Open(a.home)
	if err != nil {
		return err
	}
	isPlain := query == "" && !cmd.Flags().Changed("project")
	err = ui.Run(cmd.Context(), lib, ui.Options{Config: a.config, Project: a.project, Query: query, Resume: resume || a.config.Resume && isPlain})
	if err != nil {
		return fmt.Errorf("the explorer stopped: %w", err)
	}
	return nil
}
