// Package e2e holds the tests of the whole console, which cross the areas that
// may not import each other.
package e2e
