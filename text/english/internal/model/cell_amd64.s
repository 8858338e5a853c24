//go:build !purego

#include "textflag.h"

#define SPLAT(bits, x, y) \
	MOVL         bits, AX; \
	VMOVD        AX, x;    \
	VPBROADCASTD x, y

#define SQUASH(from, y) \
	VMAXPS from, Y14, y; \
	VMINPS Y15, y, y;    \
	VANDPS Y12, y, Y3;   \
	VSUBPS Y3, Y13, Y3;  \
	VMULPS Y3, y, y

// func stepCellsAVX2(hidden *uint8, cells, gates *float32, n int)
TEXT ·stepCellsAVX2(SB), NOSPLIT, $0-32
	SPLAT($0x3f800000, X15, Y15) // 1
	SPLAT($0xbf800000, X14, Y14) // -1
	SPLAT($0x40000000, X13, Y13) // 2
	SPLAT($0x7fffffff, X12, Y12) // all but the sign
	SPLAT($0x3f000000, X11, Y11) // 0.5
	SPLAT($0x41fc0000, X10, Y10) // 31.5
	SPLAT($0x42810000, X9, Y9)   // 64.5
	MOVQ hidden+0(FP), DI
	MOVQ cells+8(FP), DX
	MOVQ gates+16(FP), SI
	MOVQ n+24(FP), CX
	LEAQ (DI)(CX*1), BX

eight:
	SQUASH((SI), Y0)
	SQUASH((SI)(CX*4), Y1)
	SQUASH((SI)(CX*8), Y2)
	VADDPS       Y15, Y0, Y0
	VMULPS       Y11, Y0, Y0
	VMOVUPS      (DX), Y4
	VSUBPS       Y1, Y4, Y4
	VMULPS       Y0, Y4, Y4
	VADDPS       Y1, Y4, Y4
	VMOVUPS      Y4, (DX)
	VADDPS       Y15, Y2, Y2
	VMULPS       Y10, Y2, Y2
	VMULPS       Y4, Y2, Y2
	VADDPS       Y9, Y2, Y2
	VCVTTPS2DQ   Y2, Y2
	VEXTRACTI128 $1, Y2, X3
	VPACKSSDW    X3, X2, X2
	VPACKUSWB    X2, X2, X2
	VMOVQ        X2, (DI)
	ADDQ         $32, SI
	ADDQ         $32, DX
	ADDQ         $8, DI
	CMPQ         DI, BX
	JB           eight
	VZEROUPPER
	RET
