//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "tile_amd64.h"

// The order of 32-bit groups that undoes two rounds of packing.
DATA  unpacking<>+0(SB)/8, $0x0703060205010400
GLOBL unpacking<>(SB), RODATA|NOPTR, $8

// SQUARES adds the squares of 16 values to the sums in Y0 and Y1, and keeps the
// largest in Y2 and Y3.
#define SQUARES(at) \
	VMOVUPS at(SI), Y4;      \
	VMOVUPS (at+32)(SI), Y5; \
	VMULPS  Y4, Y4, Y4;      \
	VMULPS  Y5, Y5, Y5;      \
	VADDPS  Y4, Y0, Y0;      \
	VADDPS  Y5, Y1, Y1;      \
	VMAXPS  Y4, Y2, Y2;      \
	VMAXPS  Y5, Y3, Y3

// BYTES multiplies 32 values by Y0 and stores them, rounded.
#define BYTES(at) \
	VMULPS    (4*at)(SI), Y0, Y4;    \
	VMULPS    (4*at+32)(SI), Y0, Y5; \
	VMULPS    (4*at+64)(SI), Y0, Y6; \
	VMULPS    (4*at+96)(SI), Y0, Y7; \
	VCVTPS2DQ Y4, Y4;                \
	VCVTPS2DQ Y5, Y5;                \
	VCVTPS2DQ Y6, Y6;                \
	VCVTPS2DQ Y7, Y7;                \
	VPACKSSDW Y5, Y4, Y4;            \
	VPACKSSDW Y7, Y6, Y6;            \
	VPACKSSWB Y6, Y4, Y4;            \
	VPERMD    Y4, Y11, Y4;           \
	VPXOR     Y10, Y4, Y4;           \
	VMOVDQU   Y4, at(DI)

// func quantizeRowAVX2(values, steps *byte, x *float32, blocks int)
TEXT ·quantizeRowAVX2(SB), NOSPLIT, $0-32
	VBROADCASTSS ·quantizing+0(SB), Y15
	VBROADCASTSS ·quantizing+4(SB), Y14
	VBROADCASTSS ·quantizing+8(SB), Y13
	VBROADCASTSS ·quantizing+12(SB), Y12
	VPMOVZXBD    unpacking<>(SB), Y11
	MOVL         $const_inputZero, AX
	VMOVD        AX, X10
	VPBROADCASTB X10, Y10
	MOVQ         steps+8(FP), DX
	MOVQ         x+16(FP), SI
	MOVQ         blocks+24(FP), CX

	// The steps are found in a loop of their own, since each ends a long chain.
step:
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	VMULPS  Y0, Y0, Y0
	VMULPS  Y1, Y1, Y1
	VMOVAPS Y0, Y2
	VMOVAPS Y1, Y3
	SQUARES(64)
	SQUARES(128)
	SQUARES(192)
	VADDPS  Y1, Y0, Y0
	VMAXPS  Y3, Y2, Y2

	// Lanes 0, 1, 4 and 5 belong to one half, and the others to the other.
	VEXTRACTF128 $1, Y0, X1
	VEXTRACTF128 $1, Y2, X3
	VADDPS       X1, X0, X0
	VMAXPS       X3, X2, X2
	VPERMILPS    $0xb1, X0, X1
	VMULPS       X15, X2, X2
	VADDPS       X1, X0, X0
	VMAXPS       X14, X2, X2
	VMAXPS       X0, X2, X0
	VPERMILPS    $0x4e, X0, X1
	VMAXPS       X1, X0, X0
	VPERMILPS    $0xb1, X0, X1
	VMAXSS       X1, X0, X0
	VSQRTSS      X0, X0, X0
	VMULSS       X13, X0, X0
	VMOVSS       X0, (DX)
	ADDQ         $(4*const_BlockSize), SI
	ADDQ         $const_tileBlockBytes, DX
	DECQ         CX
	JNZ          step

	MOVQ values+0(FP), DI
	MOVQ steps+8(FP), DX
	MOVQ x+16(FP), SI
	MOVQ blocks+24(FP), CX

round:
	VBROADCASTSS (DX), Y0
	VDIVPS       Y0, Y12, Y0
	BYTES(0)
	BYTES(32)
	ADDQ         $(4*const_BlockSize), SI
	ADDQ         $const_tileBlockBytes, DX
	ADDQ         $const_tileBlockBytes, DI
	DECQ         CX
	JNZ          round
	VZEROUPPER
	RET

// In the product, SI points at a block of a tile and BX at a block of the strip. The
// 16-bit sums are in the tile's registers, and the float32 sums at R8, on the stack.

