package simd

import "math"

// The routines in this file are the parts of a neural network that are not products.

// geluSeries is the polynomial p of Abramowitz and Stegun's 7.1.28,
// erfc(z) ≈ p(z)⁻¹⁶ with an error below 3e-7, highest power first. It is rescaled to
// take z·√2 and to give half the value, which is the normal distribution's tail.
var geluSeries = [7]float32{
	0.0000430638 * sixteenthRoot2 / 8,
	0.0002765672 * sixteenthRoot2 / (4 * math.Sqrt2),
	0.0001520143 * sixteenthRoot2 / 4,
	0.0092705272 * sixteenthRoot2 / (2 * math.Sqrt2),
	0.0422820123 * sixteenthRoot2 / 2,
	0.0705230784 * sixteenthRoot2 / math.Sqrt2,
	sixteenthRoot2,
}

const sixteenthRoot2 = 1.0442737824274138

// GELU replaces each x by x·Φ(x), where Φ is the normal distribution function
// (Hendrycks and Gimpel 2016), to within 2e-6. The length is a multiple of 32.
func GELU(x []float32) {
	if len(x) == 0 || len(x)%32 != 0 {
		panic("simd: GELU with a bad length")
	}
	gelu(x)
}

// geluPortable uses x·Φ(x) = max(x, 0) − |x|·Φ(−|x|).
func geluPortable(x []float32) {
	c := &geluSeries
	for i, value := range x {
		a := math.Float32frombits(math.Float32bits(value) &^ (1 << 31))
		p := (((((c[0]*a+c[1])*a+c[2])*a+c[3])*a+c[4])*a+c[5])*a + c[6]
		p *= p
		p *= p
		p *= p
		x[i] = (value+a)/2 - a/(p*p)
	}
}

// exp2Series gives 2^x on [−½, ½] to within 2e-7 of its value, highest power first.
// It is a least-squares fit at Chebyshev points.
var exp2Series = [6]float32{0.0013218672, 0.009671698, 0.05550893, 0.24022238, 0.69314686, 1}

// minExp2 is the least power of 2 that softmax takes. It keeps subnormal numbers,
// which are slow, out of the products that follow.
const minExp2 = -60

// SoftmaxColumns takes a strip with a stride of [StripWidth], and replaces each
// column c by exp(scale·c) divided by its sum. The scale is positive.
func SoftmaxColumns(strip []float32, scale float32) {
	if len(strip) == 0 || len(strip)%StripWidth != 0 {
		panic("simd: SoftmaxColumns with a bad length")
	}
	softmaxColumns(strip, scale*math.Log2E)
}

// softmaxColumnsPortable takes the scale for powers of 2.
func softmaxColumnsPortable(strip []float32, scale float32) {
	c := &exp2Series
	for column := range StripWidth {
		highest := strip[column]
		for i := column; i < len(strip); i += StripWidth {
			highest = max(highest, strip[i])
		}

		var sum float32
		for i := column; i < len(strip); i += StripWidth {
			power := max((strip[i]-highest)*scale, minExp2)
			whole := round(power)
			f := power - float32(whole)
			const exponentBias, fractionBits = 127, 23
			strip[i] = (((((c[0]*f+c[1])*f+c[2])*f+c[3])*f+c[4])*f + c[5]) * math.Float32frombits(uint32(whole+exponentBias)<<fractionBits)
			sum += strip[i]
		}

		inverse := 1 / sum
		for i := column; i < len(strip); i += StripWidth {
			strip[i] *= inverse
		}
	}
}

// AddAndNormalize is layer normalisation after a residual connection (Ba, Kiros and
// Hinton 2016). With y = x + delta, it sets
//
//	x = (y − mean(y)) / √(variance(y) + epsilon) · gain + bias.
//
// The length is a multiple of 32.
func AddAndNormalize(x, delta, gain, bias []float32, epsilon float32) {
	n := len(x)
	if n == 0 || n%32 != 0 {
		panic("simd: AddAndNormalize with a bad length")
	}
	addAndNormalize(x, delta[:n], gain[:n], bias[:n], epsilon)
}

func addAndNormalizePortable(x, delta, gain, bias []float32, epsilon float32) {
	var sum, squares float32
	for i := range x {
		x[i] += delta[i]
		sum += x[i]
	}
	mean := sum / float32(len(x))
	for _, y := range x {
		squares += (y - mean) * (y - mean)
	}

	inverse := 1 / float32(math.Sqrt(float64(squares/float32(len(x))+epsilon)))
	for i, y := range x {
		x[i] = (y-mean)*inverse*gain[i] + bias[i]
	}
}
