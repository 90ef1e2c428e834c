package pack

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/internal/version"
)

func TestLicencesDecideWhatMayShip(t *testing.T) {
	const (
		mit     = "Permission is hereby granted, free of\ncharge, to any person"
		gpl     = "   GNU GENERAL PUBLIC LICENSE\n Version 3, 29 June 2007"
		lesser  = "GNU LESSER GENERAL PUBLIC LICENSE"
		mention = `"Secondary License" means either the GNU General Public License, Version 2.0`
	)
	type files = map[string]string
	tests := []struct {
		name    string
		files   files
		want    []string
		refusal string
	}{
		{"one licence", files{"COPYING": mit, "notice.go": ""}, []string{"COPYING"}, ""},
		{"copied code", files{"LICENSE": mit, "a/LICENSE.txt": mit, "a/b/NOTICE": "x"}, []string{"LICENSE", "a/b/NOTICE", "a/LICENSE.txt"}, ""},
		{"GPL code that is not linked", files{"LICENSE": mit, "testdata/COPYING": gpl}, []string{"LICENSE"}, ""},
		{"a mention of the GPL", files{"LICENSE": mit, "LICENSE-OTHERS.md": mention}, []string{"LICENSE", "LICENSE-OTHERS.md"}, ""},
		{"no licence", files{"README.md": mit}, nil, "no licence"},
		{"an unknown licence", files{"LICENSE": "All rights reserved."}, nil, "none of"},
		{"a licence for a part only", files{"a/LICENSE": mit}, nil, "none of"},
		{"GPL", files{"COPYING": gpl}, nil, "COPYING is a GNU licence"},
		{"GPL by its SPDX name", files{"LICENSE": mit + "\nSPDX-License-Identifier: AGPL-3.0-only"}, nil, "GNU licence"},
		{"LGPL in a linked package", files{"LICENSE": mit, "a/b/COPYING.LESSER": lesser}, nil, "a/b/COPYING.LESSER is a GNU licence"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			root := t.TempDir()
			test.files["a/b/code.go"] = "package b"
			for name, content := range test.files {
				path := filepath.Join(root, name)
				must.Succeed(t, os.MkdirAll(filepath.Dir(path), 0o755))
				must.Succeed(t, os.WriteFile(path, []byte(content), 0o644))
			}
			licences, err := module{Dir: root, packageFolders: []string{filepath.Join(root, "a", "b")}}.licences()
			var names []string
			for _, licence := range licences {
				names = append(names, licence.name)
			}
			refused := err != nil && test.refusal != "" && strings.Contains(err.Error(), test.refusal)
			if !slices.Equal(names, test.want) || (err != nil && !refused) {
				t.Errorf("got %q and %v, want %q and %q", names, err, test.want, test.refusal)
			}
		})
	}
}

// Each system links modules of its own, and only the host's archive is built in tests.
func TestEverySystemsModulesMayShip(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		notices, err := Release{Source: "../../../.."}.notices(t.Context(), Target{system, "arm64"})
		must.Succeed(t, err)
		if got := bytes.Contains(notices, []byte("charmbracelet/x/termios")); got != (system != "windows") {
			t.Errorf("%s: the notices name a module that only Unix links: %v", system, got)
		}
	}
}

func TestTheManualShipsWithItsGuidesAndPictures(t *testing.T) {
	files, err := Release{Source: "../../../.."}.manual()
	must.Succeed(t, err)
	for _, name := range []string{"README.md", "docs/guides/first-game.md", "docs/guides/pictures/board.png"} {
		if !slices.ContainsFunc(files, func(f file) bool { return f.name == name && len(f.content) > 0 }) {
			t.Errorf("an archive would lack %s", name)
		}
	}
}

func TestWindowsGetsAZipFile(t *testing.T) {
	files := []file{{"chuhe.exe", 0o755, []byte("program")}, {"docs/rules.md", 0o644, []byte("rules")}}
	packed, err := Target{"windows", "amd64"}.pack("top", files, time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC))
	must.Succeed(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	must.Succeed(t, err)
	for _, file := range files {
		content, err := fs.ReadFile(archive, "top/"+file.name)
		if err != nil || !bytes.Equal(content, file.content) {
			t.Errorf("%s: got %q, %v", file.name, content, err)
		}
	}
}

func TestParseTargets(t *testing.T) {
	if all, err := ParseTargets(nil); err != nil || len(all) != 6 {
		t.Errorf("by default: got %v, %v", all, err)
	}
	chosen, err := ParseTargets([]string{"host", "host"})
	if err != nil || !slices.Equal(chosen, []Target{Host}) {
		t.Errorf("host twice: got %v, %v", chosen, err)
	}
	if _, err := ParseTargets([]string{"macos/arm64"}); err == nil || !strings.Contains(err.Error(), "darwin/arm64") {
		t.Errorf("an unknown target: got %v, want the choices", err)
	}
}

func TestVersions(t *testing.T) {
	release := Release{Source: t.TempDir(), Output: t.TempDir(), Progress: io.Discard}
	if got := release.versionFromGit(t.Context()); got != version.Development {
		t.Errorf("an exported tree is version %q", got)
	}
	for _, bad := range []string{"1.0", "v1.0.0 -X a=b", "v1.0.0/../x"} {
		release.Version = bad
		if err := release.Build(t.Context()); err == nil {
			t.Errorf("the version %q was accepted", bad)
		}
	}
}
