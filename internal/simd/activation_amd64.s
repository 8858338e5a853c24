//go:build !purego

#include "textflag.h"

// GELU works on four vectors at once, since each is one long chain: their sizes are
// in Y0 to Y3, and their polynomials in Y4 to Y7.
#define FOUR(F, arg) F(arg, 0, Y0, Y4); F(arg, 32, Y1, Y5); F(arg, 64, Y2, Y6); F(arg, 96, Y3, Y7)

#define SIZE(mask, at, a, p) \
	VANDPS  at(DI), mask, a; \
	VMOVAPS Y9, p

#define HORNER(c, at, a, p) VFMADD213PS c, a, p

#define SQUARE(unused, at, a, p) VMULPS p, p, p

#define RESULT(zero, at, a, p) \
	VDIVPS  p, a, p;         \
	VMAXPS  at(DI), zero, a; \
	VSUBPS  p, a, a;         \
	VMOVUPS a, at(DI)

// func geluAVX2(x []float32)
TEXT ·geluAVX2(SB), NOSPLIT, $0-24
	MOVQ         x_base+0(FP), DI
	MOVQ         x_len+8(FP), CX
	VBROADCASTSS ·geluSeries+0(SB), Y9
	VBROADCASTSS ·geluSeries+4(SB), Y10
	VBROADCASTSS ·geluSeries+8(SB), Y11
	VBROADCASTSS ·geluSeries+12(SB), Y12
	VBROADCASTSS ·geluSeries+16(SB), Y13
	VBROADCASTSS ·geluSeries+20(SB), Y14
	VBROADCASTSS ·geluSeries+24(SB), Y15

loop:
	VPCMPEQD Y8, Y8, Y8
	VPSRLD   $1, Y8, Y8 // all but the sign
	FOUR(SIZE, Y8)
	FOUR(HORNER, Y10)
	FOUR(HORNER, Y11)
	FOUR(HORNER, Y12)
	FOUR(HORNER, Y13)
	FOUR(HORNER, Y14)
	FOUR(HORNER, Y15)
	FOUR(SQUARE, 0)
	FOUR(SQUARE, 0)
	FOUR(SQUARE, 0)
	FOUR(SQUARE, 0)
	VXORPS   Y8, Y8, Y8
	FOUR(RESULT, Y8)
	ADDQ     $128, DI
	SUBQ     $32, CX
	JNZ      loop
	VZEROUPPER
	RET

// EXP2 replaces 8 values by 2 to the power of (value − highest) · Y9, which is at
// least Y8, and adds them to sum. The whole part of the power goes into the exponent.
#define EXP2(at, highest, sum) \
	VMOVUPS     at(AX), Y4;      \
	VSUBPS      highest, Y4, Y4; \
	VMULPS      Y9, Y4, Y4;      \
	VMAXPS      Y4, Y8, Y4;      \
	VCVTPS2DQ   Y4, Y5;          \
	VCVTDQ2PS   Y5, Y6;          \
	VSUBPS      Y6, Y4, Y4;      \
	VPSLLD      $23, Y5, Y5;     \
	VMOVAPS     Y10, Y6;         \
	VFMADD213PS Y11, Y4, Y6;     \
	VFMADD213PS Y12, Y4, Y6;     \
	VFMADD213PS Y13, Y4, Y6;     \
	VFMADD213PS Y14, Y4, Y6;     \
	VFMADD213PS Y15, Y4, Y6;     \
	VPADDD      Y5, Y6, Y6;      \
	VMOVUPS     Y6, at(AX);      \
	VADDPS      Y6, sum, sum

// func softmaxColumnsAVX2(strip []float32, scale, floor float32)
TEXT ·softmaxColumnsAVX2(SB), NOSPLIT, $0-32
	MOVQ         strip_base+0(FP), DI
	MOVQ         strip_len+8(FP), CX
	LEAQ         (DI)(CX*4), CX
	VBROADCASTSS floor+28(FP), Y8
	VBROADCASTSS scale+24(FP), Y9
	VBROADCASTSS ·exp2Series+0(SB), Y10
	VBROADCASTSS ·exp2Series+4(SB), Y11
	VBROADCASTSS ·exp2Series+8(SB), Y12
	VBROADCASTSS ·exp2Series+12(SB), Y13
	VBROADCASTSS ·exp2Series+16(SB), Y14
	VBROADCASTSS ·exp2Series+20(SB), Y15 // 1
	VMOVUPS      (DI), Y0
	VMOVUPS      32(DI), Y1
	MOVQ         DI, AX