// PRODUCTS multiplies a row's group of 4 inputs by the weights in Y12 and Y13.
#define PRODUCTS(group, row) \
	VPBROADCASTD (row*const_BlockSize+4*group)(SI), Y14; \
	VPMADDUBSW   Y12, Y14, Y15;                          \
	VPMADDUBSW   Y13, Y14, Y14

#define BEGIN(group, row, address, low, high) \
	PRODUCTS(group, row);                        \
	VPADDW const_stripStartsAt(BX), Y15, low;    \
	VPADDW (const_stripStartsAt+32)(BX), Y14, high

#define ADD(group, row, address, low, high) \
	PRODUCTS(group, row); \
	VPADDW Y15, low, low; \
	VPADDW Y14, high, high

#define GROUP(ROWS, F, group) \
	VMOVDQU (64*group)(BX), Y12;    \
	VMOVDQU (64*group+32)(BX), Y13; \
	ROWS(F, group)

#define THREE(ROWS, group) \
	PREFETCHT0 ((group/3)*64)(R12); \
	GROUP(ROWS, ADD, group);        \
	GROUP(ROWS, ADD, (group+1));    \
	GROUP(ROWS, ADD, (group+2))

// WIDEN adds the two halves, times the weights' steps in Y12 and Y13 and the inputs'
// step, to the float32 sums.
#define WIDEN(unused, row, address, low, high) \
	VBROADCASTSS (const_tileStepsAt+4*row)(SI), Y14; \
	VPMADDWD     Y12, low, low;                      \
	VPMADDWD     Y13, high, high;                    \
	VCVTDQ2PS    low, low;                           \
	VCVTDQ2PS    high, high;                         \
	VFMADD213PS  (64*row)(R8), Y14, low;             \
	VFMADD213PS  (64*row+32)(R8), Y14, high;         \
	VMOVAPS      low, (64*row)(R8);                  \
	VMOVAPS      high, (64*row+32)(R8)

#define CLEAR(zero, row, address, low, high) \
	VMOVAPS zero, (64*row)(R8); \
	VMOVAPS zero, (64*row+32)(R8)

// FINISH multiplies by the units in Y12 and Y13, adds the biases in Y14 and Y15, and stores.
#define FINISH(unused, row, address, low, high) \
	VFMADD213PS Y14, Y12, low;  \
	VFMADD213PS Y15, Y13, high; \
	VMOVUPS     low, (DI);      \
	VMOVUPS     high, 32(DI);   \
	ADDQ        R9, DI

// Meanwhile R12 runs through the next strip, to bring it into the cache.
#define TILE(ROWS, block) \
	VPXOR   Y15, Y15, Y15;                    \
	ROWS(CLEAR, Y15);                         \
	MOVQ    R10, BX;                          \
block:                                        \
	GROUP(ROWS, BEGIN, 0);                    \
	THREE(ROWS, 1);                           \
	THREE(ROWS, 4);                           \
	THREE(ROWS, 7);                           \
	THREE(ROWS, 10);                          \
	THREE(ROWS, 13);                          \
	PREFETCHT0 320(R12);                      \
	VMOVDQU const_stripStepsAt(BX), Y12;      \
	VMOVDQU (const_stripStepsAt+32)(BX), Y13; \
	ROWS(WIDEN, 0);                           \
	ADDQ    $384, R12;                        \
	ADDQ    $const_tileBlockBytes, SI;        \
	ADDQ    $const_stripBlockBytes, BX;       \
	CMPQ    BX, R11;                          \
	JB      block;                            \
	VMOVUPS (DX), Y12;                        \
	VMOVUPS 32(DX), Y13;                      \
	VMOVUPS 64(DX), Y14;                      \
	VMOVUPS 96(DX), Y15;                      \
	ROWS(FINISH, 0)

// func multiplyQuantizedAVX2(dst *float32, stride int, tiles, strip *byte, finish *[32]float32, rows, blocks int)
TEXT ·multiplyQuantizedAVX2(SB), NOSPLIT, $448-56
	MOVQ   dst+0(FP), DI
	MOVQ   stride+8(FP), R9
	MOVQ   tiles+16(FP), SI
	MOVQ   strip+24(FP), R10
	MOVQ   finish+32(FP), DX
	MOVQ   rows+40(FP), CX
	MOVQ   blocks+48(FP), R11
	SHLQ   $2, R9
	IMUL3Q $const_stripBlockBytes, R11, R11
	ADDQ   R10, R11
	MOVQ   R11, R12
	LEAQ   63(SP), R8
	ANDQ   $-64, R8
	TILES(TILE, CX)
