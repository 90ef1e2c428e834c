//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// A tile of values fills eight registers. DI and SI point to it in two lists,
// and R8 to the end of the first.
#define TILE_BYTES 256
#define TILE(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

#define NEXT_TILE \
	ADDQ $TILE_BYTES, SI; \
	ADDQ $TILE_BYTES, DI; \
	CMPQ DI, R8;          \
	JNE  tile;            \
	VZEROUPPER

#define LOAD(at, reg) VMOVUPS at(DI), reg
#define STORE(at, reg) VMOVUPS reg, at(DI)

// EACH_ROW runs a step with AX at the tile in each of CX rows, listed at BX.
// R9 is the length of a row in bytes.
#define EACH_ROW(step) \
	XORQ    DX, DX;         \
row:                        \
	MOVWQZX (BX)(DX*2), AX; \
	IMULQ   R9, AX;         \
	ADDQ    SI, AX;         \
	TILE(step);             \
	INCQ    DX;             \
	CMPQ    DX, CX;         \
	JLT     row

#define GATHER(at, reg) VADDPS at(AX), reg, reg

TEXT ·addRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R9
	MOVQ table_base+24(FP), SI
	MOVQ chosen_base+48(FP), BX
	MOVQ chosen_len+56(FP), CX
	SHLQ $2, R9
	LEAQ (DI)(R9*1), R8

tile:
	TILE(LOAD)
	EACH_ROW(GATHER)
	TILE(STORE)
	NEXT_TILE
	RET

#define SCATTER(at, reg) VADDPS at(AX), reg, Y8; VMOVUPS Y8, at(AX)

TEXT ·addToRowsAVX2(SB), NOSPLIT, $0-72
	MOVQ addend_base+0(FP), DI
	MOVQ addend_len+8(FP), R9
	MOVQ table_base+24(FP), SI
	MOVQ chosen_base+48(FP), BX
	MOVQ chosen_len+56(FP), CX
	SHLQ $2, R9
	LEAQ (DI)(R9*1), R8

tile:
	TILE(LOAD)
	EACH_ROW(SCATTER)
	NEXT_TILE
	RET

#define ADD_SCALED(at, reg) VMULPS at(SI), Y8, reg; VADDPS at(DI), reg, reg

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), R9
	MOVQ         addend_base+24(FP), SI
	VBROADCASTSS factor+48(FP), Y8
	LEAQ         (DI)(R9*4), R8

tile:
	TILE(ADD_SCALED)
	TILE(STORE)
	NEXT_TILE
	RET

// BOUNDS fills Y8 with zeros and Y9 with ones.
#define BOUNDS \
	VXORPS       Y8, Y8, Y8;      \
	MOVL         $0x3f800000, AX; \
	VMOVD        AX, X9;          \
	VBROADCASTSS X9, Y9

#define SQUARE(at, reg) VMAXPS at(SI), Y8, reg; VMINPS Y9, reg, reg; VMULPS reg, reg, reg

TEXT ·activateAVX2(SB), NOSPLIT, $0-48
	MOVQ units_base+0(FP), DI
	MOVQ units_len+8(FP), R9
	MOVQ sums_base+24(FP), SI
	LEAQ (DI)(R9*4), R8
	BOUNDS

tile:
	TILE(SQUARE)
	TILE(STORE)
	NEXT_TILE
	RET

#define LESS_THAN $1
#define SLOPE(at, reg) \
	VMAXPS at(DI), Y8, reg;         \
	VCMPPS LESS_THAN, Y9, reg, Y10; \
	VADDPS reg, reg, reg;           \
	VMULPS at(SI), reg, reg;        \
	VANDPS Y10, reg, reg

TEXT ·deactivateAVX2(SB), NOSPLIT, $0-48
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), R9
	MOVQ gradient_base+24(FP), SI
	LEAQ (DI)(R9*4), R8
	BOUNDS

tile:
	TILE(SLOPE)
	TILE(STORE)
	NEXT_TILE
	RET

#define CLEAR(at, reg) VXORPS reg, reg, reg
#define PRODUCT(at, reg) VMOVUPS at(DI), Y8; VMULPS at(SI), Y8, Y8; VADDPS Y8, reg, reg

TEXT ·dotAVX2(SB), NOSPLIT, $0-52
	MOVQ a_base+0(FP), DI
	MOVQ a_len+8(FP), R9
	MOVQ b_base+24(FP), SI
	LEAQ (DI)(R9*4), R8
	TILE(CLEAR)

tile:
	TILE(PRODUCT)
	ADDQ         $TILE_BYTES, SI
	ADDQ         $TILE_BYTES, DI
	CMPQ         DI, R8
	JNE          tile
	VADDPS       Y4, Y0, Y0
	VADDPS       Y5, Y1, Y1
	VADDPS       Y6, Y2, Y2
	VADDPS       Y7, Y3, Y3
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y1, Y1
	VADDPS       Y1, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VADDPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VADDSS       X1, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

TEXT ·stepAVX2(SB), NOSPLIT, $0-104
	MOVQ         weights_base+0(FP), DI
	MOVQ         weights_len+8(FP), CX
	MOVQ         momentum_base+24(FP), R8
	MOVQ         variance_base+48(FP), R9
	MOVQ         gradient_base+72(FP), SI
	MOVQ         a+96(FP), AX
	VBROADCASTSS adam_keepMomentum(AX), Y6
	VBROADCASTSS adam_takeMomentum(AX), Y7
	VBROADCASTSS adam_keepVariance(AX), Y8
	VBROADCASTSS adam_takeVariance(AX), Y9
	VBROADCASTSS adam_keepWeight(AX), Y10
	VBROADCASTSS adam_size(AX), Y11
	VBROADCASTSS adam_damping(AX), Y12
	VBROADCASTSS adam_tiny(AX), Y13
	XORQ         DX, DX

next:
	VMOVUPS (SI)(DX*4), Y0
	VMULPS  (R8)(DX*4), Y6, Y1
	VMULPS  Y0, Y7, Y2
	VADDPS  Y2, Y1, Y1
	VADDPS  Y13, Y1, Y1
	VMOVUPS Y1, (R8)(DX*4)

	VMULPS  (R9)(DX*4), Y8, Y2
	VMULPS  Y0, Y0, Y0
	VMULPS  Y0, Y9, Y0
	VADDPS  Y0, Y2, Y2
	VADDPS  Y13, Y2, Y2
	VMOVUPS Y2, (R9)(DX*4)

	VSQRTPS Y2, Y2
	VADDPS  Y12, Y2, Y2
	VMULPS  Y11, Y1, Y1
	VDIVPS  Y2, Y1, Y1
	VMULPS  (DI)(DX*4), Y10, Y0
	VSUBPS  Y1, Y0, Y0
	VMOVUPS Y0, (DI)(DX*4)
	ADDQ    $8, DX
	CMPQ    DX, CX
	JLT     next
	VZEROUPPER
	RET
