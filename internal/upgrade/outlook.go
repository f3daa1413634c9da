package upgrade

import (
	"slices"
	"time"

	"github.com/kreltui/kreltui/internal/data"
)

// endOfLifeWarning is how long before a minor's end of life it is reported.
const endOfLifeWarning = 90 * 24 * time.Hour

// Outlook is what is new for one project that the user runs.
type Outlook struct {
	Project string
	Running data.Version
	Patches []data.Version // of its minor, oldest first
	Minors  []data.Version // the newest patch of each later minor, oldest first
	Items   []Event        // the action and security changes in those releases
	// EndOfLife is set when the running minor's is near or past.
	EndOfLife time.Time
	Gaps      []string
	Failures  []string // of the sync before it
}

// Outlook looks ahead from the running version, along its branch and to the
// latest release.
func (h *History) Outlook(running data.Version, now time.Time) Outlook {
	o := Outlook{Project: h.Project, Running: running}
	var ahead []data.Version
	for _, v := range slices.Backward(h.Versions) {
		switch {
		case v.Pre != "" || v.Compare(running) <= 0:
			continue
		case v.Branch() == running.Branch():
			o.Patches = append(o.Patches, v)
		case v == h.NewestPatch(v):
			o.Minors = append(o.Minors, v)
		}
		if v.Branch() == running.Branch() || h.Latest().Contains(v) {
			ahead = append(ahead, v)
		}
	}
	if end := h.Calendar.EndOfLife(running); !end.IsZero() && end.Sub(now) < endOfLifeWarning {
		o.EndOfLife = end
	}
	o.Gaps = h.gaps(ahead)
	switch {
	case len(h.Versions) == 0:
		o.Gaps = append(o.Gaps, "No notes of "+h.Project+" are cached.")
	case running.Compare(h.Versions[len(h.Versions)-1]) < 0:
		o.Gaps = append(o.Gaps, "The cached notes start after "+running.String()+", so releases may be missing.")
	case running.Compare(h.NewestPatch(running)) > 0 && !slices.Contains(h.Versions, running):
		// Otherwise a typo or a stale mirror would pass for "nothing new" for ever.
		o.Gaps = append(o.Gaps, running.String()+" is not a known release. Check your stack, and that the source is up to date.")
	}

	wanted := h.ix.Set("is:" + data.Action.String()).Union(h.ix.Set("is:" + data.TagSecurity))
	for _, target := range []data.Version{running, h.NewestPatch(running), h.Latest()} {
		if target.Compare(running) < 0 {
			continue
		}
		b := h.Between(running, target)
		items := b.Changes
		for _, advisory := range b.Open {
			items = append(items, advisory.Item)
		}
		for _, item := range items {
			if wanted.Test(uint(item.Doc)) {
				wanted.Clear(uint(item.Doc))
				o.Items = append(o.Items, Event{Change: h.ix.Change(item.Doc), Release: item.Release})
			}
		}
	}
	slices.SortStableFunc(o.Items, func(a, b Event) int { return a.Release.Compare(b.Release) })
	return o
}

// DropReported removes what was reported before, and adds the rest to reported.
func (o *Outlook) DropReported(reported map[string]bool, now time.Time) {
	wasReported := func(what string) bool {
		key := o.Project + " " + what
		was := reported[key]
		reported[key] = true
		return was
	}
	versionReported := func(v data.Version) bool { return wasReported(v.String()) }
	o.Patches = slices.DeleteFunc(o.Patches, versionReported)
	o.Minors = slices.DeleteFunc(o.Minors, versionReported)
	o.Items = slices.DeleteFunc(o.Items, func(e Event) bool { return wasReported(e.Change.ID) })
	o.Gaps = slices.DeleteFunc(o.Gaps, wasReported)
	stage := " nears its end"
	if o.EndOfLife.Before(now) {
		stage = " has ended"
	}
	if !o.EndOfLife.IsZero() && wasReported(o.Running.MinorName()+stage) {
		o.EndOfLife = time.Time{}
	}
}

// IsEmpty reports whether there is nothing to tell.
func (o *Outlook) IsEmpty() bool {
	return len(o.Patches)+len(o.Minors)+len(o.Items)+len(o.Gaps)+len(o.Failures) == 0 && o.EndOfLife.IsZero()
}
