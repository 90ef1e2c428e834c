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
#define ACTIVATE(at) \
	VPMAXSW  (at)(SI), Y2, Y0; \
	VPMINSW  Y3, Y0, Y0;       \
	VPMULLW  (at)(AX), Y0, Y1; \
	VPMADDWD Y0, Y1, Y1;       \
	VPADDD   Y1, Y4, Y4

// func activateAVX2(sums, weights *Vector) int32
TEXT ·activateAVX2(SB), NOSPLIT, $0-20
	MOVQ         sums+0(FP), SI
	MOVQ         weights+8(FP), AX
	MOVL         $const_InputUnit, BX
	VMOVD        BX, X3
	VPBROADCASTW X3, Y3
	VPXOR        Y2, Y2, Y2
	VPXOR        Y4, Y4, Y4
	EACH(ACTIVATE)
	VEXTRACTI128 $1, Y4, X0
	VPADDD       X0, X4, X4
	VPSHUFD      $0x4e, X4, X0
	VPADDD       X0, X4, X4
	VPSHUFD      $0xb1, X4, X0
	VPADDD       X0, X4, X4
	VMOVD        X4, BX
	MOVL         BX, ret+16(FP)
	VZEROUPPER
	RET
