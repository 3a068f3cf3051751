package lua51

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// grammar expands each capital after a dollar sign: Statement, Expression,
// Number, Variable, Pattern, Text, Coerced string, Operand, Arithmetic,
// Metamethod, Items, Field, Last item, Run of items, Wide scope and K for many constants.
// The first three choices never recurse.
var grammar = map[string][]string{
	"$V": {"a", "b", "c", "g", "t.x", "t[1]", "t[2]"},
	"$N": {"1", "2.5", "7", "n($E)", "($N+$N)", "($N*$N)", "($N-$N)", "($N%3)", "($N/7)", "#s($E)", "math.floor($N)"},
	"$E": {"a", "b", "c", "nil", "false", "true", "$V", "$N", "$T", "($E and $E)", "($E or $E)", "(not $E)", "($E==$E)",
		"($N<$N)", "$E and $E or $E", "f($E,$E)", "(f($E,$E))", "...", "(...)", "(s($E)..$N)", "#{1,x=f($E,$E)}", "select('#',$E,$E)"},
	"$T": {"'ab (c) 12'", "'a,b,,c'", "''", "('%5.2f|%g|%-4d|%#x'):format($N,$N,$N,9)", "($T):sub(-4,5)", "($T):upper()"},
	"$P": {"a", "%a+", ".-", "$P$P", "($P)", "[^,]*", "%b()", "()", "%f[%w]", "%d?", "[a-c%s]", "%S"},
	"$S": {"a,b=b,a", "print(a,b,c)", "c,t[1]=t[1],c", "$V=$E", "$V=$E", "a,t.x=$E,$E", "g,b,c=$E,$E", "local a,b=$E,$E", "local c=$E",
		"print($E,$E)", "if $E then $S $S end", "if $E then $S elseif $E then $S else $S end", "if false then $S end",
		"for i=1,2 do $S $S end", "for _,a in ipairs{1,2} do $S if $E then break end $S end", "for key in next,{1} do $S end",
		"do local i=0 while i<2 do $S i=i+1 end end", "do local i=0 repeat $S i=i+1 until i>1 or $E end",
		"while true do $S break end", "pcall(function(...) $S error'x' end,$E)", "coroutine.wrap(function(...) $S end)($E)",
		"print(($T):find('$P'))", "print(($T):gsub('$P','<%1>'))", "for m in ($T):gmatch('$P') do print(m) end",
		"dump{$I}", "dump{$I $L}", "dump{$I $L}", "do local u={$I $L} c=u[51] dump(u) end", "try(function(...) return $A end,$E)",
		"try(function(...) return $A,$A end,$E)", "try(function(...) local x,y=$O,$O x=x*y y=x/y return x,y end)",
		"try(function(...) for i=$C,3,'2' do print(i) if i<-9 then break end end end)", "print(tonumber($C))",
		"try(function(...) $S error($E,0) end,$E)", "try(function(...) return $M end,$E)", "try(function(...) return $M,$M end)",
		"for i=1,3 do local x=i do local y=$E k[i]=function() y=s(y)..x return y end if $E then break end end $S end local p,q,r,u,v,w=1,2,3,4,5,6 calls()",
		"while true do if a~=k then local y=$E k[1]=function() return y end break end end local p,q=$E,$E calls()",
		"do local i=0 repeat local y=i k[i+1]=function() y=y+1 return y end i=i+1 $S until y>1 end calls()",
		"do local i=0 while ($E or $E) and i<2 do local c=$E i=i+1 $S end end",
		"do local function h(x,...) $S return select('#',...),x,... end print(h($E,$L)) end",
		"do local function h(x,y) x,y=y,x y=f(x,$V) x=f(y) or $V return x,y end print(h($L)) end",
		"t[say(1)],t[say(2)],a=say($E),$L", "o.x,o[1]=$E,$E print(o.y,o($L))", "print(($E and $E or $E and not $E or $E)==$E)",
		"do local goto={goto=$E} function goto:go(goto) return self.goto,goto end print(goto:go($E)) end",
		"do $W print((function(...) v1,v40=v40,$E return v1+v2*v39,v40 end)()) end", "(function(...) local _={$K} $S $S end)($E)"},
	"$C": {"'010'", "' 0x1F '", "'1e1'", "'-0'", "'.5'", "'5.'", "'0x1p2'", "'0x.8'", "'1e'", "''", "'0b1'", "'1_0'", "'0o7'", "'\\t-2\\n'", "'+3'", "'1 2'", "'-0x10'"},
	"$O": {"z", "m", "$C", "$C", "3", "-2.5", "0.1", "1e308", "2^53", "math.huge", "-z", "(z*m)", "(z/m)", "($A)"},
	"$A": {"$O*$O", "$O/$O", "- $O", "$O%$O", "($O)^3", "$O+1.5", "7- $O", "$O*$O/$O", "$O<$O", "s($O)..''"},
	"$M": {"o+$E", "$E-o", "o*$C", "$N/o", "o%$E", "$E%o", "o^3", "-o", "o..$T", "1 ..o..2", "o==O", "o~=O", "o<O", "o<=O", "o>O", "o<1", "o[$E]", "#o"},
	"$I": {"", "1,", "$E,", "$I $I", "$I $I $I", "$R", "$R", "$R $F", "$R $F $I", "$F", "say($E),", "f($E,$E),", "...,", "{$R $L},"},
	"$F": {"x=1,", "y=say(2),", "[50]=0,", "[51]=$E,", "[say(1)]=f($E,$E),", "z={$R},", "w=function() return a end,"},
	"$L": {"...", "f()", "f(7,8,9)", "(f(7,8))", "$E", "unpack{$R}"},
	"$R": {items(49), items(50), items(50), items(48), items(51), items(100), items(99), items(150)},
	"$W": {"local " + numbered("v%d,", 40) + "_=" + items(40) + "0"},
	"$K": {numbered("%d.25,", 250), numbered("%d.25,", 300), numbered("k%d=1,", 520)},
}

