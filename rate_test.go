package make24

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// This file is the program that fits the weights in rate.go. It is a test so that it
// can use the very features that Rate does, without their being exported:
//
//	go test -run FitWeights -v -times FILE
var timesFile = flag.String("times", "", `fit the difficulty model to this CSV file, with the columns "Puzzles" and "AMT (s)"`)

func TestFitWeights(t *testing.T) {
	if *timesFile == "" {
		t.Skip("needs -times FILE")
	}
	samples := readSamples(t, *timesFile)
	rand.New(rand.NewPCG(24, 24)).Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })

	const folds = 10
	var predicted, actual []float64
	for fold := range folds {
		from, to := fold*len(samples)/folds, (fold+1)*len(samples)/folds
		m := fit(slices.Concat(samples[:from], samples[to:]))
		for _, s := range samples[from:to] {
			score, _ := m.predict(s)
			predicted, actual = append(predicted, score), append(actual, s.rank)
		}
	}
	rho := correlation(ranks(predicted), actual)
	fmt.Printf("rank correlation over %d hands, %d-fold cross-validated: %.3f\n", len(samples), folds, rho)
	fmt.Printf("weights, fitted to all: %.2f\n", fit(samples))
	if rho < 0.85 {
		t.Errorf("rank correlation %.3f is under 0.85", rho)
	}
}

// A sample is a hand, with the features of each path and the rank of its solve time from 0 to 1.
type sample struct {
	paths []features
	rank  float64
}

func readSamples(t *testing.T, name string) (samples []sample) {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("%s has no table: %v", name, err)
	}
	handColumn, timeColumn := slices.Index(rows[0], "Puzzles"), slices.Index(rows[0], "AMT (s)")
	if handColumn < 0 || timeColumn < 0 {
		t.Fatalf(`%s needs the columns "Puzzles" and "AMT (s)"`, name)
	}
	var times []float64
	for i, row := range rows[1:] {
		var p Puzzle
		hand := strings.Join(strings.Fields(row[handColumn]), ",")
		json.Unmarshal([]byte(`{"target": 24, "numbers": [`+hand+`]}`), &p) // a bad hand has no paths, which is reported below
		var paths []features
		f := newForest(Settings{}.budget(t.Context()), problem{Puzzle: p}.withoutNegatives())
		if p.validate() == nil && f.grow(p.Target, everyPath) == nil {
			paths = pathFeatures(f.rater(), f.answers[0], true)
		}
		seconds, err := strconv.ParseFloat(row[timeColumn], 64)
		if err != nil || len(paths) == 0 {
			t.Fatalf("%s, line %d: want a solvable hand and a time, got %q", name, i+2, row)
		}
		samples, times = append(samples, sample{paths: paths}), append(times, seconds)
	}
	for i, share := range ranks(times) {
		samples[i].rank = share
	}
	return samples
}

// pathFeatures returns, for each path to a goal, the sum of the features of its steps.
func pathFeatures(r rater, id goalID, isLast bool) (paths []features) {
	var shared features
	g := &r.goals[id]
	if isLast {
		shared = r.handFeatures(g.value)
	}
	for _, s := range r.stepsTo(g) {
		if s.op == Number {
			return []features{{}}
		}
		for _, left := range pathFeatures(r, s.left, false) {
			for _, right := range pathFeatures(r, s.right, false) {
				sum := r.stepFeatures(g, s, isLast)
				for i := range sum {
					sum[i] += left[i] + right[i] + shared[i]
				}
				paths = append(paths, sum)
			}
		}
	}
	return paths
}

// predict returns the score of a sample from 0 to 1, and the mean features of its paths, weighted by their ease.
func (m *features) predict(s sample) (score float64, mean features) {
	total := 0.0
	for i := range s.paths {
		ease := math.Exp(-s.paths[i].cost(m))
		total += ease
		for k := range mean {
			mean[k] += ease * s.paths[i][k]
		}
	}
	for k := range mean {
		mean[k] /= total
	}
	return rank(-math.Log(total)), mean
}

// fit minimises the squared error in rank, with a slight pull to zero, by the Adam method.
func fit(samples []sample) (m features) {
	const rounds, rate, ridge = 600, 0.05, 0.01
	var momentum, spread features
	for round := range rounds {
		var gradient features
		for _, s := range samples {
			score, mean := m.predict(s)
			for k := range gradient {
				gradient[k] += (score - s.rank) * score * (1 - score) * mean[k]
			}
		}
		for k, g := range gradient {
			g += ridge * m[k]
			momentum[k] += 0.1 * (g - momentum[k])
			spread[k] += 0.01 * (g*g - spread[k])
			m[k] -= rate * (1 - float64(round)/rounds) * momentum[k] / (math.Sqrt(spread[k]) + 1e-9)
		}
	}
	return m
}

// ranks returns the share of xs below each, with ties counted as half.
func ranks(xs []float64) []float64 {
	shares := make([]float64, len(xs))
	for i, x := range xs {
		for _, y := range xs {
			shares[i] += float64(1+cmp.Compare(x, y)) / float64(2*len(xs))
		}
	}
	return shares
}

// correlation returns Pearson's coefficient for two lists of ranks, whose mean is a half.
func correlation(xs, ys []float64) float64 {
	var xy, xx, yy float64
	for i := range xs {
		x, y := xs[i]-0.5, ys[i]-0.5
		xy, xx, yy = xy+x*y, xx+x*x, yy+y*y
	}
	return xy / math.Sqrt(xx*yy)
}
