package lua51

// StepsUsed returns how much of the budget has been used since it was renewed.
func (s *State) StepsUsed() int64 { return max(s.options.Budget-s.meter.stepsLeft(), 0) }
