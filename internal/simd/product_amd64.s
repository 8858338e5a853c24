//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "tile_amd64.h"

// In the product, SI points at the tile's first row of a, and the rows are R8 apart.
// AX moves along that row, and R9 along the row three further down.
#define ROW0 (AX)
#define ROW1 (AX)(R8*1)
#define ROW2 (AX)(R8*2)
#define ROW3 (R9)
#define ROW4 (R9)(R8*1)
#define ROW5 (R9)(R8*2)

#define LOAD(unused, row, address, low, high) \
	VMOVUPS (DX), low;    \
	VMOVUPS 32(DX), high; \
	ADDQ    R13, DX

#define MULTIPLY(unused, row, address, low, high) \
	VBROADCASTSS address, Y14;  \
	VFMADD231PS  Y12, Y14, low; \
	VFMADD231PS  Y13, Y14, high

#define STORE(unused, row, address, low, high) \
	VMOVUPS low, (DI);    \
	VMOVUPS high, 32(DI); \
	ADDQ    R14, DI;      \
	ADDQ    R8, SI

#define TILE(ROWS, step) \
	ROWS(LOAD, 0);          \
	MOVQ    SI, AX;         \
	LEAQ    (SI)(R8*2), R9; \
	ADDQ    R8, R9;         \
	MOVQ    0(SP), BX;      \
	MOVQ    8(SP), R12;     \
step:                       \
	VMOVUPS (BX), Y12;      \
	VMOVUPS 32(BX), Y13;    \
	ROWS(MULTIPLY, 0);      \
	ADDQ    R10, AX;        \
	ADDQ    R10, R9;        \
	ADDQ    R11, BX;        \
	DECQ    R12;            \
	JNZ     step;           \
	ROWS(STORE, 0)

// func multiplyStripAVX2(dst, start *Strip, a *Strided, b *Strip, rows, depth int)
TEXT ·multiplyStripAVX2(SB), NOSPLIT, $16-48
	MOVQ dst+0(FP), AX
	MOVQ Strip_Data(AX), DI
	MOVQ Strip_Stride(AX), R14
	MOVQ start+8(FP), AX
	MOVQ Strip_Data(AX), DX
	MOVQ Strip_Stride(AX), R13
	MOVQ a+16(FP), AX
	MOVQ Strided_Data(AX), SI
	MOVQ Strided_Row(AX), R8
	MOVQ Strided_Column(AX), R10
	MOVQ b+24(FP), AX
	MOVQ Strip_Data(AX), BX
	MOVQ Strip_Stride(AX), R11
	MOVQ rows+32(FP), CX
	MOVQ depth+40(FP), R12
	MOVQ BX, 0(SP)
	MOVQ R12, 8(SP)
	SHLQ $2, R14
	SHLQ $2, R13
	SHLQ $2, R8
	SHLQ $2, R10
	SHLQ $2, R11
	TILES(TILE, CX)

// FOUR transposes 4 columns of the 8 rows that start at AX and BX, four at each.
#define FOUR(from, to) \
	VMOVUPS     from(AX), X0;               \
	VMOVUPS     from(AX)(R8*1), X1;         \
	VMOVUPS     from(AX)(R8*2), X2;         \
	VMOVUPS     from(AX)(R9*1), X3;         \
	VINSERTF128 $1, from(BX), Y0, Y0;       \
	VINSERTF128 $1, from(BX)(R8*1), Y1, Y1; \
	VINSERTF128 $1, from(BX)(R8*2), Y2, Y2; \
	VINSERTF128 $1, from(BX)(R9*1), Y3, Y3; \
	VUNPCKLPS   Y1, Y0, Y4;                 \
	VUNPCKHPS   Y1, Y0, Y5;                 \
	VUNPCKLPS   Y3, Y2, Y6;                 \
	VUNPCKHPS   Y3, Y2, Y7;                 \
	VUNPCKLPD   Y6, Y4, Y0;                 \
	VUNPCKHPD   Y6, Y4, Y1;                 \
	VUNPCKLPD   Y7, Y5, Y2;                 \
	VUNPCKHPD   Y7, Y5, Y3;                 \
	VMOVUPS     Y0, to(DI);                 \
	VMOVUPS     Y1, (to+64)(DI);            \
	VMOVUPS     Y2, (to+128)(DI);           \
	VMOVUPS     Y3, (to+192)(DI)

// func transposeAVX2(dst, src *float32, stride, width int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ stride+16(FP), R8
	MOVQ width+24(FP), CX
	SHLQ $2, R8
	LEAQ (R8)(R8*2), R9

eight:
	MOVQ SI, AX
	LEAQ (AX)(R8*4), BX
	FOUR(0, 0)
	FOUR(16, 256)
	LEAQ (BX)(R8*4), AX
	LEAQ (AX)(R8*4), BX
	FOUR(0, 32)
	FOUR(16, 288)
	ADDQ $32, SI
	ADDQ $512, DI
	SUBQ $8, CX
	JNZ  eight
	VZEROUPPER
	RET
