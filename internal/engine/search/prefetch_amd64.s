//go:build !purego

#include "textflag.h"

// func prefetch(b *bucket, value *uint64)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ       b+0(FP), AX
	PREFETCHT0 (AX)
	MOVQ       value+8(FP), AX
	PREFETCHT0 (AX)
	RET
