package patch

import (
	"slices"
	"sort"

	lua "github.com/yuin/gopher-lua"
)

type item struct {
	key   int
	value lua.LValue
}

// sortedItems maps integers to values in ascending order. It is cut into short
// runs, none empty, so that an insertion moves little.
type sortedItems struct {
	runs  [][]item
	count int
}

const longestRun = 64

func (s *sortedItems) first() item { return s.runs[0][0] }

func (s *sortedItems) last() item {
	run := s.runs[len(s.runs)-1]
	return run[len(run)-1]
}

// find returns where a key is or belongs. Only past the last key is i past its run.
func (s *sortedItems) find(key int) (r, i int, found bool) {
	if s.count == 0 {
		return 0, 0, false
	}
	r = len(s.runs) - 1
	if key > s.last().key {
		return r, len(s.runs[r]), false
	}
	r = sort.Search(r, func(r int) bool { return s.runs[r][len(s.runs[r])-1].key >= key })
	run := s.runs[r]
	i = sort.Search(len(run), func(i int) bool { return run[i].key >= key })
	return r, i, run[i].key == key
}

func (s *sortedItems) get(key int) lua.LValue {
	if r, i, found := s.find(key); found {
		return s.runs[r][i].value
	}
	return lua.LNil
}

// after returns the first item with a higher key.
func (s *sortedItems) after(key int) (item, bool) {
	if s.count == 0 || key >= s.last().key {
		return item{}, false
	}
	r, i, _ := s.find(key + 1)
	return s.runs[r][i], true
}

func (s *sortedItems) set(key int, value lua.LValue) {
	r, i, found := s.find(key)
	if found {
		s.runs[r][i].value = value
		return
	}
	s.count++
	if len(s.runs) == 0 || i == longestRun {
		s.runs = append(s.runs, append(make([]item, 0, min(s.count, longestRun)), item{key, value}))
		return
	}
	if run := s.runs[r]; len(run) == longestRun {
		const half = longestRun / 2
		s.runs = slices.Insert(s.runs, r+1, append(make([]item, 0, longestRun), run[half:]...))
		s.runs[r] = slices.Delete(run, half, longestRun)
		if i > half {
			r, i = r+1, i-half
		}
	}
	s.runs[r] = slices.Insert(s.runs[r], i, item{key, value})
}

func (s *sortedItems) remove(key int) {
	if r, i, found := s.find(key); found {
		s.removeAt(r, i)
	}
}

func (s *sortedItems) takeFirst() item {
	first := s.first()
	s.removeAt(0, 0)
	return first
}

func (s *sortedItems) removeAt(r, i int) {
	s.count--
	if s.runs[r] = without(s.runs[r], i); len(s.runs[r]) == 0 {
		s.runs = without(s.runs, r)
	}
}

// without is slices.Delete, but moves nothing to drop the first.
func without[T any](list []T, i int) []T {
	if i > 0 {
		return slices.Delete(list, i, i+1)
	}
	clear(list[:1])
	return list[1:]
}

// shift adds to every key from one on.
func (s *sortedItems) shift(from, by int) {
	r, i, _ := s.find(from)
	for _, run := range s.runs[r:] {
		for ; i < len(run); i++ {
			run[i].key += by
		}
		i = 0
	}
}
