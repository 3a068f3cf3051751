package store

import (
	"encoding/json"
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// A Change is the part of a store that a game has changed, fit for another process.
type Change struct{ Before, After json.RawMessage }

// Change returns what has been done to the table, or nil if nothing has. It looks
// only at what the game has used. Memory is Lua's limit in bytes.
func (c *Copy) Change(memory int64) (*Change, error) {
	if c.root == nil {
		return nil, nil
	}
	before, after, err := newCopier(memory).changes(c.root)
	if err != nil || len(before)+len(after) == 0 {
		return nil, err
	}
	if err := c.store.checkGrowth(before, after, memory); err != nil {
		return nil, err
	}
	var change Change
	if change.Before, err = encode(before); err == nil {
		change.After, err = encode(after)
	}
	return &change, err
}

// changes returns the difference between a view's data and what Lua has made of it.
func (c *copier) changes(v *view) (before, after table, err error) {
	before, after = table{}, table{}
	depth := len(c.keys)
	c.within = append(c.within, v.live.Table)
	for _, key := range v.usedKeys() {
		old, value := v.data[key], v.live.Get(key)
		if err := c.enter(depth, key); err != nil && value != lua.LNil {
			return nil, nil, err
		}
		if inner := v.inner[key]; inner != nil && inner.live.Table == value {
			removed, added, err := c.changes(inner)
			if err != nil {
				return nil, nil, err
			}
			if len(removed)+len(added) > 0 {
				before[key], after[key] = removed, added
			}
			continue
		}
		if value != lua.LNil {
			if after[key], err = c.value(value); err != nil {
				return nil, nil, err
			}
		}
		if equal(old, after[key]) {
			delete(after, key)
		} else if old != nil {
			before[key] = old
		}
	}
	c.within = c.within[:depth]
	return before, after, nil
}

// usedKeys returns the keys whose values may have changed.
func (v *view) usedKeys() []lua.LValue {
	keys, complete := v.live.Used()
	if !complete {
		return slices.Clone(keys)
	}
	for key := range lua51.Pairs(v.live.Table) {
		keys = append(keys, key)
	}
	for key := range v.data {
		if v.live.Get(key) == lua.LNil {
			keys = append(keys, key)
		}
	}
	return keys
}

// checkGrowth refuses a change after which the whole store would be past a limit.
func (s *Store) checkGrowth(before, after table, memory int64) error {
	if s.footprint == nil {
		s.footprint = new(measure(s.latest))
	}
	switch total := s.footprint.replace(before, after); {
	case total.size > maxSize:
		return errTooLarge
	case total.memory > roomUnder(memory):
		return errors.New(tooLargeToLoad)
	}
	return nil
}

// Adopt makes a change, which may be nil, to the store in memory. Copies made
// before it must not be used afterwards.
func (s *Store) Adopt(change *Change) error {
	if change == nil {
		return nil
	}
	before, err := decode(change.Before)
	if err != nil {
		return err
	}
	after, err := decode(change.After)
	if err != nil {
		return err
	}
	if s.footprint != nil {
		*s.footprint = s.footprint.replace(before, after)
	}
	s.latest, s.patched = patch(s.latest, before, after), true
	return nil
}

// patch takes what is in before out of a table, puts in what is in after, and returns the table.
func patch(data, before, after table) table {
	if data == nil {
		data = table{}
	}
	for key := range before {
		if after[key] == nil {
			delete(data, key)
		}
	}
	for key, value := range after {
		removed, wasTable := before[key].(table)
		if added, isTable := value.(table); wasTable && isTable {
			old, _ := data[key].(table)
			value = patch(old, removed, added)
		}
		data[key] = value
	}
	return data
}

// Flush writes the changes that have been adopted.
func (s *Store) Flush() error { return s.explain(s.write()) }
