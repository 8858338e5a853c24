// The assembler lacks these instructions. Their operands are the numbers of vector
// registers, with the destination last, and all work on four 32-bit lanes. As in the
// assembler's own, FSUB4S(m, n, d) sets d to n − m.
#define TWO(code, n, d) WORD $((code) | (n)<<5 | (d))
#define THREE(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))

#define FADD4S(m, n, d) THREE(0x4e20d400, m, n, d)
#define FSUB4S(m, n, d) THREE(0x4ea0d400, m, n, d)
#define FMUL4S(m, n, d) THREE(0x6e20dc00, m, n, d)
#define FDIV4S(m, n, d) THREE(0x6e20fc00, m, n, d)
#define FMAX4S(m, n, d) THREE(0x4e20f400, m, n, d)
#define FMLA4S(m, n, d) THREE(0x4e20cc00, m, n, d)
#define FADDP4S(m, n, d) THREE(0x6e20d400, m, n, d)
#define MUL4S(m, n, d) THREE(0x4ea09c00, m, n, d)
#define ADD4S(m, n, d) THREE(0x4ea08400, m, n, d)
#define MOV4S(n, d) THREE(0x4ea01c00, n, n, d)
#define ZERO4S(d) TWO(0x4f000400, 0, d)
#define SHL4S(bits, n, d) THREE(0x4f205400, bits, n, d)
#define FABS4S(n, d) TWO(0x4ea0f800, n, d)
#define FSQRT4S(n, d) TWO(0x6ea1f800, n, d)
#define FMAXV4S(n, d) TWO(0x6e30f800, n, d)
#define SCVTF4S(n, d) TWO(0x4e21d800, n, d)
#define FCVTNS4S(n, d) TWO(0x4e21a800, n, d)

// SDOT adds to each lane of d the dot product of n's four bytes there with one group
// of four bytes in m.
#define SDOT(m, group, n, d) THREE(0x4f80e000 | ((group)&1)<<21 | ((group)>>1)<<11, m, n, d)

// A row of a strip takes four registers in sequence. These apply an instruction to
// each: with m, n and d all rows, or with m one register, or with no m.
#define ROWS_ROWS(OP, m, n, d) OP(m, n, d); OP(m+1, n+1, d+1); OP(m+2, n+2, d+2); OP(m+3, n+3, d+3)
#define ONE_ROWS(OP, m, n, d) OP(m, n, d); OP(m, n+1, d+1); OP(m, n+2, d+2); OP(m, n+3, d+3)
#define ROWS(OP, n, d) OP(n, d); OP(n+1, d+1); OP(n+2, d+2); OP(n+3, d+3)
#define FILL(n, d) MOV4S(n, d); MOV4S(n, d+1); MOV4S(n, d+2); MOV4S(n, d+3)
#define CLEAR(d) ZERO4S(d); ZERO4S(d+1); ZERO4S(d+2); ZERO4S(d+3)

// The rows, as the assembler's loads and stores name them.
#define ROW_AT_0 [V0.S4, V1.S4, V2.S4, V3.S4]
#define ROW_AT_4 [V4.S4, V5.S4, V6.S4, V7.S4]
#define ROW_AT_8 [V8.S4, V9.S4, V10.S4, V11.S4]
#define ROW_AT_12 [V12.S4, V13.S4, V14.S4, V15.S4]
#define ROW_AT_16 [V16.S4, V17.S4, V18.S4, V19.S4]
#define ROW_AT_20 [V20.S4, V21.S4, V22.S4, V23.S4]
#define ROW_AT_24 [V24.S4, V25.S4, V26.S4, V27.S4]
#define ROW_AT_28 [V28.S4, V29.S4, V30.S4, V31.S4]
