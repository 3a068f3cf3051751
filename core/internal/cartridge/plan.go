package cartridge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"minebus/core/text"
)

// A Plan says how a cartridge is assembled.
type Plan struct {
	Main *Source
	// Paths are the files to assemble, the main one first.
	Paths []string
	// StartsAtMain is set if the label main is global.
	StartsAtMain bool
	// Note tells in one line which file is the main one, and why.
	Note string
}

// Plan finds the main file, unless it is named, and those that go with it.
func (c *Cartridge) Plan(named string) (plan Plan, err error) {
	why := "as asked"
	if named != "" {
		plan.Main, err = c.sourceNamed(named)
	} else {
		plan.Main, why, err = c.findMain()
	}
	if err != nil {
		return plan, err
	}
	for _, source := range c.gather(plan.Main) {
		plan.Paths = append(plan.Paths, source.Path)
	}
	plan.StartsAtMain = slices.Contains(plan.Main.exports, "main")
	plan.Note = fmt.Sprintf("%s: the main file is %s (%s)", c.Path, c.short(plan.Main), why)
	if others := len(plan.Paths) - 1; others > 0 {
		plan.Note += ", with " + text.Count(others, "other")
	}
	if named == "" && len(c.sources) > 1 {
		plan.Note += "; --main overrides it"
	}
	return plan, nil
}

// AtHand reports whether a source is at the top or in src. That tells a cartridge
// from a folder that merely has one somewhere in it.
func (c *Cartridge) AtHand(s *Source) bool {
	return slices.Contains([]string{c.top, path.Join(c.top, "src")}, path.Dir(s.inner))
}

// SourceWith returns the source that has a text, or nil.
func (c *Cartridge) SourceWith(content string) *Source {
	return append(those(c.sources, func(s *Source) bool { return s.Text == content }), nil)[0]
}

func (c *Cartridge) short(s *Source) string { return strings.TrimPrefix(s.inner, c.top+"/") }

func (c *Cartridge) shortNames(sources []*Source) (names []string) {
	for _, s := range sources {
		names = append(names, c.short(s))
	}
	return names
}

func (c *Cartridge) sourceNamed(name string) (*Source, error) {
	inner, _ := c.Inner(name)
	for _, wanted := range []string{path.Join(c.top, name), path.Clean(name), inner} {
		if i := slices.IndexFunc(c.sources, func(s *Source) bool { return s.inner == wanted }); i >= 0 {
			return c.sources[i], nil
		}
	}
	return nil, fmt.Errorf("%s has no source %s%s", c.Path, name, text.Hint(name, c.shortNames(c.sources)))
}

func those(sources []*Source, fit func(*Source) bool) []*Source {
	return slices.DeleteFunc(slices.Clone(sources), func(s *Source) bool { return !fit(s) })
}

func (s *Source) isCalled(stem string) bool {
	return strings.EqualFold(strings.TrimSuffix(path.Base(s.inner), path.Ext(s.inner)), stem)
}

func (s *Source) depth() int { return strings.Count(s.inner, "/") }

// key ignores case, as the assembler does for an include.
func key(path string) string { return strings.ToLower(path) }

// findMain narrows the candidates by each rule that any of them meets.
func (c *Cartridge) findMain() (main *Source, why string, err error) {
	if len(c.sources) == 1 {
		return c.sources[0], "the only source", nil
	}
	included, candidates := c.includedBy(c.sources), c.sources
	shallowest := 0
	for _, rule := range []struct {
		why string
		fit func(*Source) bool
	}{
		{"its comment says so", func(s *Source) bool { _, found := s.Says("main"); return found }},
		{"no other file includes it", func(s *Source) bool { return !included[key(s.Path)] }},
		{"it has the title", func(s *Source) bool { _, found := s.Says("title"); return found }},
		{"by its name", func(s *Source) bool { return s.isCalled("main") }},
		{"it has the label main", func(s *Source) bool { return s.hasMain }},
		{"named after the cartridge", func(s *Source) bool { return s.isCalled(c.Name()) || s.isCalled(path.Base(c.top)) }},
		{"the others are libraries", func(s *Source) bool { return s.hasMain || len(s.exports) == 0 && !s.hasKernel }},
		{"it is nearest the top", func(s *Source) bool { return s.depth() == shallowest }},
	} {
		shallowest = slices.MinFunc(candidates, func(a, b *Source) int { return a.depth() - b.depth() }).depth()
		if fitting := those(candidates, rule.fit); len(fitting) == 1 {
			return fitting[0], rule.why, nil
		} else if len(fitting) > 1 {
			candidates = fitting
		}
	}
	const mostNamed = 12
	names := c.shortNames(candidates)
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	return nil, "", fmt.Errorf("%s: the main file could be %s or %s\nChoose with --main FILE, or write \"# minebus: main\" in one of them",
		c.Path, strings.Join(names[:len(names)-1], ", "), names[len(names)-1])
}

// includedBy returns the keys of the files that some sources include, directly or not.
func (c *Cartridge) includedBy(sources []*Source) map[string]bool {
	byKey, included := map[string]*Source{}, map[string]bool{}
	for _, s := range c.sources {
		byKey[key(s.Path)] = s
	}
	for queue := slices.Clone(sources); len(queue) > 0; queue = queue[1:] {
		for _, include := range queue[0].includes {
			if s := byKey[key(include)]; s != nil && !included[key(include)] {
				included[key(include)], queue = true, append(queue, s)
			}
		}
	}
	return included
}

// gather takes the main file's neighbours, as MARS does, but not other programs. From
// elsewhere it takes what adds a handler or global labels, which leaves out old copies.
func (c *Cartridge) gather(main *Source) []*Source {
	taken, exported, kernel := []*Source{}, map[string]bool{}, false
	take := func(s *Source) {
		taken, kernel = append(taken, s), kernel || s.hasKernel
		for _, label := range s.exports {
			exported[label] = true
		}
	}
	take(main)
	includedAtAll, includedByMain := c.includedBy(c.sources), c.includedBy(taken)
	var others []*Source
	for _, s := range c.sources {
		switch {
		case s == main, s.hasMain && main.hasMain, includedByMain[key(s.Path)]:
		case path.Dir(s.inner) == path.Dir(main.inner) && !includedAtAll[key(s.Path)] && !s.isLink:
			take(s)
		default:
			others = append(others, s)
		}
	}
	for _, s := range others {
		repeats := slices.ContainsFunc(s.exports, func(label string) bool { return exported[label] })
		if !repeats && !s.hasMain && (len(s.exports) > 0 || s.hasKernel && !kernel) {
			take(s)
		}
	}
	included := c.includedBy(taken)
	return those(taken, func(s *Source) bool { return s == main || !included[key(s.Path)] })
}
