package neighbor

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/paraphrase/paraphrase/internal/simd"
)

// A sketch holds the signs of a vector after a fixed random rotation. The nearer two
// vectors are, the fewer of their signs differ (Charikar 2002).
type sketch = simd.Bits512

const (
	// sketchBits makes a sketch one line of the processor's cache.
	sketchBits = 512
	// rotationRounds is how often a vector has its signs flipped at random and is then given
	// the Walsh–Hadamard transform. Three rounds act as a random rotation does (Andoni,
	// Indyk, Laarhoven, Razenshteyn and Schmidt 2015), in O(d log d) time.
	rotationRounds = 3
	// heavyFrom is the size, in standard deviations, from which a component of a query
	// counts simd.HeavyBit times. That is close to the best rounding of a normal variable to
	// two bits (Max 1960), and tells near from far much better than its sign alone does.
	heavyFrom   = 1
	maxDistance = simd.HeavyBit * sketchBits
	// highestCosine stands for any above it in estimates of how many signs differ. Few do there,
	// and the estimates are too coarse.
	highestCosine = 0.99
)

// newSketch returns the sketch of a vector of signed bytes, and the bits of it that count
// most when it is the query.
func newSketch(vector string) (signs, heavy sketch) { return sketchOf(rotate(vector)[:sketchBits]) }

func sketchOf(rotated []float32) (signs, heavy sketch) {
	var squares float32
	for _, x := range rotated {
		squares += x * x
	}

	least := heavyFrom * heavyFrom * squares / sketchBits
	for bit, x := range rotated {
		signs[bit/64] |= signBit(x) << (bit % 64)
		heavy[bit/64] |= signBit(least-x*x) << (bit % 64)
	}
	return signs, heavy
}

func signBit(x float32) uint64 { return uint64(math.Float32bits(x) >> 31) }

// rotate pads a vector to a power of two, at least sketchBits, and rotates and scales it.
func rotate(vector string) []float32 {
	rotated := make([]float32, 1<<bits.Len(uint(max(len(vector), sketchBits)-1)))
	for i := range len(vector) {
		rotated[i] = float32(int8(vector[i]))
	}

	random := rand.NewPCG(1, 1)
	for range rotationRounds {
		for start := 0; start < len(rotated); start += 64 {
			flips, run := random.Uint64(), rotated[start:][:64]
			for i, x := range run {
				run[i], flips = math.Float32frombits(math.Float32bits(x)^uint32(flips)<<31), flips>>1
			}
		}
		hadamard(rotated)
	}
	return rotated
}

// hadamard is the fast Walsh–Hadamard transform, unscaled, in steps of radix 4 while it
// can. The length is a power of two.
func hadamard(x []float32) {
	n := 1
	for ; 4*n <= len(x); n *= 4 {
		for start := 0; start < len(x); start += 4 * n {
			for i := start; i < start+n; i++ {
				a, b, c, d := x[i]+x[i+n], x[i]-x[i+n], x[i+2*n]+x[i+3*n], x[i+2*n]-x[i+3*n]
				x[i], x[i+n], x[i+2*n], x[i+3*n] = a+c, b+d, a-c, b-d
			}
		}
	}
	for i, high := range x[n:] {
		x[i], x[i+n] = x[i]+high, x[i]-high
	}
}

// reach returns the distance between sketches that lies the given number of standard
// deviations above the mean for vectors with the cosine ρ.
//
// After the rotation, a component y of the query is close to standard normal, and the
// other vector's is ρy + √(1 − ρ²)·e, with e standard normal too. Their signs differ with
// probability p = Φ(−t), where t = ρ|y| / √(1 − ρ²). With w for a bit's weight, the distance
// has mean Σ wp. Its variance is Σ w²p(1 − p), less (Σ w|y|φ(t))² / sketchBits because e is at
// right angles to the query. The sums are taken over quantiles of |y|.
func reach(cosine float32, deviations float64) int {
	const quantiles = 32
	rho := max(-highestCosine, min(highestCosine, float64(cosine)))

	var mean, variance, along float64
	for i := range quantiles {
		y, weight := math.Sqrt2*math.Erfinv((float64(i)+0.5)/quantiles), 1.0
		if y > heavyFrom {
			weight = simd.HeavyBit
		}
		t := rho * y / math.Sqrt(1-rho*rho)
		p := math.Erfc(t/math.Sqrt2) / 2
		mean += weight * p / quantiles
		variance += weight * weight * p * (1 - p) / quantiles
		along += weight * y * math.Exp(-t*t/2) / math.Sqrt(2*math.Pi) / quantiles
	}
	return int(math.Ceil(sketchBits*mean + deviations*math.Sqrt(sketchBits*(variance-along*along))))
}
