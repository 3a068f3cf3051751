package tcellview

import "github.com/gdamore/tcell/v2"

const viewerHelp = "Space\tplay or pause\n" +
	"Left, Right\tone event back or forward; with Shift, ten\n" +
	"0 to 9, Home, End\tgo to that part; or click or drag on the timeline\n" +
	"Enter\ttake over from here, in a new recording"

func (v *view) viewerMode() mode {
	action := "pause"
	if v.session.Paused() {
		action = "play"
	}
	hints := []string{"Space\t" + action, v.Look.Pick("←→", "Arrows") + "\tstep", "+ -\tspeed", "Enter\ttake over", "d\tdebug", "0-9\tseek", "?\thelp", "q\tquit"}
	return mode{press: v.viewerKey, useMouse: v.playMouse, hints: hints, help: viewerHelp + "\n" + commonHelp}
}

func (v *view) viewerKey(key *tcell.EventKey) {
	const stride = 10
	viewer, events := v.session.Viewer(), 1
	_, seeking := v.session.Search()
	if key.Modifiers()&tcell.ModShift != 0 && key.Key() != tcell.KeyRune {
		events = stride
	}
	switch name := keyName(key); {
	case name == "escape" && seeking:
		v.session.StopSearch()
	case name == "space" && viewer.Progress().Ended:
		viewer.Seek(0)
		v.setPaused(false)
	case name == "space":
		v.togglePause()
	case name == "right" || name == "l" || name == ".":
		viewer.Step(events)
	case name == "left" || name == "h" || name == ",":
		viewer.Step(-events)
	case key.Key() == tcell.KeyHome:
		viewer.Seek(0)
	case key.Key() == tcell.KeyEnd:
		viewer.Seek(1)
	case len(name) == 1 && name >= "0" && name <= "9":
		viewer.Seek(float64(name[0]-'0') / 10)
	case name == "enter":
		viewer.TakeOver()
	default:
		v.playKey(key)
	}
}
