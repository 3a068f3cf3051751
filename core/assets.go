package core

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// The limits on the assets of one program.
const (
	maxAssetBytes = 64 << 20
	maxAssets     = 20_000
)

// An Asset is a file that comes with a program, as it was when the program first
// asked for it. Assets never change, so they are outside snapshots and outlast a
// reboot. Recordings store each once, as JSON.
type Asset struct {
	Name    string `json:"name"`
	Content []byte `json:"content,omitempty"`
	Missing bool   `json:"missing,omitempty"`
	// Problem is why a file that is not missing could not be read, or "".
	Problem string `json:"problem,omitempty"`
	// TooLarge is set if the file would take the program past the limit.
	TooLarge bool `json:"too_large,omitempty"`
}

// Exists reports whether the file could be read.
func (a Asset) Exists() bool { return !a.Missing && a.Problem == "" && !a.TooLarge }

type assets struct {
	byName map[string]Asset
	bytes  int
	hooks  []func(Asset)
}

func (a *assets) add(asset Asset) {
	if a.byName == nil {
		a.byName = map[string]Asset{}
	}
	a.byName[asset.Name], a.bytes = asset, a.bytes+len(asset.Content)
}

// ReadAsset returns a file of Config.Assets, or else of Config.Data. The caller
// must not change it. The error for a missing file wraps fs.ErrNotExist.
func (m *Machine) ReadAsset(name string) ([]byte, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	// Hidden files are refused since whatever is read goes into the recording.
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") {
		return nil, fmt.Errorf("cannot read %q: a game reads only the files in its own folder, and no hidden ones", name)
	}
	asset, known := m.assets.byName[name]
	if !known {
		if len(m.assets.byName) >= maxAssets {
			return nil, LimitError(fmt.Sprintf("the game has asked for more than the limit of %d files", maxAssets))
		}
		asset = readAsset(m.config.Data, name, maxAssetBytes-m.assets.bytes)
		m.assets.add(asset)
		for _, call := range m.assets.hooks {
			call(asset)
		}
	}
	switch {
	case asset.Missing:
		return nil, fmt.Errorf("cannot read %q: %w", name, fs.ErrNotExist)
	case asset.TooLarge:
		return nil, LimitError(fmt.Sprintf("with %q, the game's files are larger than the limit of %d MiB", name, maxAssetBytes>>20))
	case asset.Problem != "":
		return nil, fmt.Errorf("cannot read %q: %s", name, asset.Problem)
	}
	return asset.Content, nil
}

func readAsset(files fs.FS, name string, room int) Asset {
	if files == nil {
		return Asset{Name: name, Problem: "the recording does not hold it, and the game's own files were not found"}
	}
	var content []byte
	file, err := files.Open(name)
	if err == nil {
		defer file.Close()
		content, err = io.ReadAll(io.LimitReader(file, int64(room)+1))
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = withPath.Err // A recording is no place for the host's paths.
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Asset{Name: name, Missing: true}
	case err != nil:
		return Asset{Name: name, Problem: err.Error()}
	case len(content) > room:
		return Asset{Name: name, TooLarge: true}
	}
	return Asset{Name: name, Content: content}
}

// Assets returns those that the machine has, sorted by name.
func (m *Machine) Assets() []Asset {
	return slices.SortedFunc(maps.Values(m.assets.byName), func(a, b Asset) int { return strings.Compare(a.Name, b.Name) })
}

// OnAsset calls a function with each asset that is read from Config.Data, even
// inside Aside, since nothing undoes that.
func (m *Machine) OnAsset(call func(Asset)) { m.assets.hooks = append(m.assets.hooks, call) }
