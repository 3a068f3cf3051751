package luadevice

import "testing"

func TestNextGoesInOrder(t *testing.T) {
	const source = `
		local function keys(t, each)
			local seen = {}
			for k in next, t do seen[#seen + 1] = k each(t, k) end
			return table.concat(seen)
		end
		local function new() return { d = 1, b = 1, c = 1, a = 1, 1 } end
		assert(next({}) == nil)
		assert(keys(new(), function(t, k) t[k] = nil end) == "1abcd")
		assert(keys(new(), function(t, k) if k == "a" then t.b, t.d = nil end end) == "1ac")
		assert(keys(new(), function(t) keys(t, type) end) == "1abcd")
		assert(keys(new(), next) == "1abcd")

		local t = new()
		assert(next(t, "a") == "b")
		t.bb = 1
		assert(keys(t, type) == "1abbbcd")

		local long, sum = {}, 0
		for i = 1, 100000 do long[i] = i end
		for _, n in next, long do sum = sum + n end
		assert(sum == 5000050000)
		return {}`
	m, err := catalogue.NewMachine(configWith(t, "nop ", source))
	if err != nil {
		t.Fatal(err)
	}
	m.Close()
}
