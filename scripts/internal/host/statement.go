package host

import (
	"fmt"
	"strings"

	"minebus/core"
)

// Statement returns the Lua that sends an event.
func (b Bindings) Statement(event core.Event) string {
	receiver, verb, args := event.Device, event.Verb, Arguments(event)
	switch {
	case b[receiver].Variable != "":
		receiver = b[receiver].Variable
	case receiver == core.Controls && verb == "write":
		verb, args = fmt.Sprint("write", 8*event.Int(1)), []string{hex(event.Int(0)), args[2]}
	case receiver == core.Controls && verb == "call":
		args[0] = hex(event.Int(0))
	case receiver == core.Controls && verb == core.RebootVerb:
		options := "start = " + args[1]
		if len(args) > 2 {
			options += ", args = { " + strings.Join(args[2:], ", ") + " }"
		}
		args = []string{args[0], "{ " + options + " }"}
	case receiver != core.Controls && receiver != "console":
		receiver = "device(" + Quote(receiver) + ")"
	}
	return fmt.Sprintf("%s:%s(%s)", receiver, verb, strings.Join(args, ", "))
}

// Arguments returns an event's arguments as Lua literals.
func Arguments(event core.Event) []string {
	args := make([]string, len(event.Args))
	for i, arg := range event.Args {
		args[i] = fmt.Sprint(arg)
		if text, ok := arg.(string); ok {
			args[i] = Quote(text)
		}
	}
	return args
}

func hex(value int64) string { return fmt.Sprintf("0x%08x", value) }

// Quote returns a Lua string literal in plain ASCII.
func Quote(text string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			out.Write([]byte{'\\', b})
		case b == '\n':
			out.WriteString(`\n`)
		case b < ' ' || b > '~':
			fmt.Fprintf(&out, `\%03d`, b)
		default:
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}
