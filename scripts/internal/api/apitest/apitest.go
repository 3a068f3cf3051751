// Package apitest reads the annotations, for tests that compare them with what is bound.
package apitest

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"minebus/scripts/internal/api"
)

// Members returns, sorted, the fields and methods that the annotations give a
// class and its parents.
func Members(class string) []string {
	member := regexp.MustCompile(`(?m)^(?:---@field |function \w+[:.])(\w+)`)
	var names []string
	files, _ := fs.Glob(api.Files, "*.lua")
	for _, file := range files {
		source, _ := api.Files.ReadFile(file)
		for block := range strings.SplitSeq(string(source), "---@class ") {
			header, _, _ := strings.Cut(block, "\n")
			name, parents, _ := strings.Cut(strings.TrimSpace(header), ": ")
			if name != class {
				continue
			}
			for _, match := range member.FindAllStringSubmatch(block, -1) {
				names = append(names, match[1])
			}
			for _, parent := range strings.Fields(parents) {
				names = append(names, Members(strings.TrimSuffix(parent, ","))...)
			}
		}
	}
	return slices.Sorted(slices.Values(names))
}
