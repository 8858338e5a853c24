//go:build !purego

#include "textflag.h"

// NEXTROW points AX at the table row numbered by entry CX and broadcasts its weight.
#define NEXTROW \
	MOVLQSX      (R8)(CX*4), AX; \
	IMULQ        R12, AX;        \
	ADDQ         SI, AX;         \
	VBROADCASTSD (R9)(CX*8), Y15

// func addRowsAVX2(dst, table *float64, indexes *int32, weights *float64, width, count int)
// Strips of 32 columns, then of 8, stay in registers while every row is added.
TEXT ·addRowsAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ table+8(FP), SI
	MOVQ indexes+16(FP), R8
	MOVQ weights+24(FP), R9
	MOVQ width+32(FP), R10
	MOVQ count+40(FP), R11
	MOVQ R10, R12
	SHLQ $3, R12

wide:
	CMPQ    R10, $32
	JLT     narrow
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	VMOVUPD 64(DI), Y2
	VMOVUPD 96(DI), Y3
	VMOVUPD 128(DI), Y4
	VMOVUPD 160(DI), Y5
	VMOVUPD 192(DI), Y6
	VMOVUPD 224(DI), Y7
	XORQ    CX, CX

wideRow:
	NEXTROW
	PREFETCHT0  256(AX)
	PREFETCHT0  320(AX)
	PREFETCHT0  384(AX)
	PREFETCHT0  448(AX)
	VFMADD231PD (AX), Y15, Y0
	VFMADD231PD 32(AX), Y15, Y1
	VFMADD231PD 64(AX), Y15, Y2
	VFMADD231PD 96(AX), Y15, Y3
	VFMADD231PD 128(AX), Y15, Y4
	VFMADD231PD 160(AX), Y15, Y5
	VFMADD231PD 192(AX), Y15, Y6
	VFMADD231PD 224(AX), Y15, Y7
	INCQ        CX
	CMPQ        CX, R11
	JLT         wideRow
	VMOVUPD     Y0, (DI)
	VMOVUPD     Y1, 32(DI)
	VMOVUPD     Y2, 64(DI)
	VMOVUPD     Y3, 96(DI)
	VMOVUPD     Y4, 128(DI)
	VMOVUPD     Y5, 160(DI)
	VMOVUPD     Y6, 192(DI)
	VMOVUPD     Y7, 224(DI)
	ADDQ        $256, DI
	ADDQ        $256, SI
	SUBQ        $32, R10
	JMP         wide

narrow:
	TESTQ   R10, R10
	JZ      done
	VMOVUPD (DI), Y0
	VMOVUPD 32(DI), Y1
	XORQ    CX, CX

narrowRow:
	NEXTROW
	VFMADD231PD (AX), Y15, Y0
	VFMADD231PD 32(AX), Y15, Y1
	INCQ        CX
	CMPQ        CX, R11
	JLT         narrowRow
	VMOVUPD     Y0, (DI)
	VMOVUPD     Y1, 32(DI)
	ADDQ        $64, DI
	ADDQ        $64, SI
	SUBQ        $8, R10
	JMP         narrow

done:
	VZEROUPPER
	RET

#define TILEROW(element, low, high) \
	VBROADCASTSD element, Y10; \
	VFMADD231PD  Y8, Y10, low; \
	VFMADD231PD  Y9, Y10, high

#define STOREROW(low, high) \
	VADDPD  (DI), low, low;     \
	VADDPD  32(DI), high, high; \
	VMOVUPD low, (DI);          \
	VMOVUPD high, 32(DI);       \
	ADDQ    R10, DI

// func addTileAVX2(c, a, b *float64, depth, aRow, aStep, stride int)
TEXT ·addTileAVX2(SB), NOSPLIT, $0-56
	MOVQ   c+0(FP), DI
	MOVQ   a+8(FP), SI
	MOVQ   b+16(FP), DX
	MOVQ   depth+24(FP), CX
	MOVQ   aRow+32(FP), R8
	MOVQ   aStep+40(FP), R9
	MOVQ   stride+48(FP), R10
	SHLQ   $3, R8
	SHLQ   $3, R9
	SHLQ   $3, R10
	LEAQ   (R8)(R8*2), R11
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	VXORPD Y4, Y4, Y4
	VXORPD Y5, Y5, Y5
	VXORPD Y6, Y6, Y6
	VXORPD Y7, Y7, Y7

step:
	VMOVUPD (DX), Y8
	VMOVUPD 32(DX), Y9
	TILEROW((SI), Y0, Y1)
	TILEROW((SI)(R8*1), Y2, Y3)
	TILEROW((SI)(R8*2), Y4, Y5)
	TILEROW((SI)(R11*1), Y6, Y7)
	ADDQ    R9, SI
	ADDQ    R10, DX
	DECQ    CX
	JNZ     step
	STOREROW(Y0, Y1)
	STOREROW(Y2, Y3)
	STOREROW(Y4, Y5)
	STOREROW(Y6, Y7)
	VZEROUPPER
	RET

// func descendAVX2(x, residual, gram, inverse *float64, n int)
// Four coordinates are tested at once, since most stay at zero.
TEXT ·descendAVX2(SB), NOSPLIT, $0-40
	MOVQ   x+0(FP), DI
	MOVQ   residual+8(FP), SI
	MOVQ   gram+16(FP), R8
	MOVQ   inverse+24(FP), R9
	MOVQ   n+32(FP), R10
	VXORPD Y14, Y14, Y14
	XORQ   BX, BX        // the first of the four

four:
	MOVL $15, R11 // those of the four not yet passed

test:
	VMOVUPD     (DI)(BX*8), Y0
	VMOVUPD     (SI)(BX*8), Y1
	VFMADD132PD (R9)(BX*8), Y0, Y1
	VMAXPD      Y14, Y1, Y1
	VCMPPD      $4, Y0, Y1, Y1
	VMOVMSKPD   Y1, AX
	ANDL        R11, AX
	JNZ         move
	ADDQ        $4, BX
	CMPQ        BX, R10
	JLT         four
	VZEROUPPER
	RET

move:
	BSFL         AX, CX
	MOVL         $-2, R11
	SHLL         CX, R11
	ADDQ         BX, CX
	VMOVSD       (DI)(CX*8), X0
	VMOVSD       (SI)(CX*8), X1
	VFMADD132SD  (R9)(CX*8), X0, X1
	VMAXSD       X14, X1, X1
	VMOVSD       X1, (DI)(CX*8)
	VSUBSD       X1, X0, X0
	VBROADCASTSD X0, Y2
	IMULQ        R10, CX
	LEAQ         (R8)(CX*8), DX
	XORQ         CX, CX

update:
	VMOVUPD     (SI)(CX*8), Y3
	VMOVUPD     32(SI)(CX*8), Y4
	VFMADD231PD (DX)(CX*8), Y2, Y3
	VFMADD231PD 32(DX)(CX*8), Y2, Y4
	VMOVUPD     Y3, (SI)(CX*8)
	VMOVUPD     Y4, 32(SI)(CX*8)
	ADDQ        $8, CX
	CMPQ        CX, R10
	JLT         update
	JMP         test
