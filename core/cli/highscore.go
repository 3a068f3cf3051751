package cli

import "minebus/core/session"

// keepScore has the program's referee, if it names one, keep high scores. No
// failure of that is a reason not to play.
func (p *play) keepScore(s *session.Session) (leave func()) {
	c, program, nothing := p.catalogue, s.Machine().Program(), func() {}
	if c.KeepScore == nil || p.watch {
		return nothing
	}
	first, loaded := File{}, program == c.latest.program
	if loaded {
		first = c.latest.first
	}
	file, named, err := c.Referee(program, first)
	if !loaded && (err != nil || !file.BuiltIn()) {
		return nothing // a recording alone runs no file that it names
	}
	if named && err == nil {
		leave, err = c.KeepScore(s, file)
	}
	if err != nil {
		s.Notify("No score is kept: " + err.Error())
	}
	if leave == nil {
		return nothing
	}
	return leave
}