highest:
	VMAXPS (AX), Y0, Y0
	VMAXPS 32(AX), Y1, Y1
	ADDQ   $64, AX
	CMPQ   AX, CX
	JB     highest

	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	MOVQ   DI, AX

power:
	EXP2(0, Y0, Y2)
	EXP2(32, Y1, Y3)
	ADDQ $64, AX
	CMPQ AX, CX
	JB   power

	VDIVPS Y2, Y15, Y2
	VDIVPS Y3, Y15, Y3

divide:
	VMULPS  (DI), Y2, Y4
	VMULPS  32(DI), Y3, Y5
	VMOVUPS Y4, (DI)
	VMOVUPS Y5, 32(DI)
	ADDQ    $64, DI
	CMPQ    DI, CX
	JB      divide
	VZEROUPPER
	RET

// Normalising works on 32 values at a time, from element AX on. The sums are in Y4 to Y7.
#define ZERO(unused, at, y, sum) VXORPS sum, sum, sum

#define ADD(unused, at, y, sum) \
	VMOVUPS at(DI)(AX*4), y;    \
	VADDPS  at(SI)(AX*4), y, y; \
	VMOVUPS y, at(DI)(AX*4);    \
	VADDPS  y, sum, sum

#define DEVIATE(mean, at, y, sum) \
	VSUBPS      at(DI)(AX*4), mean, y; \
	VFMADD231PS y, y, sum

// RESCALE takes the mean in Y8, and divides by the deviation through Y9.
#define RESCALE(unused, at, y, gain) \
	VMOVUPS     at(DI)(AX*4), y;        \
	VSUBPS      Y8, y, y;               \
	VMULPS      at(R8)(AX*4), Y9, gain; \
	VFMADD213PS at(R9)(AX*4), gain, y;  \
	VMOVUPS     y, at(DI)(AX*4)

#define OVER_ALL(label, F, arg) \
	XORQ AX, AX;  \
label:            \
	FOUR(F, arg); \
	ADDQ $32, AX; \
	CMPQ AX, CX;  \
	JB   label

// MEAN leaves in X4 the total of the sums, divided by the count in X15.
#define MEAN \
	VADDPS       Y5, Y4, Y4;    \
	VADDPS       Y7, Y6, Y6;    \
	VADDPS       Y6, Y4, Y4;    \
	VEXTRACTF128 $1, Y4, X5;    \
	VADDPS       X5, X4, X4;    \
	VPERMILPS    $0x4e, X4, X5; \
	VADDPS       X5, X4, X4;    \
	VPERMILPS    $0xb1, X4, X5; \
	VADDSS       X5, X4, X4;    \
	VDIVSS       X15, X4, X4

// func addAndNormalizeAVX2(x, delta, gain, bias *float32, n int, epsilon float32)
TEXT ·addAndNormalizeAVX2(SB), NOSPLIT, $0-44
	MOVQ       x+0(FP), DI
	MOVQ       delta+8(FP), SI
	MOVQ       gain+16(FP), R8
	MOVQ       bias+24(FP), R9
	MOVQ       n+32(FP), CX
	VXORPS     X15, X15, X15
	VCVTSI2SSQ CX, X15, X15

	FOUR(ZERO, 0)
	OVER_ALL(add, ADD, 0)
	MEAN
	VBROADCASTSS X4, Y8

	FOUR(ZERO, 0)
	OVER_ALL(deviate, DEVIATE, Y8)
	MEAN
	VADDSS       epsilon+40(FP), X4, X4
	VSQRTSS      X4, X4, X4
	VMOVSS       $(1.0), X5
	VDIVSS       X4, X5, X4
	VBROADCASTSS X4, Y9

	OVER_ALL(rescale, RESCALE, 0)
	VZEROUPPER
	RET
