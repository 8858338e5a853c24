//go:build !purego

#include "textflag.h"

// STEP advances four lanes by one cell.
#define STEP(offset, running, sum) \
	VMOVUPD     offset(R8)(AX*1), Y4;     \
	VFMADD213PD Y12, Y13, Y4;             \
	VMULPD      offset(SI)(AX*1), Y4, Y4; \
	VMOVUPD     offset(R9)(AX*1), Y5;     \
	VFMADD213PD running, Y14, Y5;         \
	VMOVUPD     Y11, offset(R10)(AX*1);   \
	VMOVUPD     Y5, offset(R9)(AX*1);     \
	VFMADD213PD Y4, Y15, running;         \
	VADDPD      Y4, sum, sum

// func stepAVX2(sums, matches, in, out []float64, lengths []int32, w *Weights)
TEXT ·stepAVX2(SB), NOSPLIT, $0-128
	MOVQ         sums_base+0(FP), DI
	MOVQ         matches_base+24(FP), SI
	MOVQ         in_base+48(FP), R8
	MOVQ         out_base+72(FP), R9
	MOVQ         lengths_base+96(FP), BX
	MOVQ         lengths_len+104(FP), CX
	MOVQ         w+120(FP), AX
	VBROADCASTSD 0(AX), Y12
	VBROADCASTSD 8(AX), Y13
	VBROADCASTSD 16(AX), Y14
	VBROADCASTSD 24(AX), Y15
	VXORPD       Y11, Y11, Y11

	// Zeros go to the matches, or with Again to out just before it is overwritten.
	MOVQ    SI, R10
	CMPB    32(AX), $0
	CMOVQNE R9, R10
	XORQ    AX, AX

block:
	MOVL    (BX), DX
	VXORPD  Y0, Y0, Y0
	VXORPD  Y1, Y1, Y1
	VMOVUPD (DI), Y2
	VMOVUPD 32(DI), Y3
	PCALIGN $32

cell:
	STEP(0, Y0, Y2)
	STEP(32, Y1, Y3)
	ADDQ $64, AX
	DECL DX
	JNZ  cell

	VMOVUPD Y2, (DI)
	VMOVUPD Y3, 32(DI)
	ADDQ    $64, DI
	ADDQ    $4, BX
	DECQ    CX
	JNZ     block
	VZEROUPPER
	RET

#define FINISH(offset) \
	VMOVUPD     offset(SI)(AX*8), Y0;     \
	VFMADD213PD Y15, Y14, Y0;             \
	VMOVUPD     Y0, offset(DI)(AX*8);     \
	VADDPD      offset(BX)(AX*8), Y0, Y0; \
	VMOVUPD     Y0, offset(BX)(AX*8)

// func finishAVX2(values, totals, sums []float64, scale, offset float64)
TEXT ·finishAVX2(SB), NOSPLIT, $0-88
	MOVQ         values_base+0(FP), DI
	MOVQ         values_len+8(FP), CX
	MOVQ         totals_base+24(FP), BX
	MOVQ         sums_base+48(FP), SI
	VBROADCASTSD scale+72(FP), Y14
	VBROADCASTSD offset+80(FP), Y15
	ANDQ         $-8, CX
	XORQ         AX, AX

eight:
	FINISH(0)
	FINISH(32)
	ADDQ $8, AX
	CMPQ AX, CX
	JLT  eight
	VZEROUPPER
	RET
