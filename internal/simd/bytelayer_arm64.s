//go:build !purego

#include "textflag.h"
#include "neon_arm64.h"

// FOUR adds the products of a group of 4 inputs in V8 to the 16 sums that start at register d.
#define FOUR(group, d) \
	VLD1.P 64(R11), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	SDOT(8, group, 16, d);                                \
	SDOT(8, group, 17, d+1);                              \
	SDOT(8, group, 18, d+2);                              \
	SDOT(8, group, 19, d+3)

#define FINISH(d) \
	SCVTF4S(d, d);      \
	FMUL4S(20+d, d, d); \
	FADD4S(24+d, d, d)

// func applyBytesNEON(dst *float32, x *uint8, weights *int8, scales, offset *float32, rows, inputs, outputs int)
TEXT ·applyBytesNEON(SB), NOSPLIT, $0-64
	MOVD dst+0(FP), R0
	MOVD weights+16(FP), R2
	MOVD scales+24(FP), R3
	MOVD offset+32(FP), R4
	MOVD inputs+48(FP), R6
	MOVD outputs+56(FP), R7
	MOVD R7, R8

block:
	VLD1.P 64(R3), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD1.P 64(R4), [V24.S4, V25.S4, V26.S4, V27.S4]
	MOVD   x+8(FP), R1
	MOVD   rows+40(FP), R5
	MOVD   R0, R9

row:
	MOVD R6, R10
	MOVD R2, R11
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V3.B16, V3.B16, V3.B16
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16
	VEOR V6.B16, V6.B16, V6.B16
	VEOR V7.B16, V7.B16, V7.B16

sixteen:
	VLD1.P 16(R1), [V8.B16]
	FOUR(0, 0)
	FOUR(1, 4)
	FOUR(2, 0)
	FOUR(3, 4)
	SUBS   $16, R10
	BNE    sixteen

	VADD V4.S4, V0.S4, V0.S4
	VADD V5.S4, V1.S4, V1.S4
	VADD V6.S4, V2.S4, V2.S4
	VADD V7.S4, V3.S4, V3.S4
	FINISH(0)
	FINISH(1)
	FINISH(2)
	FINISH(3)
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R9)
	ADD  R7<<2, R9
	SUBS $1, R5
	BNE  row

	MOVD R11, R2
	ADD  $64, R0
	SUBS $16, R8
	BNE  block
	RET
