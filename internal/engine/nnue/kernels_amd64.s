//go:build !purego

#include "textflag.h"
#include "go_asm.h"

// Each routine is written once, for a tile of units at a time. TILE repeats a
// step, with an offset and a register of its own, until the tile is covered.
#define TILE_BYTES (2*const_Tile)
#define TILE_AVX2(step) step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3)
#define TILE_AVX512(step) step(0, Z0); step(64, Z1)

#define LOAD(at, reg) VMOVUPS at(SI)(R10*1), reg
#define STORE(at, reg) VMOVUPS reg, at(DI)(R10*1)

// R10 is the offset of the tile, and R11 the length in bytes.
#define NEXT_TILE \
	ADDQ $TILE_BYTES, R10; \
	CMPQ R10, R11;         \
	JLT  tile

#define CHANGE(at, reg) \
	VPADDW at(AX)(R10*1), reg, reg; \
	VPSUBW at(BX)(R10*1), reg, reg; \
	VPSUBW at(CX)(R10*1), reg, reg

#define MOVE(TILE) \
	MOVQ after_base+0(FP), DI;     \
	MOVQ after_len+8(FP), R11;     \
	MOVQ before_base+24(FP), SI;   \
	MOVQ arrives_base+48(FP), AX;  \
	MOVQ leaves_base+72(FP), BX;   \
	MOVQ captured_base+96(FP), CX; \
	ADDQ R11, R11;                 \
	XORQ R10, R10;                 \
tile:                              \
	TILE(LOAD);                    \
	TILE(CHANGE);                  \
	TILE(STORE);                   \
	NEXT_TILE;                     \
	VZEROUPPER;                    \
	RET

#define ADD_ROW(at, reg) VPADDW at(AX), reg, reg

#define SUM_ROWS(TILE) \
	MOVQ    sums_base+0(FP), DI;    \
	MOVQ    sums_len+8(FP), R11;    \
	MOVQ    base_base+24(FP), SI;   \
	MOVQ    table_base+48(FP), BX;  \
	MOVQ    chosen_base+72(FP), DX; \
	ADDQ    R11, R11;               \
	XORQ    R10, R10;               \
tile:                               \
	TILE(LOAD);                     \
	MOVQ    chosen_len+80(FP), CX;  \
row:                                \
	MOVWQZX -2(DX)(CX*2), AX;       \
	IMULQ   R11, AX;                \
	ADDQ    BX, AX;                 \
	TILE(ADD_ROW);                  \
	DECQ    CX;                     \
	JNZ     row;                    \
	TILE(STORE);                    \
	ADDQ    $TILE_BYTES, BX;        \
	NEXT_TILE;                      \
	VZEROUPPER;                     \
	RET

// Register 4 holds zeros, and register 5 the clipping bound.
#define SQUARE(at, reg, zeros, bound) \
	VPMAXSW at(SI)(R10*1), zeros, reg; \
	VPMINSW bound, reg, reg;           \
	VPMULLW reg, reg, reg;             \
	VPSRLW  $1, reg, reg
#define SQUARE_AVX2(at, reg) SQUARE(at, reg, Y4, Y5)
#define SQUARE_AVX512(at, reg) SQUARE(at, reg, Z4, Z5)

#define ACTIVATE(TILE, step, bound) \
	MOVQ         units_base+0(FP), DI; \
	MOVQ         units_len+8(FP), R11; \
	MOVQ         sums_base+24(FP), SI; \
	ADDQ         R11, R11;             \
	XORQ         R10, R10;             \
	VPXOR        X4, X4, X4;           \
	MOVL         $const_InputUnit, AX; \
	VMOVD        AX, X5;               \
	VPBROADCASTW X5, bound;            \
tile:                                  \
	TILE(step);                        \
	TILE(STORE);                       \
	NEXT_TILE;                         \
	VZEROUPPER;                        \
	RET

// Register 4 collects a total, which NARROW brings into 256 bits.
#define MULTIPLY(at, reg) VPMADDWD at(BX)(R10*1), reg, reg
#define COLLECT_AVX2(at, reg) VPADDD reg, Y4, Y4
#define COLLECT_AVX512(at, reg) VPADDD reg, Z4, Z4
#define NARROW_AVX2
#define NARROW_AVX512 VEXTRACTI64X4 $1, Z4, Y0; VPADDD Y0, Y4, Y4

#define WEIGH(TILE, collect, NARROW) \
	MOVQ         totals_base+0(FP), DI; \
	MOVQ         totals_len+8(FP), CX;  \
	MOVQ         units_base+24(FP), SI; \
	MOVQ         units_len+32(FP), R11; \
	MOVQ         table_base+48(FP), BX; \
	ADDQ         R11, R11;              \
row:                                    \
	VPXOR        X4, X4, X4;            \
	XORQ         R10, R10;              \
tile:                                   \
	TILE(LOAD);                         \
	TILE(MULTIPLY);                     \
	TILE(collect);                      \
	NEXT_TILE;                          \
	NARROW;                             \
	VEXTRACTI128 $1, Y4, X0;            \
	VPADDD       X0, X4, X4;            \
	VPSHUFD      $0x4e, X4, X0;         \
	VPADDD       X0, X4, X4;            \
	VPSHUFD      $0xb1, X4, X0;         \
	VPADDD       X0, X4, X4;            \
	VMOVD        X4, (DI);              \
	ADDQ         $4, DI;                \
	ADDQ         R11, BX;               \
	DECQ         CX;                    \
	JNZ          row;                   \
	VZEROUPPER;                         \
	RET

// These come last, or go vet would check each macro against the routine above it.

TEXT ·moveAVX2(SB), NOSPLIT, $0-120
	MOVE(TILE_AVX2)

TEXT ·moveAVX512(SB), NOSPLIT, $0-120
	MOVE(TILE_AVX512)

TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-96
	SUM_ROWS(TILE_AVX2)

TEXT ·sumRowsAVX512(SB), NOSPLIT, $0-96
	SUM_ROWS(TILE_AVX512)

TEXT ·activateAVX2(SB), NOSPLIT, $0-48
	ACTIVATE(TILE_AVX2, SQUARE_AVX2, Y5)

TEXT ·activateAVX512(SB), NOSPLIT, $0-48
	ACTIVATE(TILE_AVX512, SQUARE_AVX512, Z5)

TEXT ·weighAVX2(SB), NOSPLIT, $0-72
	WEIGH(TILE_AVX2, COLLECT_AVX2, NARROW_AVX2)

TEXT ·weighAVX512(SB), NOSPLIT, $0-72
	WEIGH(TILE_AVX512, COLLECT_AVX512, NARROW_AVX512)
