package lua51

import (
	"math"
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// tooDeep is what the rewriter panics with; it holds the line.
type tooDeep int

// A rewriter steers a tree around the shapes that the library compiles wrongly.
// The locals that it adds have names in brackets, which no script can spell.
type rewriter struct {
	quirks quirks
	depth  int
	links  int // of the chains that the current node is in
	// These count what has been passed so far.
	breaks, functions int
}

func (r *rewriter) enter(node ast.PositionHolder) {
	if r.depth++; r.depth > maxNesting {
		panic(tooDeep(max(node.Line(), 1)))
	}
}

// at gives a new node the position of an old one.
func at[Node ast.PositionHolder](old ast.PositionHolder, node Node) Node {
	node.SetLine(old.Line())
	node.SetLastLine(max(old.Line(), old.LastLine()))
	return node
}

func (r *rewriter) block(block []ast.Stmt) []ast.Stmt {
	for i, statement := range block {
		r.enter(statement)
		before := *r
		block[i] = r.statement(statement)
		_, isGoto := statement.(*ast.GotoStmt)
		breaksPastClosure := isLoop(statement) && r.breaks > before.breaks && r.functions > before.functions
		if !r.quirks.leavesUpvalues && (isGoto || breaksPastClosure) {
			block[i] = closing(block[i])
		}
		r.depth--
	}
	return block
}

// body starts a loop with a real instruction, because the library's jump
// threading goes wrong when a jump lands on another.
func (r *rewriter) body(loop ast.Stmt, block []ast.Stmt) []ast.Stmt {
	if len(block) > 0 {
		switch block[0].(type) {
		case *ast.AssignStmt, *ast.LocalAssignStmt, *ast.FuncCallStmt:
			return r.block(block)
		}
	}
	return slices.Insert(r.block(block), 0, padding(loop))
}

func padding(place ast.PositionHolder) ast.Stmt {
	local := at(place, &ast.LocalAssignStmt{Names: []string{"(pad)"}, Exprs: []ast.Expr{at(place, &ast.TrueExpr{})}})
	return at(place, &ast.DoBlockStmt{Stmts: []ast.Stmt{local}})
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		r.list(s.Lhs)
		r.list(s.Rhs)
		return assignment(s)
	case *ast.LocalAssignStmt:
		r.list(s.Exprs)
		// The library takes "local f = function" for "local function f", which
		// alone has a last line. A spare value keeps the new f out of its scope.
		if len(s.Names) == 1 && len(s.Exprs) == 1 && s.LastLine() == 0 {
			if _, ok := s.Exprs[0].(*ast.FunctionExpr); ok {
				s.Exprs = append(s.Exprs, at(s, &ast.NilExpr{}))
			}
		}
	case *ast.FuncCallStmt:
		s.Expr = r.expression(s.Expr)
	case *ast.DoBlockStmt:
		r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = r.expression(s.Condition), r.body(s, s.Stmts)
	case *ast.RepeatStmt:
		s.Condition, s.Stmts = r.expression(s.Condition), r.body(s, s.Stmts)
	case *ast.IfStmt:
		return r.ifChain(s)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Stmts = r.bound(s.Init), r.bound(s.Limit), r.body(s, s.Stmts)
		if s.Step != nil {
			s.Step = r.bound(s.Step)
		}
	case *ast.GenericForStmt:
		r.list(s.Exprs)
		s.Stmts = r.body(s, s.Stmts)
		if call, ok := s.Exprs[0].(*ast.FuncCallExpr); ok && !call.AdjustRet && len(s.Exprs) == 1 && isFlatCall(call) {
			break
		}
		var triple *ast.LocalAssignStmt
		triple, s.Exprs = temporaries(s, "for", 3, s.Exprs)
		return at(s, &ast.DoBlockStmt{Stmts: []ast.Stmt{triple, s}})
	case *ast.BreakStmt:
		r.breaks++
	case *ast.FuncDefStmt:
		r.functions++
		r.block(s.Func.Stmts)
	case *ast.ReturnStmt:
		r.list(s.Exprs)
	}
	return statement
}

// isFlatCall reports whether a call has only names, fields and literals in it. In
// the head of a generic for, the library can lose a value that it has computed.
func isFlatCall(call *ast.FuncCallExpr) bool {
	return isFlat(call.Func) && isFlat(call.Receiver) && !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !isFlat(arg) })
}

func isFlat(expression ast.Expr) bool {
	switch e := expression.(type) {
	case nil, *ast.IdentExpr, *ast.StringExpr, *ast.NumberExpr:
		return true
	case *ast.AttrGetExpr:
		return isFlat(e.Object) && isFlat(e.Key)
	}
	return false
}

// bound lets a numeric for take a string of digits.
func (r *rewriter) bound(expression ast.Expr) ast.Expr {
	switch expression.(type) {
	case *ast.NumberExpr, *ast.ArithmeticOpExpr, *ast.UnaryMinusOpExpr, *ast.UnaryLenOpExpr:
		return r.expression(expression)
	}
	return operator(expression, boundOperator, r.expression(expression))
}

