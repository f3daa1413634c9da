//go:build linux

// Bench measures kreltui beside fzf and goldmark in one run, on the corpus and
// on a tenfold copy of it, and prints the tables of docs/performance.md.
//
//	go run ./tools/bench [-corpus DIR] [-fzf PROGRAM] [-only PARTS] [-keep]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// size is one of the two corpora, with its targets.
type size struct {
	name                             string
	notes                            int
	copies                           int
	changelogs, notesFile, home      string
	quiet                            time.Duration // after which fzf has surely finished
	typing, filter, start, footprint float64       // how many times better than fzf
}

type bench struct {
	kreltui, fzf string
	parts        string
	syncTime     time.Duration // of the corpus
}

func main() {
	log.SetFlags(0)
	corpus := flag.String("corpus", "../shared/corpus/kubernetes", "a folder of Kubernetes changelogs")
	fzf := flag.String("fzf", "fzf", "fzf 0.70 or later")
	only := flag.String("only", "sync,command,start,typing,keys,briefing", "the parts to run")
	keep := flag.Bool("keep", false, "keep the binary, corpora and caches, to profile with")
	flag.Parse()
	dir, err := os.MkdirTemp("", "kreltui-bench")
	if err != nil {
		log.Fatal(err)
	}
	err = (&bench{fzf: *fzf, parts: *only}).run(dir, *corpus)
	if *keep {
		log.Print("kept ", dir)
	} else {
		_ = os.RemoveAll(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(dir, corpus string) error {
	version, err := exec.Command(b.fzf, "--version").Output()
	var major, minor int
	if _, _ = fmt.Sscanf(string(version), "%d.%d", &major, &minor); err != nil || major == 0 && minor < 70 {
		return fmt.Errorf("need fzf 0.70 or later, found %q; name one with -fzf", strings.TrimSpace(string(version)))
	}
	b.kreltui = filepath.Join(dir, "kreltui")
	build := exec.Command("go", "build", "-o", b.kreltui, "./cmd/kreltui")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	fmt.Printf("fzf %s", version)
	for _, s := range []*size{
		{name: "corpus", copies: 1, quiet: 150 * time.Millisecond, typing: 8, filter: 3, start: 1 / 1.25},
		{name: "tenfold", copies: 10, quiet: 500 * time.Millisecond, typing: 50, filter: 25, start: 2, footprint: 2},
	} {
		s.changelogs, s.notesFile, s.home = filepath.Join(dir, s.name), filepath.Join(dir, s.name+".txt"), filepath.Join(dir, s.name+"-home")
		if s.notes, err = writeCorpus(corpus, s); err == nil {
			err = b.command(s, "sync", "--from", s.changelogs).Run()
		}
		if err != nil {
			return err
		}
		fmt.Printf("\n%s, %d notes\n\n| Measure | kreltui | Beside | Result | Target | |\n|---|---|---|---|---|---|\n", s.name, s.notes)
		for _, part := range []struct {
			name    string
			measure func(*size) error
		}{
			{"typing", b.typing}, {"command", b.searchCommand}, {"start", b.start},
			{"keys", b.slowestKeys}, {"briefing", b.briefing}, {"sync", b.sync},
		} {
			if !strings.Contains(b.parts, part.name) {
				continue
			}
			if err := part.measure(s); err != nil {
				return fmt.Errorf("%s, %s: %w", s.name, part.name, err)
			}
		}
	}
	return nil
}

func environment(extra ...string) []string {
	return append(extra, "PATH="+os.Getenv("PATH"), "TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8")
}

func (b *bench) command(s *size, args ...string) *exec.Cmd {
	cmd := exec.Command(b.kreltui, args...)
	cmd.Env = environment("KRELTUI_OFFLINE=1", "KRELTUI_HOME="+s.home)
	return cmd
}

// peer returns fzf, reading the notes. The caller closes its input.
func (b *bench) peer(s *size, args ...string) (*exec.Cmd, *os.File, error) {
	cmd := exec.Command(b.fzf, args...)
	notes, err := os.Open(s.notesFile)
	cmd.Env, cmd.Stdin = environment(), notes
	return cmd, notes, err
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func ms(d time.Duration) string { return fmt.Sprintf("%.1f ms", float64(d)/float64(time.Millisecond)) }

func row(measure, ours, theirs, result, target string, met bool) {
	verdict := "met"
	switch {
	case target == "":
		verdict = ""
	case !met:
		verdict = "missed"
	}
	fmt.Printf("| %s | %s | %s | %s | %s | %s |\n", measure, ours, theirs, result, target, verdict)
}

// against prints a time that should be some times shorter than fzf's.
func against(measure string, ours, theirs time.Duration, target float64) {
	describe := func(ratio float64) string {
		if ratio < 1 {
			return fmt.Sprintf("%.2f× as long", 1/ratio)
		}
		return fmt.Sprintf("%.1f× faster", ratio)
	}
	ratio := float64(theirs) / float64(ours)
	row(measure, ms(ours), "fzf "+ms(theirs), describe(ratio), describe(target), ratio >= target)
}

// within prints a time that may be some times as long as another. A target of 0
// is none.
func within(measure string, ours time.Duration, name string, theirs time.Duration, target float64) {
	ratio, goal := float64(ours)/float64(theirs), ""
	if target > 0 {
		goal = fmt.Sprintf("at most %g×", target)
	}
	row(measure, ms(ours), name+" "+ms(theirs), fmt.Sprintf("%.1f×", ratio), goal, ratio <= target)
}

func withinFrame(measure string, ours time.Duration) {
	const frame = time.Second / 60
	row(measure, ms(ours), "", "", ms(frame), ours <= frame)
}
