package ui

import (
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/kreltui/kreltui/internal/ui/prose"
)

// ink is the escape sequence that starts a style. Rendering a Lip Gloss style
// for each piece of each row would take longer than the search, so every style
// is rendered once, and its sequence kept.
type ink string

func inkOf(style lipgloss.Style) ink {
	before, _, _ := strings.Cut(style.Render("x"), "x")
	return ink(before)
}

// palette is a theme's colours. Body text keeps the terminal's own.
type palette struct{ accent, faint, border, selection, action, check, plan, good, code string }

func paletteNamed(name string) palette {
	switch name {
	case "dark":
		return palette{"#7aa2f7", "#8b93a7", "#4b5368", "#2c3550", "#ff7a85", "#e5b567", "#62c6d6", "#8fce7a", "#c9a6f7"}
	case "light":
		return palette{"#1f54c9", "#5f6678", "#aab0bf", "#dbe4f9", "#c01f34", "#8f5600", "#06697d", "#23702f", "#7233b8"}
	}
	return palette{accent: "12", action: "1", check: "3", plan: "6", good: "2", code: "5"}
}

// glyphs are the characters that decorate the screen.
type glyphs struct {
	border, focusBorder                                  lipgloss.Border
	cursor, star, done, folded, unfolded, running, fresh string
	on, off, none, dot, arrow, ellipsis, event, mention  string
	bars                                                 []rune
}

func glyphsFor(ascii bool) glyphs {
	if ascii {
		focused := lipgloss.ASCIIBorder()
		focused.Top, focused.Bottom = "=", "="
		return glyphs{
			lipgloss.ASCIIBorder(), focused,
			">", "*", "x", "+", "-", "@", "N",
			"[x]", "[ ]", ".", " - ", "->", "...", "*", "o",
			[]rune("_.:-=+*#"),
		}
	}
	return glyphs{
		lipgloss.RoundedBorder(), lipgloss.ThickBorder(),
		"▸", "★", "✓", "▸", "▾", "●", "+",
		"■", "□", "·", " · ", "→", "…", "●", "○",
		[]rune("▁▂▃▄▅▆▇█"),
	}
}

// theme is how everything looks. Colour only repeats what a word or a glyph says.
type theme struct {
	glyphs
	bold, faint, frame, accent, title, good, link, match, selected, alert ink
	buckets                                                               [4]ink
	matchStyle, phraseStyle                                               lipgloss.Style
	prose                                                                 *prose.Renderer
	// reverses says that the selection is reverse video, which colours would break up.
	reverses bool
}

func newTheme(name string, ascii bool) *theme {
	p := paletteNamed(name)
	plain := lipgloss.NewStyle()
	coloured := func(colour string) lipgloss.Style {
		if colour == "" {
			return plain.Faint(true)
		}
		return plain.Foreground(lipgloss.Color(colour))
	}
	t := &theme{
		glyphs: glyphsFor(ascii),
		bold:   inkOf(plain.Bold(true)), faint: inkOf(coloured(p.faint)), frame: inkOf(coloured(p.border)),
		accent: inkOf(coloured(p.accent)), title: inkOf(coloured(p.accent).Bold(true)), good: inkOf(coloured(p.good)),
		link: inkOf(coloured(p.accent).Underline(true)), alert: inkOf(coloured(p.action).Bold(true)),
		selected:   inkOf(plain.Reverse(true)),
		matchStyle: coloured(p.good).Bold(true).Underline(true), phraseStyle: coloured(p.check).Bold(true).Italic(true),
		prose: prose.New(prose.Palette{Code: p.code, Link: p.accent, Heading: p.accent, Faint: p.faint, ASCII: ascii}),
	}
	if p.selection != "" {
		t.selected = inkOf(plain.Background(lipgloss.Color(p.selection)))
	}
	t.match = inkOf(t.matchStyle)
	t.buckets = [4]ink{t.alert, inkOf(coloured(p.check)), inkOf(coloured(p.plan)), t.faint}
	t.reverses = p.selection == ""
	return t
}