// temporaries declares count fresh locals that hold values.
func temporaries(place ast.Stmt, prefix string, count int, values []ast.Expr) (*ast.LocalAssignStmt, []ast.Expr) {
	local := at(place, &ast.LocalAssignStmt{Exprs: values})
	var uses []ast.Expr
	for i := range count {
		name := "(" + prefix + strconv.Itoa(i) + ")"
		local.Names = append(local.Names, name)
		uses = append(uses, at(place, &ast.IdentExpr{Value: name}))
	}
	return local, uses
}

// assignment evaluates everything before it stores anything, which the library
// does only for one plain value.
func assignment(s *ast.AssignStmt) ast.Stmt {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		switch s.Rhs[0].(type) {
		case *ast.LogicalOpExpr, *ast.Comma3Expr, *ast.FuncCallExpr:
			if _, ok := s.Lhs[0].(*ast.AttrGetExpr); ok {
				if _, ok := s.Rhs[0].(*ast.FuncCallExpr); ok {
					return s
				}
			}
		default:
			return s
		}
	}
	var block []ast.Stmt
	for i, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			parts := []ast.Expr{field.Object, single(field.Key)}
			if _, constant := field.Key.(*ast.StringExpr); constant {
				parts = []ast.Expr{single(field.Object)}
			}
			if _, plain := field.Object.(*ast.IdentExpr); plain && len(parts) == 1 && len(s.Lhs) == 1 {
				continue
			}
			local, uses := temporaries(s, "target"+strconv.Itoa(i), len(parts), parts)
			block = append(block, local)
			if field.Object = uses[0]; len(uses) == 2 {
				field.Key = uses[1]
			}
		}
	}
	local, values := temporaries(s, "value", len(s.Lhs), s.Rhs)
	block = append(block, local)
	for i, target := range slices.Backward(s.Lhs) {
		block = append(block, at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{values[i]}}))
	}
	return at(s, &ast.DoBlockStmt{Stmts: block})
}

// single cuts a call or "..." down to one value.
func single(expression ast.Expr) ast.Expr {
	switch e := expression.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expression
}

func (r *rewriter) list(list []ast.Expr) {
	for i, expression := range list {
		list[i] = r.expression(expression)
	}
}

func operator(place ast.Expr, name string, operands ...ast.Expr) ast.Expr {
	single(operands[len(operands)-1])
	return at(place, &ast.FuncCallExpr{Func: at(place, &ast.StringExpr{Value: name}), Args: operands, AdjustRet: true})
}

func (r *rewriter) expression(expression ast.Expr) ast.Expr {
	r.enter(expression)
	defer func() { r.depth-- }()
	switch e := expression.(type) {
	case *ast.NumberExpr:
		if n, ok := parseNumber(e.Value); ok { // The library reads 010 as octal.
			e.Value = strconv.FormatFloat(n, 'e', -1, 64)
		}
	case *ast.AttrGetExpr:
		e.Object, e.Key = r.leftOperand(e.Object), r.expression(e.Key)
	case *ast.TableExpr:
		for _, field := range e.Fields {
			if field.Value = r.expression(field.Value); field.Key != nil {
				field.Key, field.Value = r.expression(field.Key), single(field.Value)
			}
		}
		if !r.quirks.dropsBatches {
			return constructor(e)
		}
	case *ast.FuncCallExpr:
		if e.Func != nil {
			e.Func = r.leftOperand(e.Func)
		} else {
			e.Receiver = r.leftOperand(e.Receiver)
		}
		r.list(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.leftOperand(e.Lhs), r.expression(e.Rhs)
		if !r.quirks.keepsLiteralJump {
			return decided(e)
		}
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.leftOperand(e.Lhs), r.expression(e.Rhs)
	case *ast.StringConcatOpExpr:
		operands := []ast.Expr{e.Lhs, e.Rhs}
		for next, ok := e.Rhs.(*ast.StringConcatOpExpr); ok; next, ok = next.Rhs.(*ast.StringConcatOpExpr) {
			operands = append(operands[:len(operands)-1], next.Lhs, next.Rhs)
		}
		r.list(operands)
		if len(operands) > maxConcatRegisters && !r.quirks.nestsChains {
			return concatThroughTable(e, operands)
		}
		return operator(e, concatOperator, operands...)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.leftOperand(e.Lhs), r.expression(e.Rhs)
		if e.Operator == "%" && !r.quirks.stockInterpreter && isConstant(e) { // The compiler would fold it wrongly.
			return operator(e, moduloOperator, e.Lhs, e.Rhs)
		}
		// An odd power may be a negative zero, whose sign the library drops.
		if e.Operator == "^" && (!isMultiple(e.Rhs, 1) || !r.quirks.roughPowers && !isMultiple(e.Rhs, 2)) {
			return operator(e, powerOperator, e.Lhs, e.Rhs)
		}
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expression(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = r.expression(e.Expr)
		if r.quirks.stockInterpreter {
			return operator(e, lengthOperator, e.Expr)
		}
	case *ast.FunctionExpr:
		r.functions++
		r.block(e.Stmts)
	}
	return expression
}

func isConstant(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.ArithmeticOpExpr:
		return isConstant(e.Lhs) && isConstant(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		return isConstant(e.Expr)
	}
	_, isNumber := expression.(*ast.NumberExpr)
	return isNumber
}

func isMultiple(expression ast.Expr, of float64) bool {
	literal, ok := expression.(*ast.NumberExpr)
	if !ok {
		return false
	}
	n, ok := parseNumber(literal.Value)
	return ok && n/of == math.Trunc(n/of)
}
