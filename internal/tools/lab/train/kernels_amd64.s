//go:build !purego

#include "textflag.h"

#define ROW_SHIFT 10
#define ROW_BYTES 1024
#define ONE 0x3f800000

// A row is handled in tiles of eight registers.
#define TILE_BYTES 256
#define TILE(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

#define CLEAR(at, reg) VXORPS reg, reg, reg
#define LOAD(at, reg) VMOVUPS at(DI), reg
#define STORE(at, reg) VMOVUPS reg, at(DI)
#define GATHER(at, reg) VADDPS at(SI)(AX*1), reg, reg
#define SCATTER(at, reg) VADDPS at(SI)(AX*1), reg, Y8; VMOVUPS Y8, at(SI)(AX*1)

// func sumRowsAVX2(sum *row, rows []row, chosen []uint16)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ chosen_base+32(FP), BX
	MOVQ chosen_len+40(FP), CX
	LEAQ ROW_BYTES(DI), R8

tile:
	TILE(CLEAR)
	XORQ DX, DX

next:
	MOVWQZX (BX)(DX*2), AX
	SHLQ    $ROW_SHIFT, AX
	TILE(GATHER)
	INCQ    DX
	CMPQ    DX, CX
	JLT     next
	TILE(STORE)
	ADDQ    $TILE_BYTES, SI
	ADDQ    $TILE_BYTES, DI
	CMPQ    DI, R8
	JNE     tile
	VZEROUPPER
	RET

// func addToRowsAVX2(addend *row, rows []row, chosen []uint16)
TEXT ·addToRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ addend+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ chosen_base+32(FP), BX
	MOVQ chosen_len+40(FP), CX
	LEAQ ROW_BYTES(DI), R8

tile:
	TILE(LOAD)
	XORQ DX, DX

next:
	MOVWQZX (BX)(DX*2), AX
	SHLQ    $ROW_SHIFT, AX
	TILE(SCATTER)
	INCQ    DX
	CMPQ    DX, CX
	JLT     next
	ADDQ    $TILE_BYTES, SI
	ADDQ    $TILE_BYTES, DI
	CMPQ    DI, R8
	JNE     tile
	VZEROUPPER
	RET

// BOUNDS fills Y6 with zeros and Y7 with ones.
#define BOUNDS \
	VXORPS       Y6, Y6, Y6; \
	MOVL         $ONE, AX;   \
	VMOVD        AX, X7;     \
	VBROADCASTSS X7, Y7

// func forwardAVX2(totals *[lanes]float32, sums, weights *row)
TEXT ·forwardAVX2(SB), NOSPLIT, $0-24
	MOVQ   totals+0(FP), DI
	MOVQ   sums+8(FP), SI
	MOVQ   weights+16(FP), BX
	BOUNDS
	VXORPS Y1, Y1, Y1
	XORQ   DX, DX

next:
	VMAXPS  (SI)(DX*1), Y6, Y0
	VMINPS  Y7, Y0, Y0
	VMULPS  Y0, Y0, Y0
	VMULPS  (BX)(DX*1), Y0, Y0
	VADDPS  Y0, Y1, Y1
	ADDQ    $32, DX
	CMPQ    DX, $ROW_BYTES
	JNE     next
	VMOVUPS Y1, (DI)
	VZEROUPPER
	RET

// func backwardAVX2(sums, weights, weightGradient *row, gradient float32)
TEXT ·backwardAVX2(SB), NOSPLIT, $0-28
	MOVQ         sums+0(FP), SI
	MOVQ         weights+8(FP), BX
	MOVQ         weightGradient+16(FP), DI
	VBROADCASTSS gradient+24(FP), Y5
	BOUNDS
	XORQ         DX, DX

next:
	VMAXPS  (SI)(DX*1), Y6, Y0
	VCMPPS  $1, Y7, Y0, Y3 // where the unit is below one
	VMINPS  Y7, Y0, Y0
	VMULPS  Y5, Y0, Y1
	VMULPS  Y0, Y1, Y2
	VADDPS  (DI)(DX*1), Y2, Y2
	VMOVUPS Y2, (DI)(DX*1)
	VADDPS  Y1, Y1, Y1
	VMULPS  (BX)(DX*1), Y1, Y1
	VANDPS  Y3, Y1, Y1
	VMOVUPS Y1, (SI)(DX*1)
	ADDQ    $32, DX
	CMPQ    DX, $ROW_BYTES
	JNE     next
	VZEROUPPER
	RET
