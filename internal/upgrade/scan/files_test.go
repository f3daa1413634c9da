package scan

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"
)

const matching = "eventRecordQPS: 0\n"

// enterFolder makes a working folder with the given files. Content that starts
// with "-> " makes a symbolic link.
func enterFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if destination, isLink := strings.CutPrefix(content, "-> "); isLink {
			if err := os.Symlink(destination, name); err != nil {
				t.Skip("no symbolic links here:", err)
			}
		} else if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func checkFiles(t *testing.T, want string, paths ...string) {
	t.Helper()
	result, err := Run(t.Context(), paths, nil, named, target)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(result.Files, " scanned")
	for _, match := range result.Matches(named) {
		got += ", matched " + match.File
	}
	for _, skipped := range result.Skipped {
		got += map[bool]string{false: ", skipped ", true: ", unreadable "}[skipped.Unreadable] + skipped.File
	}
	if got = filepath.ToSlash(got); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestFolder(t *testing.T) {
	enterFolder(t, map[string]string{
		".env": "A=--containerd", ".git/config": matching, "empty": "", "tool": "\x7fELF\x00" + matching,
		"sub/a.yaml": matching, "page": "<!DOCTYPE html>\n<p>--containerd", "paper": "%PDF-1.7",
	})
	checkFiles(t, "3 scanned, matched .env, matched sub/a.yaml, skipped .git, skipped page, skipped paper, skipped tool", ".", "sub", "./sub/a.yaml")
	checkFiles(t, "0 scanned, unreadable page, unreadable paper", "page", "paper")
}

func TestLinks(t *testing.T) {
	enterFolder(t, map[string]string{
		"mount/..2026_01_02/a.yaml": matching, "mount/..data": "-> ..2026_01_02", "mount/a.yaml": "-> ..data/a.yaml",
		"loop/up": "-> ..", "loop/other": "-> ../other", "other/back": "-> ../loop", "other/b.yaml": matching,
		"broken/gone": "-> nowhere", "broken/self": "-> self",
	})
	checkFiles(t, "1 scanned, matched mount/a.yaml", "mount")
	checkFiles(t, "1 scanned, matched loop/other/b.yaml, skipped loop/up", "loop")
	checkFiles(t, "0 scanned, unreadable broken/gone, unreadable broken/self", "broken")
}

func TestMissingPathNamesTheNextStep(t *testing.T) {
	_, err := Run(t.Context(), []string{"testdata", "nowhere"}, nil, named, target)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), `"nowhere"`) || !strings.Contains(err.Error(), "give a file") {
		t.Errorf("got %v", err)
	}
}

func TestReadErrorIsUnreadable(t *testing.T) {
	stdin := io.MultiReader(strings.NewReader(strings.Repeat(matching, 1000)), iotest.ErrReader(errors.New("disk failed")))
	result, err := Run(t.Context(), []string{Stdin}, stdin, named, target)
	if err != nil || result.Files != 0 || len(result.Skipped) != 1 || !result.Skipped[0].Unreadable {
		t.Errorf("got %+v, %v", result.Skipped, err)
	}
}

func TestCancelEndsAWaitForInput(t *testing.T) {
	silent, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Run(ctx, []string{Stdin}, silent, named, target); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
