//go:build !purego

#include "textflag.h"

// EACH applies a step to the eight accumulators and their offsets in a panel row.
#define EACH(step) \
	step(0, Y0); step(32, Y1); step(64, Y2); step(96, Y3); \
	step(128, Y4); step(160, Y5); step(192, Y6); step(224, Y7)

#define ZERO(offset, sum) VXORPD sum, sum, sum
#define STORE(offset, sum) VMOVUPD sum, offset(DI)
#define DOT(offset, sum) VFMADD231PD offset(SI), Y8, sum
#define DOT32(offset, sum) VFMADD231PS offset(SI), Y8, sum
#define DISTANCE(offset, sum) VSUBPD offset(SI), Y8, Y9; VFMADD231PD Y9, Y9, sum

// CLIP zeroes lanes below Y8 and caps the rest at Y10. NaN stays NaN.
#define CLIP(offset, sum) VCMPPS $1, Y8, sum, Y9; VMINPS sum, Y10, sum; VANDNPS sum, Y9, sum

// func panelDotsAVX2(dst *[32]float64, panel, query []float64)
TEXT ·panelDotsAVX2(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ panel_base+8(FP), SI
	MOVQ query_base+32(FP), AX
	MOVQ query_len+40(FP), CX
	EACH(ZERO)

dimension:
	VBROADCASTSD (AX), Y8
	EACH(DOT)
	ADDQ $256, SI
	ADDQ $8, AX
	DECQ CX
	JNZ  dimension
	EACH(STORE)
	VZEROUPPER
	RET

// func panelDistancesAVX2(dst *[32]float64, panel, query []float64)
TEXT ·panelDistancesAVX2(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ panel_base+8(FP), SI
	MOVQ query_base+32(FP), AX
	MOVQ query_len+40(FP), CX
	EACH(ZERO)

dimension:
	VBROADCASTSD (AX), Y8
	EACH(DISTANCE)
	ADDQ $256, SI
	ADDQ $8, AX
	DECQ CX
	JNZ  dimension
	EACH(STORE)
	VZEROUPPER
	RET

// func panelCosinesAVX2(dst *[64]float32, panel, query []float32, threshold float32)
TEXT ·panelCosinesAVX2(SB), NOSPLIT, $0-60
	MOVQ dst+0(FP), DI
	MOVQ panel_base+8(FP), SI
	MOVQ query_base+32(FP), AX
	MOVQ query_len+40(FP), CX
	EACH(ZERO)

dimension:
	VBROADCASTSS (AX), Y8
	EACH(DOT32)
	ADDQ $256, SI
	ADDQ $4, AX
	DECQ CX
	JNZ  dimension

	VBROADCASTSS threshold+56(FP), Y8
	MOVL         $0x3f800000, AX // 1.0
	VMOVD        AX, X10
	VBROADCASTSS X10, Y10
	EACH(CLIP)
	EACH(STORE)
	VZEROUPPER
	RET

#define WIDEN(from, to) VCVTPS2PD from(SI), Y0; VADDPD to(DI), Y0, Y0; VMOVUPD Y0, to(DI)

// func addCosinesAVX2(sums []float64, values []float32)
TEXT ·addCosinesAVX2(SB), NOSPLIT, $0-48
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ values_base+24(FP), SI
	SHRQ $4, CX

sixteen:
	WIDEN(0, 0); WIDEN(16, 32); WIDEN(32, 64); WIDEN(48, 96)
	ADDQ $64, SI
	ADDQ $128, DI
	DECQ CX
	JNZ  sixteen
	VZEROUPPER
	RET
