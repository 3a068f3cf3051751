package referee

import (
	"encoding/json"
	"strings"
	"testing"

	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/plain"
)

func TestObservationsAsJSON(t *testing.T) {
	for source, want := range map[string]string{
		`return {1, "a", true, {}}`:           `[1,"a",true,[]]`,
		`return {7, x = {y = 0.5}}`:           `{"1":7,"x":{"y":0.5}}`,
		`return {[0] = 1, [2] = 3}`:           `{"0":1,"2":3}`,
		`return {1/0}`:                        `[null]`,
		`return {print}`:                      "has a function",
		`return {[{}] = 1}`:                   "has a table as a key",
		`local t = {} t.t = t return t`:       "holds itself",
		`local t = {1} t[1] = nil return {t}`: `[[]]`,
	} {
		state := lua51.New(lua51.Options{})
		chunk, err := lua51.Compile("test", source)
		if err != nil {
			t.Fatal(err)
		}
		values, err := state.Run(chunk)
		if err != nil {
			t.Fatal(err)
		}
		copied, err := plain.Copy(state.L, values[0])
		var converted any
		if err == nil {
			converted, err = toJSON(copied)
		}
		got, _ := json.Marshal(converted)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
		state.Close()
	}
}
