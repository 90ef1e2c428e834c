package pages

import esbuild "github.com/evanw/esbuild/pkg/api"

// browserVersions names a version of each browser. Safari's is also that of iOS.
type browserVersions struct {
	Chrome, Firefox, Safari string
}

// oldestBrowsers are the last Chrome and Firefox for Windows 7, and the first Safari with
// dialogs. The linter reads the same list from package.json.
var oldestBrowsers = browserVersions{Chrome: "109", Firefox: "115", Safari: "15.4"}

func (v browserVersions) engines() []esbuild.Engine {
	return []esbuild.Engine{
		{Name: esbuild.EngineChrome, Version: v.Chrome},
		{Name: esbuild.EngineFirefox, Version: v.Firefox},
		{Name: esbuild.EngineSafari, Version: v.Safari},
		{Name: esbuild.EngineIOS, Version: v.Safari},
	}
}
