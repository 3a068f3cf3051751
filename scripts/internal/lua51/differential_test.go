package lua51

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// grammar expands each capital after a dollar sign: Statement, Expression,
// Number, Variable, Pattern and Text. The first three choices never recurse.
var grammar = map[string][]string{
	"$V": {"a", "b", "c", "g", "t.x", "t[1]", "t[2]"},
	"$N": {"1", "2.5", "7", "n($E)", "($N+$N)", "($N*$N)", "($N-$N)", "($N%3)", "($N/7)", "#s($E)", "math.floor($N)"},
	"$E": {"a", "b", "c", "nil", "false", "true", "$V", "$N", "$T", "($E and $E)", "($E or $E)", "(not $E)", "($E==$E)",
		"($N<$N)", "$E and $E or $E", "f($E,$E)", "(f($E,$E))", "...", "(...)", "(s($E)..$N)", "#{1,x=f($E,$E)}", "select('#',$E,$E)"},
	"$T": {"'ab (c) 12'", "'a,b,,c'", "''", "('%5.2f|%g|%-4d|%#x'):format($N,$N,$N,9)", "($T):sub(-4,5)", "($T):upper()"},
	"$P": {"a", "%a+", ".-", "$P$P", "($P)", "[^,]*", "%b()", "()", "%f[%w]", "%d?", "[a-c%s]", "%S"},
	"$S": {"a,b=b,a", "print(a,b,c)", "c,t[1]=t[1],c", "$V=$E", "$V=$E", "a,t.x=$E,$E", "g,b,c=$E,$E", "local a,b=$E,$E", "local c=$E",
		"print($E,$E)", "if $E then $S $S end", "if $E then $S elseif $E then $S else $S end", "if false then $S end",
		"for i=1,2 do $S $S end", "for _,a in ipairs{1,2} do $S if $E then break end $S end", "for k in next,{1} do $S end",
		"do local i=0 while i<2 do $S i=i+1 end end", "do local i=0 repeat $S i=i+1 until i>1 or $E end",
		"while true do $S break end", "pcall(function(...) $S error'x' end,$E)", "coroutine.wrap(function(...) $S end)($E)",
		"print(($T):find('$P'))", "print(($T):gsub('$P','<%1>'))", "for m in ($T):gmatch('$P') do print(m) end"},
}

var symbol = regexp.MustCompile(`\$[A-Z]`)

func expand(random *rand.Rand, template string, depth int) string {
	return symbol.ReplaceAllStringFunc(template, func(name string) string {
		choices := grammar[name]
		if depth == 0 {
			choices = choices[:3]
		}
		expansion := expand(random, choices[random.IntN(len(choices))], depth-1)
		if name == "$S" {
			expansion += ";"
		}
		return expansion
	})
}

func TestAgreesWithReferenceLua(t *testing.T) {
	reference, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed")
	}
	const template = `local s=tostring local function f(...) return ... end
local function n(x) return type(x)=='number' and x or 3 end
local function main(...) local a,b,c,t=1,2,nil,{5,6} g=nil
$S $S $S $S $S $S print(a,b,c,g,t.x,t[1],t[2]) end main(8,9)`
	var programs []string
	var all strings.Builder
	for seed := range uint64(1000) {
		program := expand(rand.New(rand.NewPCG(seed, 1)), template, 4)
		programs = append(programs, program)
		fmt.Fprintf(&all, "assert(loadstring[==[%s]==])() print'@@'\n", program)
	}
	command := exec.Command(reference, "-")
	command.Stdin = strings.NewReader(all.String())
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output[max(len(output)-500, 0):])
	}
	wants := strings.Split(string(output), "\n@@\n")
	for i, program := range programs {
		if got, err := run(program, Options{}); err != nil || got != wants[i] {
			t.Errorf("%s\ngot %q, %v\nwant %q", program, got, err, wants[i])
		}
	}
}
