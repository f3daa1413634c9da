// Kreltui is a terminal explorer for Kubernetes release notes. The commands
// here read flags, call the internal packages, and print.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"

	"github.com/kreltui/kreltui/internal/markup"
)

// The exit statuses.
const (
	exitOK = iota
	exitFailure
	exitUsage
	exitGateMet
)

// exitError is an error with a status other than exitFailure.
type exitError struct {
	status int
	error
}

func (e exitError) Unwrap() error { return e.error }

func usageError(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

func main() { os.Exit(run()) }

func run() int {
	a := &app{in: os.Stdin, out: os.Stdout, errOut: os.Stderr}
	return a.exitStatus(a.rootCommand(os.Args[0]).Execute())
}

// exitStatus reports an error and picks the status for it.
func (a *app) exitStatus(err error) int {
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return exitOK
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted; nothing was lost")
	}
	a.tell("kreltui: %v", err)
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return exitFailure
}

// tell writes a line to standard error. It may quote a file's name or a server,
// so it is cleaned.
func (a *app) tell(format string, args ...any) {
	_, _ = fmt.Fprintln(a.errOut, strings.TrimRight(markup.Clean(fmt.Sprintf(format, args...)), "\n"))
}
