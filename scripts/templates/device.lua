-- {name}: a counter at 0xffff4000. A store adds to it, a load reads it, and so can a player.
-- A program attaches it with this comment:   # minebus: device {name}.lua

---@class CounterState
---@field total integer

---@type DeviceDefinition
return {
  name = "{name}",
  base = 0xffff4000,
  size = 4,
  state = { total = 0 }, -- all that it remembers

  ---@param state CounterState
  read = function(state)
    return state.total
  end,

  ---@param state CounterState
  ---@param value integer
  write = function(state, _, _, value)
    state.total = state.total + value
  end,

  events = {
    ---@param state CounterState
    ---@param amount integer
    add = function(state, amount)
      state.total = state.total + amount
    end,
  },

  ---@param state CounterState
  ---@param canvas Canvas
  draw = function(state, canvas)
    canvas:text(0, 0, "total " .. state.total, "green")
    canvas:text(0, 2, "[ add one ]")
    canvas:hotspot(0, 2, 11, 1, "add", 1)
    canvas:key("a", "add", "add", 1)
  end,
}
