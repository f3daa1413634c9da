//go:build unix

// Picture runs the real program in a terminal emulator, and prints its screen
// as an SVG. With no flags it makes the README's picture, from the built-in
// digest:
//
//	go run ./tools/picture > docs/explorer.svg
package main

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"

	"github.com/kreltui/kreltui/internal/testkit/terminal"
)

type scene struct {
	width, height int
	keys, from    string
	background    color.RGBA
	foreground    color.RGBA
}

func main() {
	log.SetFlags(0)
	s := scene{background: color.RGBA{0x16, 0x18, 0x21, 0xff}, foreground: color.RGBA{0xd5, 0xd9, 0xe5, 0xff}}
	flag.IntVar(&s.width, "width", 132, "columns")
	flag.IntVar(&s.height, "height", 24, "rows")
	flag.StringVar(&s.keys, "keys", "/|kubelet flag|\r|b|j|j|b|j", "what to type, with | between presses")
	flag.StringVar(&s.from, "from", "", "a folder to sync first, in place of the digest")
	light := flag.Bool("light", false, "use a light terminal")
	if flag.Parse(); *light {
		s.background, s.foreground = color.RGBA{0xff, 0xff, 0xff, 0xff}, color.RGBA{0x22, 0x25, 0x2e, 0xff}
	}
	dir, err := os.MkdirTemp("", "kreltui-picture")
	if err != nil {
		log.Fatal(err)
	}
	err = s.shoot(dir)
	_ = os.RemoveAll(dir)
	if err != nil {
		log.Fatal(err)
	}
}

func (s scene) shoot(dir string) error {
	program := filepath.Join(dir, "kreltui")
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Env = []string{"KRELTUI_OFFLINE=1", "KRELTUI_HOME=" + dir, "TERM=xterm-256color", "COLORTERM=truecolor"}
		return cmd
	}
	out, err := exec.Command("go", "build", "-o", program, "./cmd/kreltui").CombinedOutput()
	if err == nil && s.from != "" {
		out, err = command("sync", "--from", s.from).CombinedOutput()
	}
	if err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	t, err := terminal.Start(command(), s.width, s.height, true)
	if err != nil {
		return err
	}
	defer t.Close()
	t.Emulator.SetBackgroundColor(s.background)
	if err := t.WaitUntil(func(screen string) bool { return strings.Contains(screen, "Changes") }); err != nil {
		return err
	}
	for keys := range strings.SplitSeq(s.keys, "|") {
		t.Send(keys)
		t.Settle(200 * time.Millisecond)
	}
	t.Screen()
	_, err = fmt.Print(s.svg(t.Emulator))
	return err
}

const cellWidth, cellHeight, margin = 9, 18, 12

func (s scene) svg(screen *vt.Emulator) string {
	var out strings.Builder
	width, height := s.width*cellWidth+2*margin, s.height*cellHeight+2*margin
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" `+
		`font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">`+"\n", width, height)
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", hex(s.background, nil))
	for y := range s.height {
		for x := 0; x < s.width; {
			style := screen.CellAt(x, y).Style
			end := x + 1
			for end < s.width && screen.CellAt(end, y).Style.Equal(&style) {
				end++
			}
			s.writeRun(&out, screen, style, x, end, y)
			x = end
		}
		out.WriteByte('\n')
	}
	return out.String() + "</svg>\n"
}

// writeRun draws cells of one style. Each word gets its own place, so that the
// grid holds whichever font the reader has.
func (s scene) writeRun(out *strings.Builder, screen *vt.Emulator, style uv.Style, from, to, y int) {
	ink, paper := hex(style.Fg, s.foreground), hex(style.Bg, s.background)
	if style.Attrs&uv.AttrReverse != 0 {
		ink, paper = paper, ink
	}
	if paper != hex(s.background, nil) {
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, margin+from*cellWidth, margin+y*cellHeight, (to-from)*cellWidth, cellHeight, paper)
	}
	attributes := ` fill="` + ink + `"`
	for _, a := range []struct {
		set  bool
		text string
	}{
		{style.Attrs&uv.AttrBold != 0, ` font-weight="bold"`}, {style.Attrs&uv.AttrItalic != 0, ` font-style="italic"`},
		{style.Attrs&uv.AttrFaint != 0, ` opacity=".6"`}, {style.Underline != 0, ` text-decoration="underline"`},
	} {
		if a.set {
			attributes += a.text
		}
	}
	for x := from; x < to; x++ {
		start, word := x, ""
		for ; x < to && screen.CellAt(x, y).Content != " "; x++ {
			word += screen.CellAt(x, y).Content
		}
		if word != "" {
			fmt.Fprintf(out, `<text x="%d" y="%d" textLength="%d"%s>%s</text>`,
				margin+start*cellWidth, margin+y*cellHeight+14, (x-start)*cellWidth, attributes, html.EscapeString(word))
		}
	}
}

func hex(c, fallback color.Color) string {
	if c == nil {
		c = fallback
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
