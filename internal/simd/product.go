package simd

// StripWidth is the number of columns in a [Strip].
const StripWidth = 16

// A Strip is [StripWidth] columns of a float32 matrix. Row i starts at Data[i·Stride].
type Strip struct {
	Data   []float32
	Stride int
}

// A Strided matrix has its element (i, k) at Data[i·Row+k·Column].
type Strided struct {
	Data        []float32
	Row, Column int
}

func (p Strip) row(i int) *[StripWidth]float32 { return (*[StripWidth]float32)(p.Data[i*p.Stride:]) }

// has reports whether the strip has so many rows, at least one.
func (p Strip) has(rows int) bool {
	return rows > 0 && p.Stride >= 0 && (rows-1)*p.Stride+StripWidth <= len(p.Data)
}

// MultiplyStrip sets dst to start + a·b, where a has so many rows and depth columns.
// Start may be dst, or have a stride of 0. Each sum is taken in order, so a row of
// dst does not depend on the other rows.
func MultiplyStrip(dst, start Strip, a Strided, b Strip, rows, depth int) {
	if !dst.has(rows) || !start.has(rows) || !b.has(depth) || a.Row < 0 || a.Column < 0 {
		panic("simd: bad shape of product")
	}
	_ = a.Data[(rows-1)*a.Row+(depth-1)*a.Column]
	multiplyStrip(&dst, &start, &a, &b, rows, depth)
}

func multiplyStripPortable(dst, start *Strip, a *Strided, b *Strip, rows, depth int) {
	for i := range rows {
		for j := 0; j < StripWidth; j += 8 {
			s := start.row(i)[j:]
			s0, s1, s2, s3, s4, s5, s6, s7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
			for k := range depth {
				x, y := a.Data[i*a.Row+k*a.Column], (*[8]float32)(b.Data[k*b.Stride+j:])
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			*(*[8]float32)(dst.row(i)[j:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// Transpose sets dst to the strip whose columns are the first [StripWidth] rows of
// src, which start stride apart. The length of dst is a multiple of 8 rows.
func Transpose(dst, src []float32, stride int) {
	width := len(dst) / StripWidth
	if width == 0 || len(dst)%(8*StripWidth) != 0 || stride < 0 {
		panic("simd: bad shape of transpose")
	}
	_ = src[(StripWidth-1)*stride+width-1]
	transpose(dst, src, stride)
}

func transposePortable(dst, src []float32, stride int) {
	for column := range StripWidth {
		for k, value := range src[column*stride:][:len(dst)/StripWidth] {
			dst[k*StripWidth+column] = value
		}
	}
}
