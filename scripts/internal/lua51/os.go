package lua51

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/lestrrat-go/strftime"
	lua "github.com/yuin/gopher-lua"
)

// osLibrary tells the virtual time, in UTC, so that it repeats on any computer.
var osLibrary = []function{{"clock", osClock}, {"date", osDate}, {"difftime", osDifftime}, {"time", osTime}}

func now(l *lua.LState) int64 {
	start, elapsed := stateOf(l).options.Host.Clock()
	return start.Add(elapsed).Unix()
}

func osClock(l *lua.LState) int {
	_, elapsed := stateOf(l).options.Host.Clock()
	return Push(l, lua.LNumber(elapsed.Seconds()))
}

func osDifftime(l *lua.LState) int { return Push(l, number(intArg(l, 1)-optionalInt(l, 2, 0))) }

func osTime(l *lua.LState) int {
	if l.Get(1) == lua.LNil {
		return Push(l, lua.LNumber(now(l)))
	}
	const required = -1
	t := tableArg(l)
	field := func(name string, otherwise int) int {
		if x, ok := asNumber(l, l.GetField(t, name)); ok && !math.IsNaN(x) {
			return int(max(math.MinInt32, min(x, math.MaxInt32)))
		}
		if otherwise == required {
			fail(l, "field '%s' missing in date table", name)
		}
		return otherwise
	}
	second, minute, hour := field("sec", 0), field("min", 0), field("hour", 12)
	day, month, year := field("day", required), field("month", required), field("year", required)
	return Push(l, lua.LNumber(time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC).Unix()))
}

func osDate(l *lua.LState) int {
	const conversionCost = 15
	format, seconds := "%c", now(l)
	if l.Get(1) != lua.LNil {
		format = strings.TrimPrefix(stringArg(l, 1), "!")
	}
	t := time.Unix(int64(optionalInt(l, 2, int(seconds))), 0).UTC()
	if format == "*t" {
		return Push(l, dateTable(l, t))
	}
	out := buffer{l: l}
	for {
		plain, rest, _ := strings.Cut(format, "%")
		if rest == "" {
			out.add(format)
			return Push(l, out.value())
		}
		charge(l, conversionCost)
		out.add(plain + formatDate(t, rest[0]))
		format = rest[1:]
	}
}

func dateTable(l *lua.LState, t time.Time) *lua.LTable {
	names := [...]string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"}
	values := [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), int(t.Weekday()) + 1, t.YearDay()}
	date := l.CreateTable(0, len(names)+1)
	for i, name := range names {
		date.RawSetString(name, number(values[i]))
	}
	date.RawSetString("isdst", lua.LFalse)
	return date
}

// formatDate does one conversion of strftime. An unknown one stays as it is, as in C.
func formatDate(t time.Time, verb byte) string {
	switch verb { // The library lacks these two of GNU's.
	case 'P':
		return t.Format("pm")
	case 's':
		return strconv.FormatInt(t.Unix(), 10)
	}
	conversion := string([]byte{'%', verb})
	if formatted, err := strftime.Format(conversion, t); err == nil {
		return formatted
	}
	return conversion
}
