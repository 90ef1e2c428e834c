package search

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// adviseHugePages spares most probes a miss in the address translation cache.
// It is only advice, so a refusal does not matter.
func adviseHugePages(buckets []bucket) {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), len(buckets)*bucketBytes)
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
}
