package lua51

import (
	"fmt"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

// mathSamples prints each function's results for special values, and for seeded numbers of every size.
const mathSamples = `
local seed = 1
local function uniform() seed = seed * 16807 % 2147483647 return seed / 2147483647 end
local xs = {0, -1/math.huge, 1, -1, 0.5, math.huge, -math.huge, 0/0, 5e-324, 1.7e308, 710.4, math.pi, math.pi/2,
  1 - 2^-53, 1 + 2^-52}
local special = #xs
for i = 1, 600 do
  for _, twos in ipairs{0, 3, math.floor(uniform() * 100) - 50, math.floor(uniform() * 2000) - 1000} do
    xs[#xs + 1] = math.ldexp(uniform() * 2 - 1, twos)
  end
end
local function show(name, x, y, result) print(("%s(%.17g,%.17g) %.17g"):format(name, x, y, result)) end
for name in ("sin cos tan asin acos atan exp log log10 sinh cosh tanh"):gmatch("%S+") do
  for _, x in ipairs(xs) do show(name, x, 0, math[name](x)) end
end
for i, x in ipairs(xs) do
  for j = math.max(i - special, 1), i do show("atan2", x, xs[j], math.atan2(x, xs[j])) end
end`

func TestMathIsCloseToC(t *testing.T) {
	reference, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed")
	}
	output, err := exec.Command(reference, "-e", mathSamples).Output()
	if err != nil {
		t.Fatal(err)
	}
	printed, err := run(mathSamples, Options{})
	got, want := strings.Fields(printed), strings.Fields(strings.ReplaceAll(string(output), "-nan", "nan"))
	if err != nil || len(got) != len(want) {
		t.Fatalf("got %d words, want %d; %v", len(got), len(want), err)
	}
	for i := 0; i < len(want); i += 2 {
		call, limit := want[i], int64(1)
		if strings.Contains(call, "h(") || strings.HasPrefix(call, "log10") {
			limit = 2 // C's own are that far out.
		}
		if apart := ordinal(t, got[i+1]) - ordinal(t, want[i+1]); apart > limit || apart < -limit {
			t.Errorf("%s is %s, want %s", call, got[i+1], want[i+1])
		}
	}
}

// ordinal returns a numeral's bits, which differ by one between neighbouring floats.
func ordinal(t *testing.T, numeral string) int64 {
	t.Helper()
	x, err := strconv.ParseFloat(numeral, 64)
	if err != nil {
		t.Fatal(err)
	}
	return int64(math.Float64bits(x))
}

func TestHugeAnglesAreReducedExactly(t *testing.T) {
	// No float64 is nearer to a multiple of π/2.
	if got, want := cos(6381956970095103*0x1p797), -4.6871659242546276e-19; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLogarithmsOfPowersAreWhole(t *testing.T) {
	for n := -300; n <= 300; n++ {
		x, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 64)
		if ten, two := log10(x), logBase(math.Ldexp(1, n), 2); ten != float64(n) || two != float64(n) {
			t.Errorf("the logarithms of 10^%d and 2^%d are %v and %v", n, n, ten, two)
		}
	}
}

func TestOlderEditionsKeepGosMath(t *testing.T) {
	const source = `for i = 1, 99 do print(("%.17g %.17g"):format(math.sin(i), math.log(i, 10))) end`
	var want []string
	for x := 1.0; x < 100; x++ {
		want = append(want, fmt.Sprintf("%.17g %.17g", math.Sin(x), math.Log(x)/math.Log(10)))
	}
	for _, edition := range []Edition{Released, SystemMath} {
		got, err := run(source, Options{Edition: edition})
		if err != nil || strings.Join(strings.Fields(got), " ") != strings.Join(want, " ") {
			t.Errorf("edition %d: %v\n%s", edition, err, got)
		}
	}
}
