package assets

import _ "embed" // for go:embed

// APIs is the table of API versions and their lifetimes, as tab-separated
// values. tools/apitable generates it.
//
//go:embed apis.tsv
var APIs string
