package pages

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// siteStyles is the style sheet of every page: all of styles/site, in the order of file names.
const siteStyles = "styles/site.css"

// browserCheck is the script that tells a browser that it is too old for the others.
const browserCheck = "scripts/browser-check.ts"

// The service worker is one classic script, since older browsers take no module for it.
const (
	workerSource = "scripts/worker/service-worker.ts"
	workerOutput = "scripts/worker/service-worker.js"
)

// bundle compiles the scripts and styles, and returns the output by path: scripts/site.js,
// scripts/browser-check.js, the service worker, styles/site.css, a file for each source in
// scripts/pages and styles/pages, and shared chunks.
func bundle(sources fs.FS) (map[string][]byte, error) {
	entries := []string{"scripts/site.ts", siteStyles}
	entries = append(entries, glob(sources, "scripts/pages/*.ts")...)
	entries = append(entries, glob(sources, "styles/pages/*.css")...)
	files, err := build(sources, entries, esbuild.BuildOptions{
		Format:    esbuild.FormatESModule,
		Splitting: true,
		Engines:   oldestBrowsers.engines(),
		// All these browsers know \p{…}. esbuild counts only those with the newest Unicode scripts.
		Supported: map[string]bool{"regexp-unicode-property-escapes": true},
	})
	if err != nil {
		return nil, err
	}
	check, err := build(sources, []string{browserCheck}, esbuild.BuildOptions{
		Format: esbuild.FormatIIFE,
		Target: esbuild.ES5,
	})
	if err != nil {
		return nil, err
	}
	worker, err := build(sources, []string{workerSource}, esbuild.BuildOptions{
		Format:  esbuild.FormatIIFE,
		Engines: oldestBrowsers.engines(),
	})
	if err != nil {
		return nil, err
	}
	maps.Copy(files, check)
	maps.Copy(files, worker)
	return files, nil
}

// build runs esbuild on the entries, for the format and the browsers that the options give.
func build(sources fs.FS, entries []string, options esbuild.BuildOptions) (map[string][]byte, error) {
	entryPoints := make([]esbuild.EntryPoint, len(entries))
	for i, entry := range entries {
		entryPoints[i] = esbuild.EntryPoint{
			InputPath:  entry,
			OutputPath: strings.TrimSuffix(entry, path.Ext(entry)),
		}
	}

	// esbuild insists on an output folder, though nothing is written to it.
	folder, err := filepath.Abs(filepath.Join(os.TempDir(), "chuhe-assets"))
	if err != nil {
		return nil, err
	}
	options.EntryPointsAdvanced = entryPoints
	options.Plugins = []esbuild.Plugin{sourcePlugin(sources)}
	options.Outdir = folder
	options.ChunkNames = "scripts/shared/[hash]"
	options.Bundle = true
	options.Charset = esbuild.CharsetUTF8
	options.MinifyWhitespace = true
	options.MinifySyntax = true
	options.MinifyIdentifiers = true
	// esbuild would otherwise leave such a pattern to fail in the browser.
	options.LogOverride = map[string]esbuild.LogLevel{"unsupported-regexp": esbuild.LogLevelError}
	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		report := esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{})
		return nil, errors.New(strings.Join(report, ""))
	}

	files := make(map[string][]byte)
	for _, file := range result.OutputFiles {
		name, err := filepath.Rel(folder, file.Path)
		if err != nil {
			return nil, err
		}
		files[filepath.ToSlash(name)] = file.Contents
	}
	return files, nil
}

// sourcePlugin has esbuild read from sources instead of the disk.
func sourcePlugin(sources fs.FS) esbuild.Plugin {
	const namespace = "web"
	resolve := func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		if args.Kind == esbuild.ResolveCSSURLToken {
			return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
		}
		name := path.Join(path.Dir(args.Importer), args.Path)
		return esbuild.OnResolveResult{Path: name, Namespace: namespace}, nil
	}
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		loader := esbuild.LoaderTS
		if path.Ext(args.Path) == ".css" {
			loader = esbuild.LoaderCSS
		}
		text, err := readSource(sources, args.Path)
		return esbuild.OnLoadResult{Contents: &text, Loader: loader}, err
	}
	return esbuild.Plugin{Name: namespace, Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, resolve)
		build.OnLoad(esbuild.OnLoadOptions{Filter: ".", Namespace: namespace}, load)
	}}
}

func readSource(sources fs.FS, name string) (string, error) {
	if name != siteStyles {
		content, err := fs.ReadFile(sources, name)
		return string(content), err
	}
	var imports strings.Builder
	for _, sheet := range glob(sources, "styles/site/*.css") {
		fmt.Fprintf(&imports, "@import %q;\n", "./site/"+path.Base(sheet))
	}
	return imports.String(), nil
}

// glob is fs.Glob for constant patterns, whose only error would be a malformed pattern.
func glob(sources fs.FS, pattern string) []string {
	names, _ := fs.Glob(sources, pattern)
	return names
}
