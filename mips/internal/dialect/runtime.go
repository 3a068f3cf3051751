package dialect

// Runtime is how a dialect's machine differs from MARS's.
type Runtime struct {
	// ResultsInV0 has services answer in $v0 and $v1 where MARS's use $a0 and $a1.
	ResultsInV0 bool
	// BreakPauses makes break a breakpoint, not an exception.
	BreakPauses bool

	// CArguments gives main the argc, argv and envp of C, the program's name first.
	CArguments bool
	// AlwaysLinks has bgezal and bltzal set $ra even when they do not branch.
	AlwaysLinks bool
	// MustExit makes running off the end of the program a fault.
	MustExit bool
	// LooseDoubles lets a double lie at any multiple of 4.
	LooseDoubles bool
	// OpenText lets programs read and write their instructions.
	OpenText bool
	// CNumbers prints numbers as printf does, and reads them as atoi and atof do.
	CNumbers bool
	// ReadsBytes has service 12 take one byte, and service 8 no more than fits,
	// leaving the rest of the line for the next read.
	ReadsBytes bool
	// LastService, unless 0, is the highest service that there is.
	LastService uint32
	// PosixFiles has service 13 take the flags and the mode of Linux's open.
	PosixFiles bool
	// StockHandler reports and skips an exception that the program has no handler for.
	StockHandler bool
}

var (
	pittRuntime = Runtime{ResultsInV0: true, BreakPauses: true}
	spimRuntime = Runtime{
		CArguments: true, MustExit: true, LooseDoubles: true, OpenText: true, AlwaysLinks: true,
		CNumbers: true, ReadsBytes: true, LastService: 17, PosixFiles: true, StockHandler: true,
	}
)
