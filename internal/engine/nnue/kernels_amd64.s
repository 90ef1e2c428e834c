//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// EACH repeats a step for the sixteen 32-byte parts of a Vector.
#define FOUR(step, at) step(at); step(at+32); step(at+64); step(at+96)
#define EACH(step) FOUR(step, 0); FOUR(step, 128); FOUR(step, 256); FOUR(step, 384)

#define MOVE(at) \
	VMOVDQU (at)(SI), Y0;     \
	VPADDW  (at)(AX), Y0, Y0; \
	VPSUBW  (at)(BX), Y0, Y0; \
	VMOVDQU Y0, (at)(DI)

// func moveAVX2(after, before, arrives, leaves *Vector)
TEXT ·moveAVX2(SB), NOSPLIT, $0-32
	MOVQ after+0(FP), DI
	MOVQ before+8(FP), SI
	MOVQ arrives+16(FP), AX
	MOVQ leaves+24(FP), BX
	EACH(MOVE)
	VZEROUPPER
	RET

#define CAPTURE(at) \
	VMOVDQU (at)(SI), Y0;     \
	VPADDW  (at)(AX), Y0, Y0; \
	VPSUBW  (at)(BX), Y0, Y0; \
	VPSUBW  (at)(CX), Y0, Y0; \
	VMOVDQU Y0, (at)(DI)

// func captureAVX2(after, before, arrives, leaves, captured *Vector)
TEXT ·captureAVX2(SB), NOSPLIT, $0-40
	MOVQ after+0(FP), DI
	MOVQ before+8(FP), SI
	MOVQ arrives+16(FP), AX
	MOVQ leaves+24(FP), BX
	MOVQ captured+32(FP), CX
	EACH(CAPTURE)
	VZEROUPPER
	RET

// Y2 is zero, Y3 is the clipping bound and Y4 collects the total.
#define BEGIN_TOTAL \
	MOVL         $const_InputUnit, BX; \
	VMOVD        BX, X3;               \
	VPBROADCASTW X3, Y3;               \
	VPXOR        Y2, Y2, Y2;           \
	VPXOR        Y4, Y4, Y4

#define WEIGH(units, at) \
	VPMAXSW  units, Y2, Y0;    \
	VPMINSW  Y3, Y0, Y0;       \
	VPMULLW  (at)(AX), Y0, Y1; \
	VPMADDWD Y0, Y1, Y1;       \
	VPADDD   Y1, Y4, Y4

#define ACTIVATE(at) WEIGH((at)(SI), at)

// END_TOTAL leaves the total in BX.
#define END_TOTAL \
	VEXTRACTI128 $1, Y4, X0;    \
	VPADDD       X0, X4, X4;    \
	VPSHUFD      $0x4e, X4, X0; \
	VPADDD       X0, X4, X4;    \
	VPSHUFD      $0xb1, X4, X0; \
	VPADDD       X0, X4, X4;    \
	VMOVD        X4, BX;        \
	VZEROUPPER

// func activateAVX2(sums, weights *Vector) int32
TEXT ·activateAVX2(SB), NOSPLIT, $0-20
	MOVQ sums+0(FP), SI
	MOVQ weights+8(FP), AX
	BEGIN_TOTAL
	EACH(ACTIVATE)
	END_TOTAL
	MOVL BX, ret+16(FP)
	RET

// A relation's weights fill four registers.
#define RELATION_SHIFT 7

// func activateRelatedAVX2(sums, weights *Vector, relations *relationWeights, chosen []uint16) int32
TEXT ·activateRelatedAVX2(SB), NOSPLIT, $0-52
	MOVQ    sums+0(FP), SI
	MOVQ    weights+8(FP), AX
	MOVQ    relations+16(FP), DI
	MOVQ    chosen_base+24(FP), DX
	MOVQ    chosen_len+32(FP), CX
	VMOVDQU 0(SI), Y5
	VMOVDQU 32(SI), Y6
	VMOVDQU 64(SI), Y7
	VMOVDQU 96(SI), Y8

next:
	MOVWQZX -2(DX)(CX*2), BX
	SHLQ    $RELATION_SHIFT, BX
	VPADDW  0(DI)(BX*1), Y5, Y5
	VPADDW  32(DI)(BX*1), Y6, Y6
	VPADDW  64(DI)(BX*1), Y7, Y7
	VPADDW  96(DI)(BX*1), Y8, Y8
	DECQ    CX
	JNZ     next

	BEGIN_TOTAL
	FOUR(ACTIVATE, 128)
	FOUR(ACTIVATE, 256)
	FOUR(ACTIVATE, 384)
	WEIGH(Y5, 0)
	WEIGH(Y6, 32)
	WEIGH(Y7, 64)
	WEIGH(Y8, 96)
	END_TOTAL
	MOVL BX, ret+48(FP)
	RET
