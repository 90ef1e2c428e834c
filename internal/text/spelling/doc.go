// Package spelling scans, resolves and writes moves in every notation. Package
// notation is its public face, and the readers of text files use it directly,
// because they find moves among other text.
package spelling
