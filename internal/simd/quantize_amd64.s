//go:build !purego

#include "textflag.h"

// Each needs an n that is a positive multiple of 8.

// func extentAVX2(x *float32, n int) (largest, squares float32)
TEXT ·extentAVX2(SB), NOSPLIT, $0-24
	MOVQ     x+0(FP), SI
	MOVQ     n+8(FP), CX
	VPXOR    Y0, Y0, Y0
	VPXOR    Y1, Y1, Y1
	VPCMPEQD Y2, Y2, Y2
	VPSRLD   $1, Y2, Y2  // all but the sign

block:
	VANDPS (SI), Y2, Y3
	VMAXPS Y3, Y0, Y0
	VMULPS Y3, Y3, Y3
	VADDPS Y3, Y1, Y1
	ADDQ   $32, SI
	SUBQ   $8, CX
	JNZ    block

	VEXTRACTF128 $1, Y0, X2
	VEXTRACTF128 $1, Y1, X3
	VMAXPS       X2, X0, X0
	VADDPS       X3, X1, X1
	VPSHUFD      $0x4e, X0, X2
	VPSHUFD      $0x4e, X1, X3
	VMAXPS       X2, X0, X0
	VADDPS       X3, X1, X1
	VPSHUFD      $0xb1, X0, X2
	VPSHUFD      $0xb1, X1, X3
	VMAXPS       X2, X0, X0
	VADDPS       X3, X1, X1
	VMOVSS       X0, largest+16(FP)
	VMOVSS       X1, squares+20(FP)
	VZEROUPPER
	RET

// func roundInt8AVX2(dst *byte, x *float32, n int, scale float32)
TEXT ·roundInt8AVX2(SB), NOSPLIT, $0-28
	MOVQ         dst+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y0

block:
	VMULPS       (SI), Y0, Y1
	VCVTPS2DQ    Y1, Y1
	VEXTRACTI128 $1, Y1, X2
	VPACKSSDW    X2, X1, X1
	VPACKSSWB    X1, X1, X1
	VMOVQ        X1, (DI)
	ADDQ         $32, SI
	ADDQ         $8, DI
	SUBQ         $8, CX
	JNZ          block

	VZEROUPPER
	RET

// func scaleInt8AVX2(dst *float32, x *byte, n int, scale float32)
TEXT ·scaleInt8AVX2(SB), NOSPLIT, $0-28
	MOVQ         dst+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS scale+24(FP), Y0

block:
	VPMOVSXBD (SI), Y1
	VCVTDQ2PS Y1, Y1
	VMULPS    Y0, Y1, Y1
	VMOVUPS   Y1, (DI)
	ADDQ      $8, SI
	ADDQ      $32, DI
	SUBQ      $8, CX
	JNZ       block

	VZEROUPPER
	RET
