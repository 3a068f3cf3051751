package source

import (
	"path/filepath"
	"slices"
	"strings"
)

// FindMain narrows some sources down to a program's main file, by each rule that
// any of them meets. It returns those that are left, and the reason if that is
// only one. Names are what the program is called, such as its folder's name.
func FindMain(sources []*Source, names ...string) (candidates []*Source, why string) {
	if len(sources) <= 1 {
		return sources, "the only source"
	}
	included, shallowest := includedBy(sources, sources), 0
	candidates = sources
	for _, rule := range []struct {
		why  string
		fits func(*Source) bool
	}{
		{"its comment says so", func(s *Source) bool { _, found := s.Directive("main"); return found }},
		{"no other file includes it", func(s *Source) bool { return !included[s.Path] }},
		{"it has the title", func(s *Source) bool { _, found := s.Directive("title"); return found }},
		{"by its name", func(s *Source) bool { return s.isCalled("main") }},
		{"it has the label main", func(s *Source) bool { return s.HasMain }},
		{"named after the cartridge", func(s *Source) bool { return slices.ContainsFunc(names, s.isCalled) }},
		{"the others are libraries", func(s *Source) bool { return s.HasMain || len(s.Exports) == 0 && !s.HasKernel }},
		{"it is nearest the top", func(s *Source) bool { return s.depth() == shallowest }},
	} {
		shallowest = slices.MinFunc(candidates, func(a, b *Source) int { return a.depth() - b.depth() }).depth()
		if fitting := filter(candidates, rule.fits); len(fitting) == 1 {
			return fitting, rule.why
		} else if len(fitting) > 1 {
			candidates = fitting
		}
	}
	return candidates, ""
}

func filter(sources []*Source, keep func(*Source) bool) []*Source {
	return slices.DeleteFunc(slices.Clone(sources), func(s *Source) bool { return !keep(s) })
}

func (s *Source) isCalled(stem string) bool {
	return strings.EqualFold(Stem(s.Path), stem)
}

func (s *Source) depth() int { return strings.Count(s.Path, string(filepath.Separator)) }

// includedBy returns the paths of those of all that some sources include, directly or not.
func includedBy(some, all []*Source) map[string]bool {
	byPath, included := map[string]*Source{}, map[string]bool{}
	for _, s := range all {
		byPath[s.Path] = s
	}
	for queue := slices.Clone(some); len(queue) > 0; queue = queue[1:] {
		for _, path := range queue[0].Included {
			if s := byPath[path]; s != nil && !included[path] {
				included[path], queue = true, append(queue, s)
			}
		}
	}
	return included
}

// Gather returns the sources that are assembled with a main file, that one first. It
// takes the file's neighbours, as MARS does, but not other programs. From other
// folders it takes what adds a handler or global labels, which leaves out old copies.
func Gather(main *Source, sources []*Source) []*Source {
	taken, exported, kernel := []*Source{}, map[string]bool{}, false
	take := func(s *Source) {
		taken, kernel = append(taken, s), kernel || s.HasKernel
		for _, label := range s.Exports {
			exported[label] = true
		}
	}
	take(main)
	includedAtAll, includedByMain := includedBy(sources, sources), includedBy(taken, sources)
	var others []*Source
	for _, s := range sources {
		switch {
		case s == main, s.HasMain && main.HasMain, includedByMain[s.Path]:
		case filepath.Dir(s.Path) == filepath.Dir(main.Path) && !includedAtAll[s.Path] && !s.isLink:
			take(s)
		default:
			others = append(others, s)
		}
	}
	for _, s := range others {
		repeats := slices.ContainsFunc(s.Exports, func(label string) bool { return exported[label] })
		if !repeats && !s.HasMain && (len(s.Exports) > 0 || s.HasKernel && !kernel) {
			take(s)
		}
	}
	included := includedBy(taken, sources)
	return filter(taken, func(s *Source) bool { return s == main || !included[s.Path] })
}
