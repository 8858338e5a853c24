//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// HORNER sets the row at next to c + x·p, for a register c and the rows at x and p.
#define HORNER(c, x, p, next) \
	FILL(c, next); \
	ROWS_ROWS(FMLA4S, x, p, next)

// func gelu(x []float32)
TEXT ·gelu(SB), NOSPLIT, $0-24
	MOVD    x_base+0(FP), R0
	MOVD    x_len+8(FP), R1
	MOVD    $·geluSeries(SB), R2
	VLD4R.P 16(R2), ROW_AT_24
	VLD3R   (R2), [V28.S4, V29.S4, V30.S4]
	ZERO4S(31)

loop:
	VLD1   (R0), ROW_AT_0
	ROWS(FABS4S, 0, 4)
	FILL(24, 8)
	HORNER(25, 4, 8, 12)
	HORNER(26, 4, 12, 8)
	HORNER(27, 4, 8, 12)
	HORNER(28, 4, 12, 8)
	HORNER(29, 4, 8, 12)
	HORNER(30, 4, 12, 8)
	ROWS_ROWS(FMUL4S, 8, 8, 8)
	ROWS_ROWS(FMUL4S, 8, 8, 8)
	ROWS_ROWS(FMUL4S, 8, 8, 8)
	ROWS_ROWS(FMUL4S, 8, 8, 8)
	ROWS_ROWS(FDIV4S, 8, 4, 4)
	ONE_ROWS(FMAX4S, 31, 0, 0)
	ROWS_ROWS(FSUB4S, 4, 0, 0)
	VST1.P ROW_AT_0, 64(R0)
	SUBS   $16, R1
	BNE    loop
	RET

// func softmaxColumnsNEON(strip []float32, scale, floor float32)
TEXT ·softmaxColumnsNEON(SB), NOSPLIT, $0-32
	MOVD    strip_base+0(FP), R0
	MOVD    strip_len+8(FP), R1
	ADD     R1<<2, R0, R1
	MOVD    $·exp2Series(SB), R2
	VLD4R.P 16(R2), ROW_AT_24
	VLD2R   (R2), [V28.S4, V29.S4] // The last is 1.
	FMOVS   scale+24(FP), F30
	FMOVS   floor+28(FP), F31
	VDUP    V30.S[0], V30.S4
	VDUP    V31.S[0], V31.S4
	VLD1    (R0), ROW_AT_16
	MOVD    R0, R2

highest:
	VLD1.P 64(R2), ROW_AT_0
	ROWS_ROWS(FMAX4S, 0, 16, 16)
	CMP    R1, R2
	BLO    highest

	CLEAR(20)
	MOVD R0, R2

	// The whole part of each power, at 4, goes into the exponent.
power:
	VLD1   (R2), ROW_AT_0
	ROWS_ROWS(FSUB4S, 16, 0, 0)
	ONE_ROWS(FMUL4S, 30, 0, 0)
	ONE_ROWS(FMAX4S, 31, 0, 0)
	ROWS(FCVTNS4S, 0, 4)
	ROWS(SCVTF4S, 4, 8)
	ROWS_ROWS(FSUB4S, 8, 0, 0)
	ONE_ROWS(SHL4S, 23, 4, 4)
	FILL(24, 8)
	HORNER(25, 0, 8, 12)
	HORNER(26, 0, 12, 8)
	HORNER(27, 0, 8, 12)
	HORNER(28, 0, 12, 8)
	HORNER(29, 0, 8, 12)
	ROWS_ROWS(ADD4S, 4, 12, 12)
	ROWS_ROWS(FADD4S, 12, 20, 20)
	VST1.P ROW_AT_12, 64(R2)
	CMP    R1, R2
	BLO    power

	FILL(29, 16)
	ROWS_ROWS(FDIV4S, 20, 16, 20)

divide:
	VLD1   (R0), ROW_AT_0
	ROWS_ROWS(FMUL4S, 20, 0, 0)
	VST1.P ROW_AT_0, 64(R0)
	CMP    R1, R0
	BLO    divide
	RET

// MEAN leaves in every lane of d the total of the sums at 16, divided by the count in V31.
#define MEAN(d) \
	FADD4S(17, 16, 16);  \
	FADD4S(19, 18, 18);  \
	FADD4S(18, 16, 16);  \
	FADDP4S(16, 16, 16); \
	FADDP4S(16, 16, 16); \
	FDIV4S(31, 16, d)

// func addAndNormalizeNEON(x, delta, gain, bias *float32, n int, epsilon float32)
TEXT ·addAndNormalizeNEON(SB), NOSPLIT, $0-44
	MOVD   x+0(FP), R0
	MOVD   delta+8(FP), R1
	MOVD   gain+16(FP), R2
	MOVD   bias+24(FP), R3
	MOVD   n+32(FP), R4
	FMOVS  epsilon+40(FP), F30
	SCVTFS R4, F31
	VDUP   V31.S[0], V31.S4
	ADD    R4<<2, R0, R4
	CLEAR(16)
	MOVD   R0, R5

add:
	VLD1   (R5), ROW_AT_0
	VLD1.P 64(R1), ROW_AT_4
	ROWS_ROWS(FADD4S, 4, 0, 0)
	ROWS_ROWS(FADD4S, 0, 16, 16)
	VST1.P ROW_AT_0, 64(R5)
	CMP    R4, R5
	BLO    add

	MEAN(28)
	CLEAR(16)
	MOVD R0, R5

deviate:
	VLD1.P 64(R5), ROW_AT_0
	ONE_ROWS(FSUB4S, 28, 0, 0)
	ROWS_ROWS(FMLA4S, 0, 0, 16)
	CMP    R4, R5
	BLO    deviate

	MEAN(29)
	FADDS  F30, F29
	FSQRTS F29, F29
	FMOVS  $(1.0), F30
	FDIVS  F29, F30, F29
	VDUP   V29.S[0], V29.S4

rescale:
	VLD1   (R0), ROW_AT_0
	VLD1.P 64(R2), ROW_AT_4
	VLD1.P 64(R3), ROW_AT_8
	ONE_ROWS(FSUB4S, 28, 0, 0)
	ONE_ROWS(FMUL4S, 29, 4, 4)
	ROWS_ROWS(FMLA4S, 4, 0, 8)
	VST1.P ROW_AT_8, 64(R0)
	CMP    R4, R0
	BLO    rescale
	RET
