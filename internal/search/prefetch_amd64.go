//go:build !purego

package search

// prefetch starts to bring a bucket into the cache.
//
//go:noescape
func prefetch(b *bucket)
