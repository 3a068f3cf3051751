package core

// A Summarizer can sum up the game that is played on it.
type Summarizer interface {
	// Summary describes the latest game that has begun, if there is one. With
	// thorough, it may play on inside Machine.Aside to learn what is hidden.
	Summary(thorough bool) (Summary, bool)
}

// The results of a game.
const (
	Playing = "playing"
	Won     = "won"
	Lost    = "lost"
)

// A Summary is how a game went. Recordings store it as JSON.
type Summary struct {
	Board string `json:"board"`
	// Mode names the rules, if a game has several.
	Mode string `json:"mode,omitempty"`
	// Daily is the UTC date of a daily board, at which only the first try counts.
	Daily   string  `json:"daily,omitempty"`
	Result  string  `json:"result"`
	Seconds float64 `json:"seconds"`
	// Score is nil unless the game is played for points.
	Score *float64 `json:"score,omitempty"`
	// Measures are further figures, by their names in JSON.
	Measures map[string]float64 `json:"measures,omitempty"`
	// Code lets another person play the same game. It would give a game away, so
	// one that is under way has it only in a thorough summary.
	Code string `json:"code,omitempty"`
	// Remark is those figures for people.
	Remark string `json:"-"`
	// Void is why the device knows that the game cannot count, such as "retried".
	Void string `json:"-"`
	// Practice keeps a game, such as a puzzle, out of the statistics.
	Practice bool `json:"-"`
	// Game counts the games since power-on, from 0.
	Game int `json:"-"`
	// Past is set when a new game is on show that has not begun.
	Past bool `json:"-"`
}

// A Coder is a Summarizer whose games all have one Summary.Code, from power-on.
type Coder interface {
	// Code returns it, or "" if there is none.
	Code() string
}

// Summary returns that of the first device that has one.
func (m *Machine) Summary(thorough bool) (Summary, bool) {
	for _, device := range m.devices {
		if summarizer, ok := device.(Summarizer); ok {
			if summary, ok := summarizer.Summary(thorough); ok {
				if coder, ok := device.(Coder); ok && (thorough || summary.Result != Playing) {
					summary.Code = coder.Code()
				}
				return summary, true
			}
		}
	}
	return Summary{}, false
}

// The Summary.Void of a game whose board was loaded and not dealt.
const (
	GivenLayout = "given a layout"
	GivenCode   = "played from a code"
)
