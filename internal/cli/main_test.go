package cli

import (
	"log"
	"os"
	"testing"
)

// TestMain keeps every command away from the user's own data and endgame tables.
func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "chuhe-cli-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	os.Setenv("XDG_DATA_HOME", folder)
	os.Unsetenv("CHUHE_ENDGAMES")
	m.Run()
}
