package search

// Aliases returns the short names that work in both directions.
func Aliases() [][2]string {
	var both [][2]string
	for _, alias := range aliases {
		if !isOneWay(alias[0]) {
			both = append(both, alias)
		}
	}
	return both
}
