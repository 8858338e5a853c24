package simd

// A panel holds a fixed number of vectors dimension by dimension: entry d of
// vector v is at d*width+v. One pass over it compares a query with all of them,
// and sums each result in order of dimension wherever the vector stands.
const (
	PanelWidth   = 32 // vectors in a float64 panel
	PanelWidth32 = 64 // vectors in a float32 panel
)

// PanelDots sets dst[v] to the inner product of query and vector v of panel.
func PanelDots(dst *[PanelWidth]float64, panel, query []float64) {
	panel = panel[:len(query)*PanelWidth]
	if Enabled && len(query) > 0 {
		panelDotsAVX2(dst, panel, query)
		return
	}
	for v := 0; v < PanelWidth; v += 4 {
		var s0, s1, s2, s3 float64
		for d, q := range query {
			x := (*[4]float64)(panel[d*PanelWidth+v:])
			s0, s1, s2, s3 = s0+q*x[0], s1+q*x[1], s2+q*x[2], s3+q*x[3]
		}
		dst[v], dst[v+1], dst[v+2], dst[v+3] = s0, s1, s2, s3
	}
}

// PanelDistances sets dst[v] to the squared distance from query to vector v of panel.
func PanelDistances(dst *[PanelWidth]float64, panel, query []float64) {
	panel = panel[:len(query)*PanelWidth]
	if Enabled && len(query) > 0 {
		panelDistancesAVX2(dst, panel, query)
		return
	}
	for v := 0; v < PanelWidth; v += 4 {
		var s0, s1, s2, s3 float64
		for d, q := range query {
			x := (*[4]float64)(panel[d*PanelWidth+v:])
			d0, d1, d2, d3 := q-x[0], q-x[1], q-x[2], q-x[3]
			s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
		}
		dst[v], dst[v+1], dst[v+2], dst[v+3] = s0, s1, s2, s3
	}
}

// PanelCosines sets dst[v] to the inner product of query and vector v of panel,
// or to 0 if that is below threshold, or to 1 if it is above 1.
func PanelCosines(dst *[PanelWidth32]float32, panel, query []float32, threshold float32) {
	panel = panel[:len(query)*PanelWidth32]
	if Enabled && len(query) > 0 {
		panelCosinesAVX2(dst, panel, query, threshold)
		return
	}
	for v := 0; v < PanelWidth32; v += 4 {
		var s0, s1, s2, s3 float32
		for d, q := range query {
			x := (*[4]float32)(panel[d*PanelWidth32+v:])
			s0, s1, s2, s3 = s0+q*x[0], s1+q*x[1], s2+q*x[2], s3+q*x[3]
		}
		dst[v], dst[v+1], dst[v+2], dst[v+3] = s0, s1, s2, s3
	}
	for v, cosine := range dst {
		if cosine < threshold {
			dst[v] = 0
		} else if cosine > 1 {
			dst[v] = 1
		}
	}
}

// AddCosines adds each single-precision value to the sum in the same place.
// The length of sums must be a multiple of PanelWidth32.
func AddCosines(sums []float64, values []float32) {
	values = values[:len(sums)]
	if Enabled && len(sums) >= PanelWidth32 {
		addCosinesAVX2(sums, values)
		return
	}
	for i, value := range values {
		sums[i] += float64(value)
	}
}
