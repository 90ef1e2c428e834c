package format_test

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/chuhe-xiangqi/chuhe/record"
)

// These tests read real files, which belong to others and are not in the repository.
const shared = "../../shared/"

func readShared(t *testing.T, name string) []byte {
	t.Helper()
	if _, err := os.Stat(shared); err != nil {
		t.Skip("the data in ../shared is absent")
	}
	data, err := os.ReadFile(shared + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func iccs(game *record.Game) string {
	return strings.Trim(fmt.Sprint(game.MainLine()), "[]")
}

type sample struct {
	File, FEN, Moves, Red, Black, Result string
	Games, Nodes                         int
}

func samples(t *testing.T) []sample {
	var all []sample
	for line := range bytes.Lines(readShared(t, "formats/samples/expected.jsonl")) {
		all = append(all, sample{})
		if err := json.Unmarshal(line, &all[len(all)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

func TestSamples(t *testing.T) {
	withIllegalVariations := []string{"cbf/big-tree.cbf", "cbr/v1-big-tree.cbr", "dhtmlxq/huge-tree.ubb"}
	for _, want := range samples(t) {
		o := readBytes(readShared(t, "formats/samples/"+want.File))
		if len(o.games) == 0 || (len(o.messages) > 0) != slices.Contains(withIllegalVariations, want.File) {
			t.Errorf("%s: read %d games, with %q", want.File, len(o.games), o.messages)
			continue
		}
		game := o.games[0]
		got := sample{
			File:   want.File,
			FEN:    strings.Join(strings.Fields(game.Start.FEN())[:2], " ") + " - - 0 1",
			Moves:  iccs(game),
			Red:    game.Tags.Get("Red"),
			Black:  game.Tags.Get("Black"),
			Result: string(game.Result),
			Games:  len(o.games),
			Nodes:  game.Count() + game.Omitted,
		}
		if got != want {
			t.Errorf("read %v\nwant %v", got, want)
		}
	}
}

func TestSamplesRespelt(t *testing.T) {
	for _, sample := range samples(t) {
		data := readShared(t, "formats/samples/"+sample.File)
		if len(data) > 30_000 || slices.Contains([]string{"xqf", "cbr", "cbl", "pgn-big5"}, path.Dir(sample.File)) {
			continue
		}
		if !utf8.Valid(data) {
			data, _ = simplifiedchinese.GBK.NewDecoder().Bytes(data)
		}
		t.Run(sample.File, func(t *testing.T) { checkRespellings(t, strings.ReplaceAll(string(data), "\r", "")) })
	}
}

func TestProblemSamples(t *testing.T) {
	for name, cause := range map[string]string{
		"old-zlib.cbl":          "old, compressed CBL library",
		"leaves-check.pgn":      "ply 70): 士６進５ (f9e8) is illegal: it would leave the general in check",
		"no-red-general.pgn":    "the red general is missing",
		"illegal-last-move.xqf": "ply 33): b6b7 is illegal",
	} {
		o := readBytes(readShared(t, "formats/samples/problem/"+name))
		if len(o.messages) != 1 || !strings.Contains(o.messages[0], cause) {
			t.Errorf("%s gives %q", name, o.messages)
		}
	}
}

func unxz(t *testing.T, name string) io.Reader {
	command := exec.CommandContext(t.Context(), "xz", "--decompress")
	command.Stdin = bytes.NewReader(readShared(t, name))
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Skip("xz is not installed")
	}
	t.Cleanup(func() { _ = command.Wait() })
	return output
}

func TestCorpusChecksums(t *testing.T) {
	if testing.Short() {
		t.Skip("the corpus takes some seconds")
	}
	table, _ := io.ReadAll(unxz(t, "corpus/ccpd-expected.tsv.xz"))
	expected := map[string][]string{} // status, plies, checksum
	for _, line := range strings.Split(strings.TrimRight(string(table), "\n"), "\n")[1:] {
		columns := strings.Split(line, "\t")
		expected[columns[0]] = columns[1:]
	}
	impossible := []string{"Dataset/開局/00000242.pgn", "Dataset/開局/00000306.pgn"}

	archive := tar.NewReader(unxz(t, "corpus/ccpd.tar.xz"))
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		want, listed := expected[header.Name]
		if !listed {
			continue
		}
		delete(expected, header.Name)
		data, _ := io.ReadAll(archive)
		o := readBytes(data)
		if want[0] == "illegal" || slices.Contains(impossible, header.Name) {
			message := strings.Join(o.messages, "\n")
			if !strings.Contains(message, "ply "+want[1]+")") && !strings.Contains(message, "impossible position") {
				t.Errorf("%s gives %q", header.Name, message)
			}
		} else if len(o.games) != 1 || len(o.messages) > 0 {
			t.Errorf("%s gives %d games, with %q", header.Name, len(o.games), o.messages)
		} else if sum := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(iccs(o.games[0])))); sum != want[2] {
			t.Errorf("%s has the checksum %s, want %s", header.Name, sum, want[2])
		}
	}
	if len(expected) > 0 {
		t.Errorf("%d files were not found", len(expected))
	}
}
