// Package assets holds the data files that are built into kreltui.
package assets

import "embed"

// Digest holds model-written summaries of recent minors, in changelog format,
// under digest/.
//
//go:embed digest/*.md
var Digest embed.FS
