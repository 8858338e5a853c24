// A tile is up to 6 rows of 16 sums, in Y0 to Y11. ROWSn(F, arg) applies
// F(arg, row, address, low, high) to each of the first n rows: its number, the operand
// that the including file may define for it, and its two registers.
#define ROWS1(F, arg) F(arg, 0, ROW0, Y0, Y1)
#define ROWS2(F, arg) ROWS1(F, arg); F(arg, 1, ROW1, Y2, Y3)
#define ROWS3(F, arg) ROWS2(F, arg); F(arg, 2, ROW2, Y4, Y5)
#define ROWS4(F, arg) ROWS3(F, arg); F(arg, 3, ROW3, Y6, Y7)
#define ROWS5(F, arg) ROWS4(F, arg); F(arg, 4, ROW4, Y8, Y9)
#define ROWS6(F, arg) ROWS5(F, arg); F(arg, 5, ROW5, Y10, Y11)

// TILES runs TILE(ROWSn, label) over the number of rows in a register, six at a time
// and then the rest, and returns. Each use of TILE gets a label of its own.
#define TILES(TILE, rows) \
six:                      \
	CMPQ rows, $6;        \
	JLT  five;            \
	TILE(ROWS6, loop6);   \
	SUBQ $6, rows;        \
	JMP  six;             \
five:                     \
	CMPQ rows, $5;        \
	JNE  four;            \
	TILE(ROWS5, loop5);   \
four:                     \
	CMPQ rows, $4;        \
	JNE  three;           \
	TILE(ROWS4, loop4);   \
three:                    \
	CMPQ rows, $3;        \
	JNE  two;             \
	TILE(ROWS3, loop3);   \
two:                      \
	CMPQ rows, $2;        \
	JNE  one;             \
	TILE(ROWS2, loop2);   \
one:                      \
	CMPQ rows, $1;        \
	JNE  done;            \
	TILE(ROWS1, loop1);   \
done:                     \
	VZEROUPPER;           \
	RET
