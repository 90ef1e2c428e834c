package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
)

// maxPasswordLine is in bytes, and holds the longest password in any script.
const maxPasswordLine = 4096

// passwordFlag never takes the password itself, which other users of the
// computer could read in the list of processes.
type passwordFlag struct {
	PasswordStdin bool `help:"Read the password from standard input, rather than make one up and print it."`
}

// withPassword calls set with the password. One that was made up is printed
// only once it works.
func (f passwordFlag) withPassword(con *console, set func(password string) error) error {
	if f.PasswordStdin {
		password, err := readPassword(con)
		if err != nil {
			return fmt.Errorf("read the password: %w", err)
		}
		return set(password)
	}
	password := club.RandomPassword()
	if err := set(password); err != nil {
		return err
	}
	fmt.Fprintln(con.err, "The password is shown only this once:")
	_, err := fmt.Fprintln(con.out, password)
	return err
}

func readPassword(con *console) (string, error) {
	if file, ok := con.in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fmt.Fprint(con.err, "Password: ")
		defer fmt.Fprintln(con.err)
		password, err := term.ReadPassword(int(file.Fd()))
		return string(password), err
	}
	line, err := bufio.NewReader(io.LimitReader(con.in, maxPasswordLine)).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	return strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff"), nil
}
