package lua51

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"minebus/scripts/internal/lua51/patch"
)

// A chain such as a+b+c or a:b():c() is flat in the source, but each link is one
// level deeper in the tree.
const (
	// maxChain bounds the stack that the library's compiler needs for one.
	maxChain = 100_000
	// maxConcatRegisters is how many operands of ".." may each have a register.
	maxConcatRegisters = 50
	// barrierLine is the line number that marks a fold barrier.
	barrierLine = -1
)

// tooLong is what the rewriter panics with past maxChain; it holds the line.
type tooLong int

// leftOperand rewrites the part of a chain before its last link, which does not count as nested.
func (r *rewriter) leftOperand(expression ast.Expr) ast.Expr {
	if r.quirks.nestsChains {
		return r.expression(expression)
	}
	if r.links == maxChain {
		panic(tooLong(max(expression.Line(), 1)))
	}
	r.depth, r.links = r.depth-1, r.links+1
	expression = r.expression(expression)
	if _, isArithmetic := expression.(*ast.ArithmeticOpExpr); isArithmetic && r.links%maxNesting == 0 {
		expression = foldBarrier(expression)
	}
	r.depth, r.links = r.depth+1, r.links-1
	return expression
}

// foldBarrier hides arithmetic from the library's constant folding, which walks
// the whole of a chain again at each link. It is a "#" until removeFoldBarriers.
func foldBarrier(expression ast.Expr) ast.Expr {
	barrier := &ast.UnaryLenOpExpr{Expr: expression}
	barrier.SetLine(barrierLine)
	return barrier
}

// removeFoldBarriers turns each barrier's instruction into a move.
func removeFoldBarriers(proto *lua.FunctionProto) {
	for pc, line := range proto.DbgSourcePositions {
		if line == barrierLine {
			_, to, from, _ := patch.Decode(proto.Code[pc])
			proto.Code[pc] = patch.Encode(lua.OP_MOVE, to, from, 0)
			proto.DbgSourcePositions[pc] = proto.DbgSourcePositions[pc-1]
		}
	}
}

// ifChain rewrites an if and its elseifs, which are no deeper than it.
func (r *rewriter) ifChain(first *ast.IfStmt) ast.Stmt {
	var branches []*ast.IfStmt
	for s := first; s != nil; s = elseif(s) {
		s.Condition = r.expression(s.Condition)
		r.block(s.Then)
		branches = append(branches, s)
	}
	r.block(branches[len(branches)-1].Else)
	if len(branches) <= maxNesting || r.quirks.nestsChains {
		return first
	}
	return inGroups(branches)
}

func elseif(s *ast.IfStmt) (next *ast.IfStmt) {
	if len(s.Else) == 1 {
		next, _ = s.Else[0].(*ast.IfStmt)
	}
	return next
}

// inGroups cuts a long if into several, since the library opens a scope for each
// elseif and searches them all for each name. A group runs if no branch has been taken.
func inGroups(branches []*ast.IfStmt) ast.Stmt {
	first := branches[0]
	local, undecided := temporaries(first, "undecided", 1, []ast.Expr{at(first, &ast.TrueExpr{})})
	set := func(place ast.Stmt, value ast.Expr) ast.Stmt {
		return at(place, &ast.AssignStmt{Lhs: undecided, Rhs: []ast.Expr{at(place, value)}})
	}
	block := []ast.Stmt{local}
	for group := range slices.Chunk(branches, maxNesting) {
		if last := group[len(group)-1]; elseif(last) != nil {
			last.Else = []ast.Stmt{set(last, &ast.TrueExpr{})}
		}
		body := []ast.Stmt{set(group[0], &ast.FalseExpr{}), group[0]}
		block = append(block, at(group[0], &ast.IfStmt{Condition: undecided[0], Then: body}))
	}
	return at(first, &ast.DoBlockStmt{Stmts: block})
}

// concatThroughTable passes the operands of a long ".." in a table, which needs few registers.
func concatThroughTable(place ast.Expr, operands []ast.Expr) ast.Expr {
	table := at(place, &ast.TableExpr{})
	for _, operand := range operands {
		table.Fields = append(table.Fields, &ast.Field{Value: single(operand)})
	}
	return operator(place, concatTableOperator, constructor(table), at(place, &ast.NumberExpr{Value: strconv.Itoa(len(operands))}))
}

// concatenateTable takes a table of operands and their number.
func concatenateTable(l *lua.LState) int {
	table, count := tableArg(l), intArg(l, 2)
	l.SetTop(0)
	for i := range count {
		l.Push(patch.Element(table, i+1))
	}
	return concatenateStack(l, func(l *lua.LState, action string, n int) {
		fail(l, "attempt to %s a %s value", action, l.Get(n).Type())
	})
}
