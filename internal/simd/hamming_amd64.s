//go:build !purego

#include "textflag.h"

// The number of bits that are set in each value of a nibble.
DATA nibbleCounts<>+0(SB)/8, $0x0302020102010100
DATA nibbleCounts<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleCounts<>(SB), RODATA|NOPTR, $16

// HALF leaves in Y0 the weighted count for each byte of half a row, by looking up nibbles
// (Muła, Kurz and Lemire 2018). Y13 has the counts, Y14 twice those, and Y15 the low nibbles.
#define HALF(offset, query, heavyLow, heavyHigh) \
	VPXOR   offset(SI), query, Y0 \
	VPSRLW  $4, Y0, Y1            \
	VPAND   Y0, heavyLow, Y2      \
	VPAND   Y1, heavyHigh, Y3     \
	VPAND   Y0, Y15, Y0           \
	VPAND   Y1, Y15, Y1           \
	VPSHUFB Y0, Y13, Y0           \
	VPSHUFB Y1, Y13, Y1           \
	VPSHUFB Y2, Y14, Y2           \
	VPSHUFB Y3, Y14, Y3           \
	VPADDB  Y1, Y0, Y0            \
	VPADDB  Y3, Y2, Y2            \
	VPADDB  Y2, Y0, Y0

// func weightedHammingAVX2(dst *uint16, rows *Bits512, n int, query, heavy *Bits512)
TEXT ·weightedHammingAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ rows+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ query+24(FP), AX
	MOVQ heavy+32(FP), BX

	VBROADCASTI128 nibbleCounts<>(SB), Y13
	VPADDB         Y13, Y13, Y14
	MOVL           $0x0f, DX
	VMOVD          DX, X15
	VPBROADCASTB   X15, Y15
	VPXOR          Y6, Y6, Y6

	VMOVDQU (AX), Y7
	VMOVDQU 32(AX), Y8
	VMOVDQU (BX), Y9
	VMOVDQU 32(BX), Y11
	VPSRLW  $4, Y9, Y10
	VPSRLW  $4, Y11, Y12
	VPAND   Y9, Y15, Y9
	VPAND   Y10, Y15, Y10
	VPAND   Y11, Y15, Y11
	VPAND   Y12, Y15, Y12

row:
	PREFETCHT0 2048(SI)
	HALF(0, Y7, Y9, Y10)
	VMOVDQA    Y0, Y4
	HALF(32, Y8, Y11, Y12)
	VPADDB     Y4, Y0, Y0

	VPSADBW      Y6, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDW       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDW       X1, X0, X0
	VPEXTRW      $0, X0, (DI)

	ADDQ $64, SI
	ADDQ $2, DI
	DECQ CX
	JNZ  row

	VZEROUPPER
	RET
