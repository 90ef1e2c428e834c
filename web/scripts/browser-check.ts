// Shows the notice for browsers that are too old. It must run in those too, so it is a classic
// script in ES5, and it comes straight after the notice.

// Some browsers name no version, or another browser's. Safari 15.4 brought all three of these.
function lacksFeatures(): boolean {
  return (
    typeof HTMLDialogElement === "undefined" ||
    typeof structuredClone === "undefined" ||
    !CSS.supports("height", "100dvh")
  );
}

/** Whether the browser calls itself something that matches, with an earlier version. */
function isBefore(pattern: RegExp, oldest: string | null): boolean {
  var found = pattern.exec(navigator.userAgent);
  return found !== null && versionRank(found[1]) < versionRank(oldest);
}

function versionRank(version: string | null | undefined): number {
  var parts = String(version).split(/[._]/);
  return Number(parts[0]) * 100 + Number(parts[1] || 0);
}

function checkBrowser(notice: HTMLElement): void {
  var isOld =
    lacksFeatures() ||
    isBefore(/Chrome\/(\d+)/, notice.getAttribute("data-chrome")) ||
    isBefore(/Firefox\/(\d+)/, notice.getAttribute("data-firefox")) ||
    isBefore(/(?:iPhone|iPad); CPU.*? OS (\d+_\d+)/, notice.getAttribute("data-safari")) ||
    isBefore(/Macintosh.* Version\/(\d+\.\d+)/, notice.getAttribute("data-safari"));
  if (isOld) {
    notice.removeAttribute("hidden");
  }
  if (!lacksFeatures()) {
    document.documentElement.setAttribute("data-scripts", "on");
  }
}

checkBrowser(document.getElementById("old-browser") as HTMLElement);
