// Kreltui is a terminal explorer for Kubernetes release notes. The commands
// here read flags, call the internal packages, and print.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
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
	// A closed pipe becomes an error instead of a kill, so that the status of a
	// gate survives "| head".
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	a := &app{in: os.Stdin, out: os.Stdout, errOut: os.Stderr}
	return a.exitStatus(a.rootCommand(os.Args[0]).Execute())
}

// exitStatus reports an error and picks the status for it.
func (a *app) exitStatus(err error) int {
	if err == nil || a.isClosedPipe(err) {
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

// isClosedPipe reports whether the reader of standard output has gone. A broken
// connection to a server is the same error from another file.
func (a *app) isClosedPipe(err error) bool {
	failure, ok := errors.AsType[*fs.PathError](err)
	return ok && failure.Path == a.out.Name() && errors.Is(failure, syscall.EPIPE)
}

// tell writes a line to standard error. It may quote a file's name or a server,
// so it is cleaned.
func (a *app) tell(format string, args ...any) {
	_, _ = fmt.Fprintln(a.errOut, strings.TrimRight(markup.Clean(fmt.Sprintf(format, args...)), "\n"))
}
