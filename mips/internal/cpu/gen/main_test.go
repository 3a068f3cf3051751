package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedFileIsCurrent(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile("../" + output); !bytes.Equal(got, want) {
		t.Error("the fast loop is out of date: run go generate ./mips/...")
	}
}
