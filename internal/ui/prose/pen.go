package prose

import (
	"strings"

	glamour "charm.land/glamour/v2/ansi"

	"github.com/kreltui/kreltui/internal/markup"
)

// pen draws pieces of text with Glamour's elements and a Glamour style sheet.
type pen struct {
	context    glamour.RenderContext
	styles     glamour.StyleConfig
	decoration glamour.StylePrimitive
}

func newPen(p Palette) pen {
	styles := glamour.StyleConfig{
		Heading:  glamour.StyleBlock{StylePrimitive: glamour.StylePrimitive{Color: optional(p.Heading), Bold: new(true)}},
		Code:     glamour.StyleBlock{StylePrimitive: glamour.StylePrimitive{Color: optional(p.Code)}},
		LinkText: glamour.StylePrimitive{Color: optional(p.Link)},
		Strong:   glamour.StylePrimitive{Bold: new(true)},
		Emph:     glamour.StylePrimitive{Italic: new(true)},
	}
	return pen{
		context:    glamour.NewRenderContext(glamour.Options{Styles: styles, HyperlinkMode: glamour.HyperlinkModeInline}),
		styles:     styles,
		decoration: glamour.StylePrimitive{Color: optional(p.Faint)},
	}
}

func optional(color string) *string {
	if color == "" {
		return nil
	}
	return &color
}

func (p *pen) draw(out *strings.Builder, text piece) {
	// Glamour reads backslashes as escapes even in finished text.
	token := strings.ReplaceAll(text.text, `\`, `\\`)
	if text.mark != nil {
		token = text.mark.Styled(token)
	}
	var element glamour.ElementRenderer = &glamour.BaseElement{Token: token, Style: p.baseStyle(text.look)}
	if text.style&markup.Italic != 0 {
		element = &glamour.EmphasisElement{Level: 1, Children: []glamour.ElementRenderer{element}}
	}
	if text.style&markup.Bold != 0 {
		element = &glamour.EmphasisElement{Level: 2, Children: []glamour.ElementRenderer{element}}
	}
	if text.url != "" {
		element = &glamour.LinkElement{URL: text.url, Children: []glamour.ElementRenderer{element}}
	}
	// Elements fail only when their writer or a template does, and neither can.
	_ = element.Render(out, p.context)
}

func (p *pen) baseStyle(l look) glamour.StylePrimitive {
	var style glamour.StylePrimitive
	switch {
	case l.role == decoration:
		style = p.decoration
	case l.role == heading:
		style = p.styles.Heading.StylePrimitive
	case l.style&markup.Code != 0:
		style = p.styles.Code.StylePrimitive
	}
	if l.style&markup.Struck != 0 {
		style.CrossedOut = new(true)
	}
	return style
}
