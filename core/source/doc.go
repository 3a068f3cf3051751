// Package source finds and reads the files of a program, for play, cartridges
// and marking alike.
//
// A Tree is a folder, a zip or a set of built-ins as one fs.FS. A File is a path
// together with the other files that it may reach. A Cartridge is a Tree that
// holds one program.
//
// One rule covers letter case, since sources written on Windows and macOS often
// get it wrong: a name means the file that is spelt exactly so, or else the only
// one that differs from it in case.
package source
