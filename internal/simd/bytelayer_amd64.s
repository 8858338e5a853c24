//go:build !purego

#include "textflag.h"

#define SPLAT(bits, x, y) \
	MOVL         bits, AX; \
	VMOVD        AX, x;    \
	VPBROADCASTD x, y

// EIGHT adds the products of the 8 inputs at in(R12) to the 16 sums in Y0, Y1.
#define EIGHT(in, w) \
	VPBROADCASTD in(R12), Y2;          \
	VPBROADCASTD (in+4)(R12), Y3;      \
	VPMADDUBSW   w(R13), Y2, Y4;       \
	VPMADDUBSW   (w+32)(R13), Y2, Y5;  \
	VPMADDUBSW   (w+64)(R13), Y3, Y6;  \
	VPMADDUBSW   (w+96)(R13), Y3, Y7;  \
	VPADDW       Y6, Y4, Y4;           \
	VPADDW       Y7, Y5, Y5;           \
	VPMADDWD     Y15, Y4, Y4;          \
	VPMADDWD     Y15, Y5, Y5;          \
	VPADDD       Y4, Y0, Y0;           \
	VPADDD       Y5, Y1, Y1

// func applyBytesAVX2(dst *float32, x *uint8, weights *int8, scales, offset *float32, rows, inputs, outputs int)
TEXT ·applyBytesAVX2(SB), NOSPLIT, $0-64
	SPLAT($0x00010001, X15, Y15)
	MOVQ weights+16(FP), SI
	MOVQ scales+24(FP), R8
	MOVQ offset+32(FP), R9
	MOVQ inputs+48(FP), R10
	MOVQ outputs+56(FP), R11
	XORQ BX, BX

block:
	MOVQ dst+0(FP), DI
	MOVQ x+8(FP), R12
	MOVQ rows+40(FP), DX

row:
	MOVQ  SI, R13
	LEAQ  (R12)(R10*1), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	PCALIGN $32

sixteen:
	EIGHT(0, 0)
	EIGHT(8, 128)
	ADDQ $16, R12
	ADDQ $256, R13
	CMPQ R12, CX
	JB   sixteen

	VCVTDQ2PS Y0, Y0
	VCVTDQ2PS Y1, Y1
	VMULPS    (R8)(BX*4), Y0, Y0
	VMULPS    32(R8)(BX*4), Y1, Y1
	VADDPS    (R9)(BX*4), Y0, Y0
	VADDPS    32(R9)(BX*4), Y1, Y1
	VMOVUPS   Y0, (DI)(BX*4)
	VMOVUPS   Y1, 32(DI)(BX*4)
	LEAQ      (DI)(R11*4), DI
	DECQ      DX
	JNZ       row

	MOVQ R13, SI
	ADDQ $16, BX
	CMPQ BX, R11
	JB   block
	VZEROUPPER
	RET

// func sumToBytesAVX2(dst []uint8, rows [][]float32)
TEXT ·sumToBytesAVX2(SB), NOSPLIT, $0-48
	SPLAT($0x42fe0000, X15, Y15) // 127
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), DX
	XORQ BX, BX

sixteen:
	MOVQ   rows_base+24(FP), SI
	MOVQ   rows_len+32(FP), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1

row:
	MOVQ   (SI), AX
	VADDPS (AX)(BX*4), Y0, Y0
	VADDPS 32(AX)(BX*4), Y1, Y1
	ADDQ   $24, SI
	DECQ   CX
	JNZ    row

	// The saturating packs clip from below.
	VMINPS       Y15, Y0, Y0
	VMINPS       Y15, Y1, Y1
	VCVTTPS2DQ   Y0, Y0
	VCVTTPS2DQ   Y1, Y1
	VPACKSSDW    Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VPSHUFD      $0xd8, X0, X0
	VMOVDQU      X0, (DI)(BX*1)
	ADDQ         $16, BX
	CMPQ         BX, DX
	JB           sixteen
	VZEROUPPER
	RET
