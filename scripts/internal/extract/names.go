package extract

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

// unfit matches what some system refuses in a name, and what would hide a file,
// lead out of the folder or pass for a flag.
var unfit = text.Pattern(`[\pC<>:"|?*]|^[-. ]|[. ]$`)

// Rename returns a configuration whose files have harmless names within one
// folder, other than the name that is reserved. Files in the program's folder
// and below it keep their places. The others move to the top, and the .include
// lines that name them are changed.
func Rename(config core.Config, reserved string) core.Config {
	old, program := config.Program.Sources, *config.Program
	program.Sources, config.Program, config.Devices = slices.Clone(old), &program, slices.Clone(config.Devices)
	n := namer{taken: []string{reserved}}
	if len(old) > 0 {
		n.home = path.Dir(slashed(old[0].Name))
	}
	for i, source := range old {
		program.Sources[i].Name = n.place(source.Name)
	}
	for i, device := range config.Devices {
		if device.Source != "" {
			config.Devices[i].Name = n.place(device.Name)
		}
	}
	for i, source := range program.Sources {
		program.Sources[i].Text = include().ReplaceAllStringFunc(source.Text, func(line string) string {
			match := include().FindStringSubmatch(line)
			target := included(old, i, match[2])
			if target < 0 || included(program.Sources, i, match[2]) == target {
				return line
			}
			up := strings.Repeat("../", strings.Count(source.Name, "/"))
			return match[1] + `"` + up + program.Sources[target].Name + `"`
		})
	}
	return config
}

type namer struct {
	home  string // the folder of the program's first file
	taken []string
}

// place keeps a file's own name if it can, since a device may be called after it.
func (n *namer) place(name string) string {
	name = slashed(name)
	relative, below := strings.CutPrefix(name, n.home+"/")
	if !below && n.home != "." || isAbsolute(relative) || strings.HasPrefix(relative, "../") {
		relative = path.Base(name)
	}
	parts := strings.Split(relative, "/")
	for i, part := range parts {
		if parts[i] = unfit().ReplaceAllString(part, "_"); !filepath.IsLocal(parts[i]) { // such as NUL on Windows
			parts[i] = "_" + parts[i]
		}
	}
	relative = strings.Join(parts, "/")
	free := relative
	for number := 2; n.clashes(free); number++ {
		free = path.Join(strconv.Itoa(number), relative)
	}
	n.taken = append(n.taken, free)
	return free
}

// clashes ignores case, as some systems do. A file cannot be a folder as well.
func (n *namer) clashes(name string) bool {
	name = strings.ToLower(name) + "/"
	return slices.ContainsFunc(n.taken, func(other string) bool {
		other = strings.ToLower(other) + "/"
		return strings.HasPrefix(name, other) || strings.HasPrefix(other, name)
	})
}
