// Package dialect lists how the simulators that courses use differ from MARS 4.5.
// The assembler and the processor ask these tables, and never for a name.
package dialect

import (
	"fmt"
	"strings"
)

// A Dialect is a table of differences from MARS, whose own table is empty.
type Dialect struct {
	Name     string
	Assembly Assembly
	Runtime  Runtime
}

// The dialects. They are never changed.
var (
	MARS = &Dialect{Name: "mars"}
	Pitt = &Dialect{Name: "pitt", Assembly: pittAssembly, Runtime: pittRuntime}
	SPIM = &Dialect{Name: "spim", Assembly: spimAssembly, Runtime: spimRuntime}
	// Pitt2018 is the fork before it had local labels, or answered in $v0.
	Pitt2018 = &Dialect{Name: "pitt-2018", Assembly: pitt2018Assembly}

	// All has them in the order in which they are tried, but see Assembly.Proof.
	All = []*Dialect{MARS, Pitt, SPIM, Pitt2018}
)

// Names returns the name of every dialect.
func Names() []string {
	var names []string
	for _, d := range All {
		names = append(names, d.Name)
	}
	return names
}

// Named finds a dialect. No name at all is MARS.
func Named(name string) (*Dialect, error) {
	for _, d := range All {
		if name == "" || strings.EqualFold(name, d.Name) {
			return d, nil
		}
	}
	return nil, fmt.Errorf("there is no dialect %.40q: choose from %s", name, strings.Join(Names(), ", "))
}

// Recorded returns the name as a core.Program holds it.
func (d *Dialect) Recorded() string {
	if d == MARS {
		return ""
	}
	return d.Name
}
