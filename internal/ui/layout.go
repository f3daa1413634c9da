package ui

// pane is a part of the screen that can have the focus.
type pane int

const (
	searchPane pane = iota
	versionsPane
	categoriesPane
	listPane
	notePane
	paneCount
)

type rect struct{ x, y, width, height int }

func (r rect) holds(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

// inner is the room inside a pane's border.
func (r rect) inner() rect { return rect{r.x + 1, r.y + 1, max(r.width-2, 0), max(r.height-2, 0)} }

// layout is where each pane is. A hidden one has no size.
type layout [paneCount]rect

const headerHeight = 2

// arrange places the panes: three columns when there is room, the note under the
// list when there is less, and one pane alone when zoomed or cramped.
func arrange(width, height int, focus pane, zoomed bool) layout {
	const wide, narrow, low = 110, 64, 14
	var l layout
	l[searchPane] = rect{0, 0, width, 1}
	body := rect{0, headerHeight, width, max(height-headerHeight-1, 0)}
	if zoomed || height < low || width < narrow && (focus == versionsPane || focus == categoriesPane) {
		if focus == searchPane {
			focus = listPane
		}
		l[focus] = body
		return l
	}
	if width >= narrow {
		side := 25
		if width >= wide {
			side = min(max(width/5, 25), 32)
		}
		l[versionsPane], l[categoriesPane] = rect{body.x, body.y, side, body.height}.splitRows(body.height / 2)
		body.x, body.width = side, width-side
	}
	if width < wide {
		l[listPane], l[notePane] = body.splitRows(body.height / 2)
		return l
	}
	const widestNote = 84
	note := min(body.width*42/100, widestNote)
	l[listPane] = rect{body.x, body.y, body.width - note, body.height}
	l[notePane] = rect{width - note, body.y, note, body.height}
	return l
}

func (r rect) splitRows(upper int) (top, bottom rect) {
	return rect{r.x, r.y, r.width, upper}, rect{r.x, r.y + upper, r.width, r.height - upper}
}

func (m *model) layout() layout { return arrange(m.width, m.height, m.focus, m.zoomed) }

// cursor is a position in a list that scrolls.
type cursor struct {
	at, top int
	loose   bool // the wheel has scrolled the list, which may have left the cursor behind
}

func (c *cursor) clamp(length int) { c.at = max(min(c.at, length-1), 0) }

func (c *cursor) move(by, length int) {
	c.at, c.loose = c.at+by, false
	c.clamp(length)
}

func (c *cursor) scroll(by int) { c.top, c.loose = c.top+by, true }

// window scrolls the cursor into view, and returns the rows to draw.
func (c *cursor) window(length, height int) (from, to int) {
	if c.clamp(length); !c.loose {
		margin := min(2, max(height-1, 0)/2)
		c.top = min(max(c.top, c.at+margin-height+1), c.at-margin)
	}
	c.top = max(min(c.top, length-height), 0)
	return c.top, min(c.top+height, length)
}
