//go:build !purego

#include "textflag.h"

#define SPLAT(bits, x, y) \
	MOVQ         $bits, AX; \
	VMOVQ        AX, x;     \
	VPBROADCASTQ x, y

// Y10 holds each lane's highest value, Y11 the block where it was found, Y12
// the current block and Y13 the stride. AX counts entries.
#define START_SEARCH \
	SPLAT(0xFFF0000000000000, X10, Y10); \
	SPLAT(4, X13, Y13);                  \
	VPXOR Y11, Y11, Y11;                 \
	VPXOR Y12, Y12, Y12;                 \
	XORQ  AX, AX

#define KEEP_HIGHEST(y) \
	VCMPPD    $0x1E, Y10, y, Y9; \
	VMAXPD    Y10, y, Y10;       \
	VBLENDVPD Y9, Y12, Y11, Y11; \
	VPADDQ    Y13, Y12, Y12

// func descendAVX2(out *laneResults, f, a, b, rise, fall *float64, n int, step float64)
TEXT ·descendAVX2(SB), NOSPLIT, $0-64
	MOVQ         out+0(FP), DI
	MOVQ         f+8(FP), SI
	MOVQ         a+16(FP), R8
	MOVQ         b+24(FP), R9
	MOVQ         rise+32(FP), R10
	MOVQ         fall+40(FP), R11
	MOVQ         n+48(FP), CX
	VBROADCASTSD step+56(FP), Y8
	SPLAT(0x7FF0000000000000, X7, Y7)
	START_SEARCH

loop:
	VMOVUPD (R8)(AX*8), Y0
	VSUBPD  (R9)(AX*8), Y0, Y0
	VMULPD  Y8, Y0, Y0
	VMOVUPD (SI)(AX*8), Y1
	VSUBPD  Y0, Y1, Y1
	VMOVUPD Y1, (SI)(AX*8)
	VADDPD  (R10)(AX*8), Y1, Y2
	VADDPD  (R11)(AX*8), Y1, Y3
	VMINPD  Y7, Y3, Y7
	KEEP_HIGHEST(Y2)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VMOVUPD Y10, (DI)
	VMOVUPD Y11, 32(DI)
	VMOVUPD Y7, 64(DI)
	VZEROUPPER
	RET

// func partnerAVX2(out *laneResults, f, fall, diagonal, row *float64, n int, highest, self, floor float64)
TEXT ·partnerAVX2(SB), NOSPLIT, $0-72
	MOVQ         out+0(FP), DI
	MOVQ         f+8(FP), SI
	MOVQ         fall+16(FP), R8
	MOVQ         diagonal+24(FP), R9
	MOVQ         row+32(FP), R10
	MOVQ         n+40(FP), CX
	VBROADCASTSD highest+48(FP), Y8
	VBROADCASTSD self+56(FP), Y7
	VBROADCASTSD floor+64(FP), Y6
	SPLAT(0x7FFFFFFFFFFFFFFF, X5, Y5)
	START_SEARCH

loop:
	VMOVUPD (SI)(AX*8), Y0
	VADDPD  (R8)(AX*8), Y0, Y0
	VSUBPD  Y0, Y8, Y0         // d
	VANDPD  Y5, Y0, Y1
	VMULPD  Y1, Y0, Y0         // d·|d|
	VADDPD  (R9)(AX*8), Y7, Y2
	VMOVUPD (R10)(AX*8), Y3
	VADDPD  Y3, Y3, Y3
	VSUBPD  Y3, Y2, Y2
	VMAXPD  Y2, Y6, Y2         // curvature
	VDIVPD  Y2, Y0, Y0
	KEEP_HIGHEST(Y0)
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     loop

	VMOVUPD Y10, (DI)
	VMOVUPD Y11, 32(DI)
	VZEROUPPER
	RET
