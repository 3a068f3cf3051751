package clicks

import (
	"strings"
	"testing"
)

func TestHeaders(t *testing.T) {
	const swapped, straight, refused = "board:right(5, 1)", "board:right(1, 5)", "does not say which is the row"
	for header, want := range map[string]string{
		"button,cols,rows":                   swapped,
		"cols,rows":                          swapped,
		"Button;Columns;Rows":                swapped,
		"button,x,y":                         swapped,
		"button,cell_x,cell_y":               swapped,
		"button,colIndex,rowIndex":           swapped,
		"# button,col,row":                   swapped,
		"Game one, again\nbutton,col,row":    swapped,
		"button,rows,cols":                   straight,
		"My clicks":                          straight,
		"# the x is wrong, and the y is too": straight,
		"taste,spalte,zeile":                 refused,
		"button across down":                 refused,
		"col line":                           refused,
	} {
		got, _, err := ToLua(header + "\nright,1,5\n")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", header, got, want)
		}
	}
}
