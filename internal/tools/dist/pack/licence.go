package pack

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	noticeName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|unlicense)([.-].*)?$`)

	// copyleft matches a GNU licence's title, its grant and its SPDX name, but not
	// the mere mention of one, as in the Mozilla Public License.
	copyleft = regexp.MustCompile(`GNU (\w+ )?GENERAL PUBLIC LICENSE|(?i:under the (terms of the )?GNU)|\b[AL]?GPL-?v?[23]`)

	// permissive matches the grants of MIT, BSD, Apache 2.0 and ISC. Any other
	// licence must be read by a person, and then added here.
	permissive = regexp.MustCompile(`Permission is hereby granted, free of charge` +
		`|Redistribution and use in source and binary forms` +
		`|Apache License,? Version 2\.0` +
		`|Permission to use, copy, modify, and(/or)? distribute this software`)
)

// module has the fields of "go list -json".
type module struct {
	Path, Version, Dir string
	Main               bool

	packageFolders []string // of the packages that are linked
}

// licences returns the notices that govern the module's linked packages. It
// fails unless they let us ship the module.
func (m module) licences() ([]file, error) {
	files, err := m.noticeFiles()
	if err != nil {
		return nil, err
	}
	permitted := false
	for _, file := range files {
		text := strings.Join(strings.Fields(string(file.content)), " ")
		if copyleft.MatchString(text) {
			return nil, fmt.Errorf("%s is a GNU licence, and Chuhe links nothing under one", file.name)
		}
		if path.Dir(file.name) == "." && permissive.MatchString(text) {
			permitted = true
		}
	}
	switch {
	case len(files) == 0:
		return nil, errors.New("it has no licence")
	case !permitted:
		return nil, errors.New("its licence is none of MIT, BSD, Apache 2.0 and ISC")
	}
	return files, nil
}

// noticeFiles looks in the module's root and on the way down to each linked
// package, where copied code keeps a licence of its own.
func (m module) noticeFiles() ([]file, error) {
	folders := []string{"."}
	for _, linked := range m.packageFolders {
		relative, err := filepath.Rel(m.Dir, linked)
		if err != nil {
			return nil, err
		}
		for folder := filepath.ToSlash(relative); !slices.Contains(folders, folder); folder = path.Dir(folder) {
			folders = append(folders, folder)
		}
	}
	var names []string
	for _, folder := range folders {
		entries, err := os.ReadDir(filepath.Join(m.Dir, folder))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if noticeName.MatchString(entry.Name()) {
				names = append(names, path.Join(folder, entry.Name()))
			}
		}
	}
	return readTree(os.DirFS(m.Dir), 0o644, names...)
}
