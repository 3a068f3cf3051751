package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// expandPatterns replaces each argument such as *.asm with the files that it matches, which
// the shells of Windows leave to the program. One that matches nothing stays as it is, and
// so do the values of flags and all that follows "--".
func expandPatterns(command *cobra.Command, args []string) []string {
	expanded, isValue := []string{}, false
	for i, arg := range args {
		words := []string{arg}
		switch {
		case isValue:
			isValue = false
		case arg == "--":
			return append(expanded, args[i:]...)
		case strings.HasPrefix(arg, "-"):
			flag := command.Flag(strings.TrimPrefix(arg, "--"))
			isValue = flag != nil && flag.NoOptDefVal == ""
		case hasWildcard(arg):
			if paths := matchingPaths(arg); len(paths) > 0 {
				words = paths
			}
		}
		expanded = append(expanded, words...)
	}
	return expanded
}

// hasWildcard looks past the volume, which may begin with \\?\.
func hasWildcard(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}

// matchingPaths is filepath.Glob with the rules of Windows: letter case does not count,
// and brackets are ordinary characters. A final separator asks for folders only.
func matchingPaths(pattern string) (paths []string) {
	if !hasWildcard(pattern) {
		return []string{pattern}
	}
	onlyFolders := os.IsPathSeparator(pattern[len(pattern)-1])
	pattern = filepath.Clean(pattern)
	for _, folder := range matchingPaths(filepath.Dir(pattern)) {
		entries, _ := os.ReadDir(folder) // what is not a readable folder has no matches
		for _, entry := range entries {
			if !matchesName(filepath.Base(pattern), entry.Name()) || onlyFolders && !entry.IsDir() {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			if strings.HasPrefix(path, "-") { // it must not be taken for a flag
				path = "." + string(filepath.Separator) + path
			}
			paths = append(paths, path)
		}
	}
	return paths
}

// matchesName leaves out a name with a leading dot unless the pattern has one, as Unix shells do.
func matchesName(pattern, name string) bool {
	if strings.HasPrefix(name, ".") && !strings.HasPrefix(pattern, ".") {
		return false
	}
	matches, err := filepath.Match(strings.ToLower(strings.ReplaceAll(pattern, "[", "[[]")), strings.ToLower(name))
	return err == nil && matches
}
