package ui

import (
	"slices"
	"strconv"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/kreltui/kreltui/internal/markup"
)

// dialog asks for one thing: some text, one of a list, or either.
type dialog struct {
	title   string
	input   textinput.Model
	choices []choice
	shown   []choice // those that match what is typed
	cursor
	takesText bool
	takesJK   bool   // as the first letter of the text, rather than to move
	question  string // set for a yes-or-no question
	accept    func(m *model, answer string) tea.Cmd
}

type choice struct{ value, remark string }

func newPicker(title string, choices []choice, accept func(*model, string) tea.Cmd) *dialog {
	return &dialog{title: title, input: newInput(), choices: choices, shown: choices, accept: accept}
}

// acceptingText lets a picker take what is typed even if it is not listed.
func (d *dialog) acceptingText() *dialog {
	d.takesText, d.takesJK = true, true
	return d
}

func newPrompt(title, text string, accept func(*model, string) tea.Cmd) *dialog {
	d := newPicker(title, nil, accept).acceptingText()
	d.input.CharLimit = 0
	d.input.SetValue(text)
	return d
}

// newQuestion asks before something that cannot be undone. Only y agrees.
func newQuestion(question string, agree func(*model)) *dialog {
	return &dialog{title: "Are you sure?", question: question, accept: func(m *model, _ string) tea.Cmd { return do(agree)(m) }}
}

func (d *dialog) preselect(value string) {
	d.at = max(slices.IndexFunc(d.shown, func(c choice) bool { return c.value == value }), 0)
}

func (d *dialog) edit(msg tea.Msg) {
	if d.question != "" {
		return
	}
	before := d.input.Value()
	if d.input, _ = d.input.Update(msg); d.input.Value() == before || len(d.choices) == 0 {
		return
	}
	typed := strings.TrimSpace(d.input.Value())
	wanted := strings.ToLower(typed)
	if len(wanted) > 1 && wanted[0] == 'v' && wanted[1] >= '0' && wanted[1] <= '9' {
		wanted = wanted[1:]
	}
	d.shown, d.cursor = nil, cursor{}
	for _, c := range d.choices {
		if value := strings.ToLower(c.value); value == wanted {
			d.shown = slices.Insert(d.shown, 0, c)
		} else if strings.Contains(value, wanted) {
			d.shown = append(d.shown, c)
		}
	}
	if d.takesText && typed != "" && (len(d.shown) == 0 || !strings.EqualFold(d.shown[0].value, wanted)) {
		d.shown = slices.Insert(d.shown, 0, choice{typed, "as typed"})
	}
}

func (m *model) pressInDialog(key tea.KeyPressMsg) tea.Cmd {
	d := m.dialog
	const pageRows = 10
	viKeys := !d.takesJK && d.input.Value() == ""
	switch name := key.String(); {
	case name == "esc", d.question != "" && !strings.EqualFold(name, "y"):
		m.dialog = nil
	case name == "enter", d.question != "":
		return m.answer()
	case name == "down", name == "ctrl+n", name == "ctrl+j", name == "tab", name == "j" && viKeys:
		d.move(1, len(d.shown))
	case name == "up", name == "ctrl+p", name == "ctrl+k" && len(d.choices) > 0, name == "shift+tab", name == "k" && viKeys:
		d.move(-1, len(d.shown))
	case name == "pgdown":
		d.move(pageRows, len(d.shown))
	case name == "pgup":
		d.move(-pageRows, len(d.shown))
	default:
		d.edit(key)
	}
	return nil
}

// answer closes the dialog unless the answer fails, so that nothing typed is lost.
func (m *model) answer() tea.Cmd {
	d := m.dialog
	answer := strings.TrimSpace(d.input.Value())
	if d.at < len(d.shown) {
		answer = d.shown[d.at].value
	} else if len(d.choices) > 0 {
		return nil
	}
	m.dialog = nil
	cmd := d.accept(m, markup.Clean(answer))
	if m.toast.isError && m.dialog == nil && d.question == "" {
		m.dialog = d
	}
	return cmd
}

func (d *dialog) draw(t *theme, width, height int, problem string) frame {
	f := frame{title: markup.Line(d.title), focused: true}
	if d.question != "" {
		f.lines = append(t.paragraph(d.question, width, ""), t.line(width).add(" y", t.title).add(" yes  ", "").add("n", t.title).add(" no", "").String())
		return f
	}
	f.lines = append(f.lines, drawInput(t.line(width).add(" > ", t.title), &d.input).String())
	if problem != "" {
		f.lines = append(f.lines, t.paragraph(problem, width, t.alert)...)
	}
	if len(d.choices) > 0 {
		f.corner = strconv.Itoa(min(d.at+1, len(d.shown))) + "/" + strconv.Itoa(len(d.shown))
	}
	const mostRows = 12
	rows := max(min(len(d.choices), height-len(f.lines), mostRows), 0)
	from, to := d.window(len(d.shown), rows)
	for i := from; i < from+rows; i++ {
		l := t.row(width, i == d.at && i < to, true)
		if i < to {
			marker, remark := " ", markup.Line(d.shown[i].remark)
			if i == d.at {
				marker = t.cursor
			}
			l.space(1).add(marker, t.accent).space(1).column(markup.Line(d.shown[i].value), max(l.room-len(remark)-1, l.room/2), "").add(remark, t.faint)
		}
		f.lines = append(f.lines, l.String())
	}
	return f
}
