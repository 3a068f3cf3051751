package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/consoletest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"minebus": main}) }

// TestCommands has the transcripts that need the whole console.
func TestCommands(t *testing.T) { consoletest.Transcripts(t, "core/e2e/testdata/script") }
