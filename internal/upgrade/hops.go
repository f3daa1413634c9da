package upgrade

import "github.com/kreltui/kreltui/internal/data"

// GroupsByHop reports whether a part is divided by minor: it is in the order of
// the path, and the path has more than one hop.
func (b *Briefing) GroupsByHop(part Part) bool {
	next := data.Version{Major: b.From.Major, Minor: b.From.Minor + 1}
	return b.To.Branch().Compare(next) > 0 && part.HoldsChanges() && part != PartAffected && part != PartCancelled
}
