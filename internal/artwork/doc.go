// Package artwork is the one source of the board and the piece sets. It holds
// them as plain paths, which it writes as SVG or paints on an image, so that
// the site and exported diagrams look the same.
//
// The points of the board are [Pitch] units apart, and y grows downwards. The
// ninety square cells around them fill (0, 0) to (900, 1000). Pieces are
// centred on the origin.
//
// Drawings use flat colours only: browsers do not agree on gradients and
// filters inside a sprite that is referenced from another document.
package artwork

//go:generate go run ./genglyphs
