// Package docs is the manual. Its tests run the examples in it.
package docs
