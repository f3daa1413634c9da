package data

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kreltui/kreltui/assets"
)

// Calendar knows when Kubernetes releases came out and when their minors reach
// end of life. Dates are midnight UTC. It is safe for concurrent use, and a nil
// Calendar knows nothing.
type Calendar struct {
	// facts is put off until the first question, as many commands ask none.
	facts func() calendarFacts
}

type calendarFacts struct {
	released  map[Version]time.Time
	endOfLife map[Version]time.Time // by Branch
}

// NewCalendar returns the built-in calendar, overlaid in order with JSON
// downloaded from endoflife.date. What CheckCalendar rejects is ignored. The
// caller must not change the bodies afterwards.
func NewCalendar(refreshed ...[]byte) *Calendar {
	refreshed = slices.Clone(refreshed)
	return &Calendar{facts: sync.OnceValue(func() calendarFacts {
		facts := builtInFacts()
		for _, body := range refreshed {
			if newer, err := downloadedFacts(body); err == nil {
				maps.Copy(facts.released, newer.released)
				maps.Copy(facts.endOfLife, newer.endOfLife)
			}
		}
		return facts
	})}
}

// CheckCalendar reports why body would add nothing to a Calendar, if so.
func CheckCalendar(body []byte) error {
	_, err := downloadedFacts(body)
	return err
}

// Date returns the day a release came out, or zero if it is unknown.
func (c *Calendar) Date(v Version) time.Time { return c.known().released[v] }

// EndOfLife returns the day the version's minor loses support, or zero if it
// is unknown.
func (c *Calendar) EndOfLife(v Version) time.Time { return c.known().endOfLife[v.Branch()] }

// Versions lists the releases that have a date, highest version first.
func (c *Calendar) Versions() []Version {
	return slices.SortedFunc(maps.Keys(c.known().released), func(a, b Version) int { return b.Compare(a) })
}

func (c *Calendar) known() calendarFacts {
	if c == nil || c.facts == nil {
		return calendarFacts{}
	}
	return c.facts()
}

func newCalendarFacts(releases int) calendarFacts {
	return calendarFacts{released: make(map[Version]time.Time, releases), endOfLife: map[Version]time.Time{}}
}

func builtInFacts() calendarFacts {
	facts := newCalendarFacts(len(assets.Calendar) / len(time.DateOnly))
	for row := range tableRows(assets.Calendar) {
		v, _ := ParseMinor(row[0])
		recordDay(facts.endOfLife, v, row[1])
		for day := range strings.SplitSeq(row[2], " ") {
			recordDay(facts.released, v, day)
			v.Patch++
		}
	}
	return facts
}

// calendarJSON is both of endoflife.date's shapes: its release data has
// Versions, and its API has Result.
type calendarJSON struct {
	Versions map[string]struct{ Date string }
	Result   struct {
		Releases []struct {
			Name, ReleaseDate, EOLFrom string
			Latest                     struct{ Name, Date string }
		}
	}
}

func downloadedFacts(body []byte) (calendarFacts, error) {
	if !bytes.HasPrefix(body, []byte("{")) {
		body, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	}
	var doc calendarJSON
	// A field of an unexpected type, such as false for a date, costs only itself.
	var mistyped *json.UnmarshalTypeError
	if err := json.Unmarshal(body, &doc); err != nil && !errors.As(err, &mistyped) {
		return calendarFacts{}, errors.New("not a release calendar: expected JSON from endoflife.date")
	}

	facts := newCalendarFacts(len(doc.Versions))
	for name, release := range doc.Versions {
		v, _ := ParseVersion(name)
		recordDay(facts.released, v, release.Date)
	}
	for _, minor := range doc.Result.Releases {
		first, _ := ParseMinor(minor.Name)
		latest, _ := ParseVersion(minor.Latest.Name)
		recordDay(facts.endOfLife, first, minor.EOLFrom)
		recordDay(facts.released, first, minor.ReleaseDate)
		recordDay(facts.released, latest, minor.Latest.Date)
	}
	if len(facts.released)+len(facts.endOfLife) == 0 {
		return calendarFacts{}, errors.New("not a release calendar: the JSON holds no release with a date")
	}
	return facts, nil
}

// recordDay skips an unknown version and anything that is not a date.
func recordDay(days map[Version]time.Time, v Version, day string) {
	if t, err := time.Parse(time.DateOnly, day); err == nil && !v.IsZero() {
		days[v] = t
	}
}
