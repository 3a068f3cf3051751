package lua51

import (
	"strings"

	"minebus/core/text"
)

const keywords = " and break do else elseif end false for function if in local nil not or repeat return then true until while "

var namePattern = text.Pattern(`^[A-Za-z_]\w*$`)

// IsName reports whether s can name a variable, or a field after a dot.
func IsName(s string) bool {
	return namePattern().MatchString(s) && !strings.Contains(keywords, " "+s+" ")
}
