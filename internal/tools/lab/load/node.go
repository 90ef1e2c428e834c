package load

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// Node is a chuhe serve process on the loopback interface.
type Node struct {
	URL string

	program string
	args    []string
	log     io.Writer
	process *exec.Cmd
}

// StartNode runs the program's serve command with further arguments, and
// returns once it is ready. Its warnings go to log.
func StartNode(program string, log io.Writer, args ...string) (*Node, error) {
	node := &Node{program: program, args: args, log: log}
	url, err := node.start("127.0.0.1:0")
	node.URL = url
	return node, err
}

func (n *Node) start(address string) (url string, err error) {
	process := exec.Command(n.program, append([]string{"serve", "--listen", address, "--log-level", "warn"}, n.args...)...)
	process.Env = append(process.Environ(), "CHUHE_ENDGAME_SET=none") // building them would upset the measurement
	process.Stderr = n.log
	output, err := process.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := process.Start(); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		return "", fmt.Errorf("%s serve did not start: %v", n.program, process.Wait())
	}
	n.process = process
	return strings.TrimSpace(line[strings.LastIndex(line, " "):]), nil
}

// Kill ends the process with SIGKILL.
func (n *Node) Kill() {
	if n.process != nil {
		n.process.Process.Kill()
		n.process.Wait()
		n.process = nil
	}
}

// Restart starts a node that has ended, at the same address.
func (n *Node) Restart() (err error) {
	// The port was the system's choice, so another connection may hold it briefly.
	for range 50 {
		if _, err = n.start(strings.TrimPrefix(n.URL, "http://")); err == nil {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

// Stop asks the process to shut down and waits for it.
func (n *Node) Stop() error {
	if n.process == nil {
		return nil
	}
	process := n.process
	n.process = nil
	if err := process.Process.Signal(os.Interrupt); err != nil {
		process.Process.Kill()
	}
	return process.Wait()
}

// PID returns the running process's ID.
func (n *Node) PID() int { return n.process.Process.Pid }

// PeakMemory returns the most bytes that the running process has had resident.
func (n *Node) PeakMemory() int64 {
	_, peak := usage(n.PID())
	return peak
}

// usage returns a process's CPU time and peak resident memory in bytes, or
// zeros on a system without /proc.
func usage(pid int) (cpu time.Duration, peakMemory int64) {
	const tick = 10 * time.Millisecond // USER_HZ, which is fixed on Linux
	if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err == nil {
		afterName := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:]))
		user, _ := strconv.Atoi(afterName[11])
		system, _ := strconv.Atoi(afterName[12])
		cpu = time.Duration(user+system) * tick
	}
	if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)); err == nil {
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		fmt.Sscan(peak, &peakMemory)
	}
	return cpu, peakMemory << 10
}
