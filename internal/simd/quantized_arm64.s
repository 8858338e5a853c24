//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// SQUARES adds the squares of a row to the sums at 16, and keeps the largest at 20.
#define SQUARES(row) \
	ROWS_ROWS(FMUL4S, row, row, 24); \
	ROWS_ROWS(FADD4S, 24, 16, 16);   \
	ROWS_ROWS(FMAX4S, 24, 20, 20)

// BYTES multiplies a row by V16, and leaves the rounded values as bytes in packed.
#define BYTES(row, a, b, c, d, packed) \
	ONE_ROWS(FMUL4S, 16, row, row); \
	ROWS(FCVTNS4S, row, row);       \
	VUZP1 b.H8, a.H8, a.H8;         \
	VUZP1 d.H8, c.H8, c.H8;         \
	VUZP1 c.B16, a.B16, packed.B16

// func quantizeRowNEON(values, steps *byte, x *float32, blocks int)
TEXT ·quantizeRowNEON(SB), NOSPLIT, $0-32
	MOVD  values+0(FP), R0
	MOVD  steps+8(FP), R1
	MOVD  x+16(FP), R2
	MOVD  blocks+24(FP), R3
	MOVD  $·quantizing(SB), R4
	VLD4R (R4), ROW_AT_28

block:
	VLD1.P 64(R2), ROW_AT_0
	VLD1.P 64(R2), ROW_AT_4
	VLD1.P 64(R2), ROW_AT_8
	VLD1.P 64(R2), ROW_AT_12
	ROWS_ROWS(FMUL4S, 0, 0, 16)
	ROWS(MOV4S, 16, 20)
	SQUARES(4)
	SQUARES(8)
	SQUARES(12)

	// Lanes 0 and 1 belong to one half, and the others to the other.
	FADD4S(17, 16, 16)
	FADD4S(19, 18, 18)
	FADD4S(18, 16, 16)
	FADDP4S(16, 16, 16)
	FMAX4S(21, 20, 20)
	FMAX4S(23, 22, 22)
	FMAX4S(22, 20, 20)
	FMUL4S(28, 20, 20)
	FMAX4S(29, 20, 20)
	FMAX4S(20, 16, 16)
	FMAXV4S(16, 16)
	FSQRTS F16, F16
	FMULS  F30, F16
	FMOVS  F16, (R1)
	FDIVS  F16, F31, F16
	VDUP   V16.S[0], V16.S4

	BYTES(0, V0, V1, V2, V3, V20)
	BYTES(4, V4, V5, V6, V7, V21)
	BYTES(8, V8, V9, V10, V11, V22)
	BYTES(12, V12, V13, V14, V15, V23)
	VST1 ROW_AT_20, (R0)
	ADD  $const_tileBlockBytes, R0
	ADD  $const_tileBlockBytes, R1
	SUBS $1, R3
	BNE  block
	RET

// The product takes up to three rows. Row i has its integer sums at 4i, its float32
// sums at 12 + 4i, and 16 inputs in register 28 + i. The weights are at 24.
#define ROWS1(F, arg) F(arg, 0, F28)
#define ROWS2(F, arg) ROWS1(F, arg); F(arg, 1, F29)
#define ROWS3(F, arg) ROWS2(F, arg); F(arg, 2, F30)

#define RESET(first, row, inputs) CLEAR(first+4*row)

#define LOAD(at, row, inputs) FMOVQ (row*const_BlockSize+at)(R2), inputs

#define DOTS(group, row, inputs) \
	SDOT(28+row, group, 24, 4*row);   \
	SDOT(28+row, group, 25, 4*row+1); \
	SDOT(28+row, group, 26, 4*row+2); \
	SDOT(28+row, group, 27, 4*row+3)

#define GROUP(TILE_ROWS, group) \
	VLD1.P 64(R4), ROW_AT_24; \
	TILE_ROWS(DOTS, group)

#define SIXTEEN(TILE_ROWS, at) \
	TILE_ROWS(LOAD, at); \
	GROUP(TILE_ROWS, 0); \
	GROUP(TILE_ROWS, 1); \
	GROUP(TILE_ROWS, 2); \
	GROUP(TILE_ROWS, 3)

// WIDEN adds the integer sums, times the weights' steps at 24 and the inputs' step, to
// the float32 sums.
#define WIDEN(unused, row, inputs) \
	VLD1R.P 4(R7), [V31.S4];            \
	ROWS_ROWS(MUL4S, 24, 4*row, 4*row); \
	ROWS(SCVTF4S, 4*row, 4*row);        \
	ONE_ROWS(FMLA4S, 31, 4*row, 12+4*row)

// FINISH multiplies by the units at 24, adds the biases at 28, and stores.
#define FINISH(unused, row, inputs) \
	ROWS(MOV4S, 28, 0);                 \
	ROWS_ROWS(FMLA4S, 24, 12+4*row, 0); \
	VST1.P ROW_AT_0, (R0)(R1)

// The sums have 32 bits here, so the strip's starts are passed over.
#define TILE(TILE_ROWS, block) \
	TILE_ROWS(RESET, 12);                                  \
block:                                                     \
	TILE_ROWS(RESET, 0);                                   \
	SIXTEEN(TILE_ROWS, 0);                                 \
	SIXTEEN(TILE_ROWS, 16);                                \
	SIXTEEN(TILE_ROWS, 32);                                \
	SIXTEEN(TILE_ROWS, 48);                                \
	ADD    $(const_stripStepsAt-const_stripStartsAt), R4;  \
	VLD1.P 64(R4), ROW_AT_24;                              \
	VUSHR  $16, V24.S4, V24.S4;                            \
	VUSHR  $16, V25.S4, V25.S4;                            \
	VUSHR  $16, V26.S4, V26.S4;                            \
	VUSHR  $16, V27.S4, V27.S4;                            \
	MOVD   R3, R7;                                         \
	TILE_ROWS(WIDEN, 0);                                   \
	ADD    $const_tileBlockBytes, R2;                      \
	ADD    $const_tileBlockBytes, R3;                      \
	SUBS   $1, R6;                                         \
	BNE    block;                                          \
	VLD1.P 64(R5), ROW_AT_24;                              \
	VLD1   (R5), ROW_AT_28;                                \
	TILE_ROWS(FINISH, 0);                                  \
	RET

// func multiplyQuantizedNEON(dst *float32, stride int, values, steps, strip *byte, finish *[32]float32, rows, blocks int)
TEXT ·multiplyQuantizedNEON(SB), NOSPLIT, $0-64
	MOVD dst+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD values+16(FP), R2
	MOVD steps+24(FP), R3
	MOVD strip+32(FP), R4
	MOVD finish+40(FP), R5
	MOVD rows+48(FP), R7
	MOVD blocks+56(FP), R6
	LSL  $2, R1
	CMP  $2, R7
	BLT  one
	BEQ  two
	TILE(ROWS3, block3)

two:
	TILE(ROWS2, block2)

one:
	TILE(ROWS1, block1)
