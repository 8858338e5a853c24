//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// The product takes four rows at a time, and then one. Each has its sums in four
// registers, and a pointer that moves along it in a. A row of b is at 24.
#define BEGIN(pointer) \
	MOVD R4, pointer; \
	ADD  R5, R4

#define MULTIPLY(pointer, sums) \
	VLD1R.P (pointer)(R6), [V28.S4]; \
	ONE_ROWS(FMLA4S, 28, 24, sums)

// func multiplyStrip(dst, start *Strip, a *Strided, b *Strip, rows, depth int)
TEXT ·multiplyStrip(SB), NOSPLIT, $0-48
	MOVD dst+0(FP), R11
	MOVD Strip_Data(R11), R0
	MOVD Strip_Stride(R11), R1
	MOVD start+8(FP), R11
	MOVD Strip_Data(R11), R2
	MOVD Strip_Stride(R11), R3
	MOVD a+16(FP), R11
	MOVD Strided_Data(R11), R4
	MOVD Strided_Row(R11), R5
	MOVD Strided_Column(R11), R6
	MOVD b+24(FP), R11
	MOVD Strip_Data(R11), R7
	MOVD Strip_Stride(R11), R8
	MOVD rows+32(FP), R9
	MOVD depth+40(FP), R10
	LSL  $2, R1
	LSL  $2, R3
	LSL  $2, R5
	LSL  $2, R6
	LSL  $2, R8

four:
	CMP    $4, R9
	BLT    one
	VLD1.P (R2)(R3), ROW_AT_0
	VLD1.P (R2)(R3), ROW_AT_4
	VLD1.P (R2)(R3), ROW_AT_8
	VLD1.P (R2)(R3), ROW_AT_12
	BEGIN(R13)
	BEGIN(R14)
	BEGIN(R15)
	BEGIN(R19)
	MOVD   R7, R11
	MOVD   R10, R12

stepFour:
	VLD1.P (R11)(R8), ROW_AT_24
	MULTIPLY(R13, 0)
	MULTIPLY(R14, 4)
	MULTIPLY(R15, 8)
	MULTIPLY(R19, 12)
	SUBS   $1, R12
	BNE    stepFour

	VST1.P ROW_AT_0, (R0)(R1)
	VST1.P ROW_AT_4, (R0)(R1)
	VST1.P ROW_AT_8, (R0)(R1)
	VST1.P ROW_AT_12, (R0)(R1)
	SUB    $4, R9
	B      four

one:
	CBZ    R9, done
	VLD1.P (R2)(R3), ROW_AT_0
	BEGIN(R13)
	MOVD   R7, R11
	MOVD   R10, R12

stepOne:
	VLD1.P (R11)(R8), ROW_AT_24
	MULTIPLY(R13, 0)
	SUBS   $1, R12
	BNE    stepOne

	VST1.P ROW_AT_0, (R0)(R1)
	SUB    $1, R9
	B      one

done:
	RET

// FOUR transposes 4 columns of the next 4 rows, into registers a to d.
#define FOUR(a, b, c, d) \
	VLD1.P (R4)(R2), [V16.S4];     \
	VLD1.P (R4)(R2), [V17.S4];     \
	VLD1.P (R4)(R2), [V18.S4];     \
	VLD1.P (R4)(R2), [V19.S4];     \
	VZIP1  V18.S4, V16.S4, V20.S4; \
	VZIP2  V18.S4, V16.S4, V21.S4; \
	VZIP1  V19.S4, V17.S4, V22.S4; \
	VZIP2  V19.S4, V17.S4, V23.S4; \
	VZIP1  V22.S4, V20.S4, a.S4;   \
	VZIP2  V22.S4, V20.S4, b.S4;   \
	VZIP1  V23.S4, V21.S4, c.S4;   \
	VZIP2  V23.S4, V21.S4, d.S4

// func transposeNEON(dst, src *float32, stride, width int)
TEXT ·transposeNEON(SB), NOSPLIT, $0-32
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD stride+16(FP), R2
	MOVD width+24(FP), R3
	LSL  $2, R2

columns:
	MOVD   R1, R4
	FOUR(V0, V4, V8, V12)
	FOUR(V1, V5, V9, V13)
	FOUR(V2, V6, V10, V14)
	FOUR(V3, V7, V11, V15)
	VST1.P ROW_AT_0, 64(R0)
	VST1.P ROW_AT_4, 64(R0)
	VST1.P ROW_AT_8, 64(R0)
	VST1.P ROW_AT_12, 64(R0)
	ADD    $16, R1
	SUBS   $4, R3
	BNE    columns
	RET
