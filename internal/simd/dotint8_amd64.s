//go:build !purego

#include "textflag.h"

// func dotInt8AVX2(a, b string) int32
TEXT ·dotInt8AVX2(SB), NOSPLIT, $0-36
	MOVQ  a_base+0(FP), SI
	MOVQ  a_len+8(FP), CX
	MOVQ  b_base+16(FP), DI
	VPXOR Y0, Y0, Y0

block:
	VPMOVSXBW (SI), Y1
	VPMOVSXBW (DI), Y2
	VPMOVSXBW 16(SI), Y3
	VPMOVSXBW 16(DI), Y4
	VPMADDWD  Y1, Y2, Y1
	VPMADDWD  Y3, Y4, Y3
	VPADDD    Y1, Y0, Y0
	VPADDD    Y3, Y0, Y0
	ADDQ      $32, SI
	ADDQ      $32, DI
	SUBQ      $32, CX
	JNZ       block

	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+32(FP)
	VZEROUPPER
	RET
