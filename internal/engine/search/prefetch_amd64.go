//go:build !purego

package search

// prefetch starts to bring a bucket and a value into the cache.
//
//go:noescape
func prefetch(b *bucket, value *uint64)