var programCount = flag.Uint64("programs", 300, "how many generated programs to compare with lua5.1")

func numbered(format string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, format, i+1)
	}
	return all.String()
}

func items(count int) string { return numbered("%d,", count) }

// prelude shows values without addresses, the sign of NaN or the wording of errors.
const prelude = `local function s(x) return x~=x and 'nan' or (type(x)=='table' or type(x)=='function') and type(x) or tostring(x) end
local write=print
local function print(...) local all={} for i=1,select('#',...) do all[i]=s((select(i,...))) end write(table.concat(all,' ')) end
local function f(...) return ... end
local function n(x) return type(x)=='number' and x or 3 end
local function say(x) print('say',x) return x end
local function try(...) (function(ok,...) if ok then print(...) else print'failed' end end)(pcall(...)) end
local function dump(t) local all={} for k,v in pairs(t) do all[#all+1]=s(k)..'='..s(v)..(type(v)=='table' and s(v[1])..s(v[51]) or '') end
  table.sort(all) print(unpack(all)) end
local k,meta,z,m={},{},tonumber'0',-1
local function calls() for i=1,3 do if k[i] then print(k[i]()) end end end
for event in ('add sub mul div mod pow concat eq lt le index newindex call'):gmatch'%a+' do
  meta['__'..event]=function(x,y) print(event,x,y) return y end
end
meta.__unm=function() return 'unm' end
local o,O=setmetatable({},meta),setmetatable({},meta)
`

var symbol = regexp.MustCompile(`\$[A-Z]`)

func generate(random *rand.Rand, template string, depth int) string {
	return symbol.ReplaceAllStringFunc(template, func(name string) string {
		choices := grammar[name]
		if depth <= 0 {
			choices = choices[:min(3, len(choices))]
		}
		expansion := generate(random, choices[random.IntN(len(choices))], depth-1)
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
	const template = `local function main(...) local a,b,c,t=1,2,nil,{5,6} g=nil
$S $S $S $S $S $S print(a,b,c,g,t.x,t[1],t[2]) end main(8,9)`
	var programs []string
	var all strings.Builder
	for seed := range *programCount {
		program := generate(rand.New(rand.NewPCG(seed, 1)), template, 4)
		programs = append(programs, program)
		fmt.Fprintf(&all, "assert(loadstring[==[%s]==])() print'@@'\n", prelude+program)
	}
	command := exec.Command(reference, "-")
	command.Stdin = strings.NewReader(all.String())
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output[max(len(output)-500, 0):])
	}
	wants := strings.Split(string(output), "\n@@\n")
	for i, program := range programs {
		if got, err := run(prelude+program, Options{Budget: 5e6}); err != nil || got != wants[i] {
			t.Errorf("seed %d: %v; %s\n%s", i, err, firstDifference(got, wants[i]), program)
		}
	}
}

func firstDifference(got, want string) string {
	gotLines, wantLines := strings.Split(got+"\n(end)", "\n"), strings.Split(want+"\n(end)", "\n")
	i := 0
	for i < min(len(gotLines), len(wantLines))-1 && gotLines[i] == wantLines[i] {
		i++
	}
	return fmt.Sprintf("line %d is %q, want %q", i+1, gotLines[i], wantLines[i])
}

func TestReleasedEditionKeepsItsRoots(t *testing.T) {
	got, err := run(`print(math.floor(27^(1/3)), math.floor(math.pow(8, 1/3)))`, Options{Edition: Released})
	if err != nil || strings.Join(strings.Fields(got), " ") != "2 1" {
		t.Errorf("got %q, %v", got, err)
	}
}
