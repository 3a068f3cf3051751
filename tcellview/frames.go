package tcellview

import (
	"slices"

	"minebus/core"
	"minebus/core/session"
)

// This file has the commands for a game that runs by frames, as one in Lua does.

// framesPerJump is a second of such a game.
const framesPerJump = 60

const framesHelp = "{next_game}\ta new game; Enter too, once this one is over\n" +
	"{step_back}\tpause, and go one frame back\n" +
	"{step}\tone frame forwards\n" +
	"{rewind}; {advance}\tone second back; forwards\n"

func (v *view) playsFrames() bool {
	driver := v.session.Driver()
	return v.session.RunsByFrames() && (driver == session.ByPerson || driver == session.ByFeed)
}

func (v *view) offersNextGame() bool { return v.playsFrames() && v.session.GameOver() }

// nextGame asks for a second press if the game on show is still being played.
func (v *view) nextGame() {
	giveUp := core.NewEvent(core.Controls, core.RebootVerb)
	if !v.session.GameOver() && v.session.Machine().Halted() == nil && !v.confirmed(giveUp, pressAgain("give up this game")) {
		return
	}
	v.held.device = nil // it starts with no key down
	v.session.NextGame(v.now())
}

// pauseForDialog stops a real-time game or a viewer for as long as the help or another dialog covers it.
func (v *view) pauseForDialog() {
	switch {
	case v.dialog != nil && (v.playsRealTime() || v.watching()) && !v.session.Paused():
		v.dialogPaused = true
		v.setPaused(true)
	case v.dialog == nil && v.dialogPaused:
		v.dialogPaused = false
		v.setPaused(false)
	}
}

func (v *view) watching() bool { return v.session.Viewer() != nil && v.session.Debugging() == nil }

func (v *view) stepForwards() {
	if v.session.Driver() == session.ByScript {
		v.session.StepScript()
		return
	}
	v.stepFrames(1)
}

func (v *view) stepFrames(frames int) {
	v.setPaused(true)
	v.held.device = nil // a release would replace the input that lies ahead
	v.session.StepFrames(frames)
}

func (v *view) framesHints() (hints []string) {
	const stepping, jumping = "{step_back} {step}\tframe", "{rewind} {advance}\tsecond"
	switch {
	case v.session.Machine().Halted() != nil:
		hints = []string{"{rewind}\trewind", stepping, "{next_game}\tnew game"}
	case v.session.Paused():
		hints = append([]string{"{pause}\tgo on", stepping, jumping}, v.rewindHints()...)
	case v.session.GameOver():
		hints = v.withMenu(slices.Concat([]string{"{next_game}\tagain"}, v.endingHints(), v.rewindHints()))
	default:
		hints = v.withMenu(slices.Concat(v.controlHints(), v.deviceHints(), []string{rewindHint, "{pause}\tpause"}))
	}
	return append(hints, "{help}\thelp", "{quit}\tquit")
}
