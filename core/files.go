package core

// A FileUser is a processor whose programs can open files.
type FileUser interface {
	// LogFiles returns a log that grows as the program uses files, also in
	// playback. The log begins with the first call.
	LogFiles() FileLog
	// KeepWritesInMemory leaves the disk unchanged from then on. The program still
	// reads back what it has written. The given files hide those of their names.
	KeepWritesInMemory(files FileLog)
}

// A FileLog holds files by the names that a program used, cleaned and with slashes.
type FileLog map[string]*LoggedFile

// A LoggedFile is a file as a program found it, before it wrote to it.
type LoggedFile struct {
	// Exists is set if the program could open it for reading.
	Exists bool
	// Content reaches as far as the program read.
	Content []byte
	// Written is set if the program went on to create or change it.
	Written bool
}
