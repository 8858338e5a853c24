//go:build !purego

#include "textflag.h"

// func adamAVX2(s *adamStep, weights, gradient, mean, square *float32, n int)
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
