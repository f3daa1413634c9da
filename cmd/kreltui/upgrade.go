package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/kreltui/kreltui/internal/data"
	"github.com/kreltui/kreltui/internal/library"
	"github.com/kreltui/kreltui/internal/report"
	"github.com/kreltui/kreltui/internal/upgrade"
	"github.com/kreltui/kreltui/internal/upgrade/cluster"
)

type upgradeFlags struct {
	scan        []string
	failOn      string
	kubeContext string
	all         bool
}

func (a *app) upgradeCommand() *cobra.Command {
	var flags upgradeFlags
	cmd := &cobra.Command{
		Use:   "upgrade FROM TO",
		Short: "Brief what happens between two versions",
		Long: `Brief an upgrade: what needs action, what can break, the fixes you would lose,
and the advisories that it closes or leaves open.

A version is 1.30, v1.30.2, latest, or a vendor's such as v1.30.2-eks-abc123. A
bare minor means its .0 as FROM and its newest patch as TO. FROM may also be
"cluster", which asks kubectl.

With --fail-on the status is 3 if that bucket or a more urgent one has anything,
and otherwise 1 if notes on the path are missing.`,
		Example: `  kreltui upgrade 1.34 1.35
  kreltui upgrade 1.33.0 latest -o md
  kreltui upgrade cluster 1.35 --scan manifests/ --fail-on check`,
		Args:              takes(2, 2),
		ValidArgsFunction: a.completeVersion,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.upgrade(cmd, args[0], args[1], flags) },
	}
	cmd.Flags().StringArrayVar(&flags.scan, "scan", nil, "match the changes against a file, a folder or - (repeatable)")
	cmd.Flags().StringVar(&flags.failOn, "fail-on", "", "exit 3 if there is anything as urgent as action, check or plan")
	cmd.Flags().StringVar(&flags.kubeContext, "context", "", "the kubeconfig context to ask when FROM is cluster")
	cmd.Flags().BoolVar(&flags.all, "all", false, "in text, list the other changes and the modules too")
	_ = cmd.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions([]string{"action", "check", "plan"}, cobra.ShellCompDirectiveNoFileComp))
	return a.withOutput(cmd, "text")
}

func (a *app) upgrade(cmd *cobra.Command, from, to string, flags upgradeFlags) error {
	var threshold data.Bucket
	isGate := cmd.Flags().Changed("fail-on")
	if isGate && (threshold.UnmarshalText([]byte(flags.failOn)) != nil || threshold == data.Other) {
		return usageError("--fail-on is action, check or plan, not %q", flags.failOn)
	}
	switch {
	case from == "cluster" && a.project != data.Kubernetes:
		return usageError("a cluster only tells its Kubernetes version; name the version of %s", a.project)
	case from == "cluster":
		version, err := cluster.Version(cmd.Context(), flags.kubeContext)
		if err != nil {
			return err
		}
		from = version.String()
	case flags.kubeContext != "":
		return usageError(`--context needs "cluster" as FROM`)
	}
	return a.read(cmd, func(lib *library.Library) error {
		if len(flags.scan) > 0 { // standard input cannot be read again after a rebuild
			lib.Index.Verify()
		}
		briefing, err := lib.History(a.project).Brief(from, to)
		if _, ok := errors.AsType[*upgrade.SyntaxError](err); ok {
			return exitError{exitUsage, err}
		} else if err != nil {
			return err
		}
		if len(flags.scan) > 0 {
			scanner := briefing.Scanner()
			result, err := scanner.Run(cmd.Context(), flags.scan, a.in)
			if err != nil {
				return err
			}
			briefing.Apply(scanner, result)
		}
		var doc *report.Document
		if a.format.Name == "json" { // which reads the changes itself, a batch at a time
			doc = report.BriefingSummary(briefing, time.Now())
		} else {
			// All that is read from here on stays in use, so collecting only costs time.
			debug.SetGCPercent(800)
			doc = report.Briefing(briefing, flags.all || a.format.Name != "text", time.Now())
		}
		if err := a.print(doc, nil); err != nil || !isGate {
			return err
		}
		return gateError(briefing, threshold)
	})
}

func gateError(briefing *upgrade.Briefing, threshold data.Bucket) error {
	switch verdict, count := briefing.Gate(threshold); verdict {
	case upgrade.Met:
		return exitError{exitGateMet, fmt.Errorf("--fail-on %s is met by %s", threshold, report.Count(count, "item"))}
	case upgrade.Unsure:
		return fmt.Errorf("--fail-on %s cannot pass while there are gaps. %s", threshold, briefing.Gaps[0])
	default:
		return nil
	}
}
