//go:build !purego

#include "textflag.h"

// EACH applies a step to four vectors at once, to hide the latency of the
// series. Each has its offset, argument, power of two and partial sum.
#define EACH(step) \
	step(0, Y0, Y4, Y8); step(32, Y1, Y5, Y9); step(64, Y2, Y6, Y10); step(96, Y3, Y7, Y11)

#define LOAD(offset, x, n, sum) VMULPD offset(DI), Y15, x; VMAXPD x, Y12, x
#define ROUND(offset, x, n, sum) VMOVAPD Y13, n; VFMADD231PD Y12, x, n; VSUBPD Y13, n, sum
#define REDUCE(offset, x, n, sum) VFNMADD231PD Y12, sum, x; VFNMADD231PD Y13, sum, x; VMOVAPD Y14, sum
#define HORNER(offset, x, n, sum) VFMADD213PD Y12, x, sum
#define STORE(offset, x, n, sum) VPSLLQ $52, n, n; VMULPD n, sum, sum; VMOVUPD sum, offset(DI)
#define TERM(offset) VBROADCASTSD offset(SI), Y12; EACH(HORNER)

// func expDecayAVX2(xs []float64, scale float64, constants *[18]float64)
TEXT ·expDecayAVX2(SB), NOSPLIT, $0-40
	MOVQ         xs_base+0(FP), DI
	MOVQ         xs_len+8(FP), CX
	VBROADCASTSD scale+24(FP), Y15
	MOVQ         constants+32(FP), SI

sixteen:
	VBROADCASTSD 0(SI), Y12
	EACH(LOAD)
	VBROADCASTSD 8(SI), Y12
	VBROADCASTSD 16(SI), Y13
	EACH(ROUND)
	VBROADCASTSD 24(SI), Y12
	VBROADCASTSD 32(SI), Y13
	VBROADCASTSD 40(SI), Y14
	EACH(REDUCE)
	TERM(48); TERM(56); TERM(64); TERM(72); TERM(80); TERM(88)
	TERM(96); TERM(104); TERM(112); TERM(120); TERM(128); TERM(136)
	EACH(STORE)
	ADDQ $128, DI
	SUBQ $16, CX
	JNZ  sixteen
	VZEROUPPER
	RET
