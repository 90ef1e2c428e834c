//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// The routines take 32 units at a time, in four registers.
#define STEP 32
#define STEP_BYTES 64
#define SUMS [V0.H8, V1.H8, V2.H8, V3.H8]
#define ROW [V4.H8, V5.H8, V6.H8, V7.H8]

// APPLY combines the sums with the row.
#define APPLY(op) \
	op V4.H8, V0.H8, V0.H8; \
	op V5.H8, V1.H8, V1.H8; \
	op V6.H8, V2.H8, V2.H8; \
	op V7.H8, V3.H8, V3.H8

// Go's assembler lacks these instructions. They take the numbers of registers
// of 16-bit lanes, in Go's order: the result is last.
#define ENCODE(opcode, m, n, d) WORD $(opcode | (m)<<16 | (n)<<5 | (d))
#define SMAX(m, n, d) ENCODE(0x4e606400, m, n, d)
#define MUL(m, n, d) ENCODE(0x4e609c00, m, n, d)
#define SMLAL(m, n, d) ENCODE(0x0e608000, m, n, d)
#define SMLAL2(m, n, d) ENCODE(0x4e608000, m, n, d)

TEXT ·moveNEON(SB), NOSPLIT, $0-120
	MOVD after_base+0(FP), R0
	MOVD after_len+8(FP), R5
	MOVD before_base+24(FP), R1
	MOVD arrives_base+48(FP), R2
	MOVD leaves_base+72(FP), R3
	MOVD captured_base+96(FP), R4

step:
	VLD1.P STEP_BYTES(R1), SUMS
	VLD1.P STEP_BYTES(R2), ROW
	APPLY(VADD)
	VLD1.P STEP_BYTES(R3), ROW
	APPLY(VSUB)
	VLD1.P STEP_BYTES(R4), ROW
	APPLY(VSUB)
	VST1.P SUMS, STEP_BYTES(R0)
	SUBS   $STEP, R5
	BGT    step
	RET

TEXT ·sumRowsNEON(SB), NOSPLIT, $0-96
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R5
	MOVD base_base+24(FP), R1
	MOVD table_base+48(FP), R2
	LSL  $1, R5, R6 // the bytes in a row

step:
	VLD1.P STEP_BYTES(R1), SUMS
	MOVD   chosen_base+72(FP), R3
	MOVD   chosen_len+80(FP), R4

row:
	MOVHU.P 2(R3), R7
	MADD    R6, R2, R7, R7
	VLD1    (R7), ROW
	APPLY(VADD)
	SUBS    $1, R4
	BGT     row
	VST1.P  SUMS, STEP_BYTES(R0)
	ADD     $STEP_BYTES, R2
	SUBS    $STEP, R5
	BGT     step
	RET

// V4 holds zeros, and V5 the clipping bound.
#define SQUARE(number, reg) \
	SMAX(4, number, number);      \
	VUMIN V5.H8, reg.H8, reg.H8;  \
	MUL(number, number, number);  \
	VUSHR $1, reg.H8, reg.H8

TEXT ·activateNEON(SB), NOSPLIT, $0-48
	MOVD units_base+0(FP), R0
	MOVD units_len+8(FP), R5
	MOVD sums_base+24(FP), R1
	MOVD $const_InputUnit, R2
	VDUP R2, V5.H8
	VEOR V4.B16, V4.B16, V4.B16

step:
	VLD1.P STEP_BYTES(R1), SUMS
	SQUARE(0, V0)
	SQUARE(1, V1)
	SQUARE(2, V2)
	SQUARE(3, V3)
	VST1.P SUMS, STEP_BYTES(R0)
	SUBS   $STEP, R5
	BGT    step
	RET

// V16 to V19 each collect a part of the total, so that they need not wait for one another.
#define COLLECT(units, weights, total) SMLAL(units, weights, total); SMLAL2(units, weights, total)

TEXT ·weighNEON(SB), NOSPLIT, $0-72
	MOVD totals_base+0(FP), R0
	MOVD totals_len+8(FP), R4
	MOVD table_base+48(FP), R2

row:
	MOVD units_base+24(FP), R1
	MOVD units_len+32(FP), R5
	VEOR V16.B16, V16.B16, V16.B16
	VEOR V17.B16, V17.B16, V17.B16
	VEOR V18.B16, V18.B16, V18.B16
	VEOR V19.B16, V19.B16, V19.B16

step:
	VLD1.P STEP_BYTES(R1), SUMS
	VLD1.P STEP_BYTES(R2), ROW
	COLLECT(0, 4, 16)
	COLLECT(1, 5, 17)
	COLLECT(2, 6, 18)
	COLLECT(3, 7, 19)
	SUBS   $STEP, R5
	BGT    step
	VADD   V17.S4, V16.S4, V16.S4
	VADD   V19.S4, V18.S4, V18.S4
	VADD   V18.S4, V16.S4, V16.S4
	VADDV  V16.S4, V16
	VMOV   V16.S[0], R3
	MOVW.P R3, 4(R0)
	SUBS   $1, R4
	BGT    row
	RET
