package lua51

import "github.com/yuin/gopher-lua/ast"

// closing puts a loop or a goto in a block that closes upvalues at its end. The
// library's break leaves open those of the blocks inside the loop, so that a closure
// would see whatever takes the register next. Its goto closes all of the function's
// unless it leaves such a block. The closure here is never made.
func closing(s ast.Stmt) ast.Stmt {
	local, uses := temporaries(s, "closing", 1, nil)
	closure := at(s, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{at(s, &ast.ReturnStmt{Exprs: uses})}})
	capture, _ := temporaries(s, "closure", 1, []ast.Expr{closure})
	never := at(s, &ast.IfStmt{Condition: at(s, &ast.FalseExpr{}), Then: []ast.Stmt{capture}})
	return at(s, &ast.DoBlockStmt{Stmts: []ast.Stmt{local, never, padding(s), s}})
}

func isLoop(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.WhileStmt, *ast.RepeatStmt, *ast.NumberForStmt, *ast.GenericForStmt:
		return true
	}
	return false
}

// truth tells whether an expression is a literal, and if so whether it counts as true.
func truth(expression ast.Expr) (isTrue, isLiteral bool) {
	switch e := expression.(type) {
	case *ast.NilExpr, *ast.FalseExpr:
		return false, true
	case *ast.TrueExpr, *ast.NumberExpr, *ast.StringExpr:
		return true, true
	case *ast.UnaryNotOpExpr:
		isTrue, isLiteral = truth(e.Expr)
		return !isTrue, isLiteral
	}
	return false, false
}

// decided settles an "and" or "or" that starts with a literal. The library would
// start it with a jump, and a loop that jumps back to a jump lands anywhere.
func decided(e *ast.LogicalOpExpr) ast.Expr {
	switch isTrue, isLiteral := truth(e.Lhs); {
	case !isLiteral:
		return e
	case isTrue == (e.Operator == "or"):
		return e.Lhs
	}
	return single(e.Rhs)
}
