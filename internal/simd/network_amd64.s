//go:build !purego

#include "textflag.h"

#define ROW(from, lo, hi) \
	VBROADCASTSS from, Y10;   \
	VFMADD231PS  Y8, Y10, lo; \
	VFMADD231PS  Y9, Y10, hi

// func addTile32AVX2(c, a, b *float32, depth, aRow, aStep, stride int)
TEXT ·addTile32AVX2(SB), NOSPLIT, $0-56
	MOVQ    c+0(FP), DI
	MOVQ    a+8(FP), SI
	MOVQ    b+16(FP), BX
	MOVQ    depth+24(FP), CX
	MOVQ    aRow+32(FP), R8
	MOVQ    aStep+40(FP), R9
	MOVQ    stride+48(FP), R10
	SHLQ    $2, R8
	SHLQ    $2, R9
	SHLQ    $2, R10
	LEAQ    (R8)(R8*2), R11
	LEAQ    (DI)(R10*2), DX
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS (DI)(R10*1), Y2
	VMOVUPS 32(DI)(R10*1), Y3
	VMOVUPS (DX), Y4
	VMOVUPS 32(DX), Y5
	VMOVUPS (DX)(R10*1), Y6
	VMOVUPS 32(DX)(R10*1), Y7
	PCALIGN $32

step:
	VMOVUPS (BX), Y8
	VMOVUPS 32(BX), Y9
	ROW((SI), Y0, Y1)
	ROW((SI)(R8*1), Y2, Y3)
	ROW((SI)(R8*2), Y4, Y5)
	ROW((SI)(R11*1), Y6, Y7)
	ADDQ    R9, SI
	ADDQ    R10, BX
	DECQ    CX
	JNZ     step

	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, (DI)(R10*1)
	VMOVUPS Y3, 32(DI)(R10*1)
	VMOVUPS Y4, (DX)
	VMOVUPS Y5, 32(DX)
	VMOVUPS Y6, (DX)(R10*1)
	VMOVUPS Y7, 32(DX)(R10*1)
	VZEROUPPER
	RET

// func adamAVX2(s *AdamStep, weights, gradient, mean, square *float32, n int)
TEXT ·adamAVX2(SB), NOSPLIT, $0-48
	MOVQ         s+0(FP), AX
	VBROADCASTSS (AX), Y15       // Beta1
	VBROADCASTSS 4(AX), Y14      // Beta2
	VBROADCASTSS 8(AX), Y13      // Rate
	VBROADCASTSS 12(AX), Y12     // Epsilon
	VBROADCASTSS 16(AX), Y11     // Shrink
	MOVL         $0x26800000, AX // adamFloor
	VMOVD        AX, X10
	VPBROADCASTD X10, Y10
	VXORPS       Y9, Y9, Y9
	MOVQ         weights+8(FP), DI
	MOVQ         gradient+16(FP), SI
	MOVQ         mean+24(FP), R8
	MOVQ         square+32(FP), R9
	MOVQ         n+40(FP), CX
	XORQ         BX, BX

eight:
	VADDPS      (SI)(BX*4), Y10, Y0
	VMOVUPS     Y9, (SI)(BX*4)
	VMOVUPS     (R8)(BX*4), Y1
	VSUBPS      Y0, Y1, Y1
	VFMADD213PS Y0, Y15, Y1
	VMOVUPS     Y1, (R8)(BX*4)
	VMULPS      Y0, Y0, Y0
	VMOVUPS     (R9)(BX*4), Y2
	VSUBPS      Y0, Y2, Y2
	VFMADD213PS Y0, Y14, Y2
	VMOVUPS     Y2, (R9)(BX*4)
	VSQRTPS     Y2, Y2
	VADDPS      Y12, Y2, Y2
	VMULPS      Y13, Y1, Y1
	VDIVPS      Y2, Y1, Y1
	VFMSUB231PS (DI)(BX*4), Y11, Y1
	VMOVUPS     Y1, (DI)(BX*4)
	ADDQ        $8, BX
	CMPQ        BX, CX
	JB          eight
	VZEROUPPER
	RET
