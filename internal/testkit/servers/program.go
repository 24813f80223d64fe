package servers

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// MissingError says that a server program is not installed.
type MissingError struct {
	Program string
	Install string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is not installed; install it with: %s", e.Program, e.Install)
}

// findProgram looks for the first of names on PATH and in /usr/sbin, which a user's PATH often lacks.
func findProgram(debianPackage string, names ...string) (string, error) {
	for _, name := range names {
		for _, candidate := range []string{name, filepath.Join("/usr/sbin", name)} {
			if path, err := exec.LookPath(candidate); err == nil {
				return path, nil
			}
		}
	}
	return "", &MissingError{Program: names[0], Install: "sudo apt-get install " + debianPackage}
}

// Tiers finds the program behind each tier of the tests, or says how to install it.
var Tiers = map[string]func() (string, error){
	"mysql":   findMySQL,
	"redis":   findRedis,
	"nginx":   findNginx,
	"openssl": func() (string, error) { return findProgram("openssl", "openssl") },
	"chromium": func() (string, error) {
		return findProgram("chromium fonts-noto-cjk", cmp.Or(os.Getenv("KAIFAN_TEST_CHROMIUM"), "chromium"), "chromium-browser", "google-chrome")
	},
}

func findRedis() (string, error) { return findProgram("redis-server", "redis-server") }

func findNginx() (string, error) { return findProgram("nginx-light", "nginx") }
