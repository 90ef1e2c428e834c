// What must hold on every page: it is accessible, translated, and fits the window.

import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const languages = ["en", "zh-Hans", "zh-Hant", "ja", "et", "vi"];

const windows = [
  { width: 360, height: 740 },
  { width: 1280, height: 800 },
];

/** Fails on any serious or critical violation that axe finds, in the light or the dark theme. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // The site has no frames, so axe can do without the extra page that it would open for them.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ between the themes.
    const scan = colorScheme === "dark" ? axe.withRules(["color-contrast"]) : axe;
    const serious = (await scan.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect(serious, `${page.url()}, ${colorScheme}`).toEqual([]);
  }
}

/** Fails on sideways scroll, clipped text or an untranslated id, on a phone or a desktop. */
export async function expectFits(page: Page): Promise<void> {
  const original = page.viewportSize();
  for (const size of windows) {
    await page.setViewportSize(size);
    expect(await page.evaluate(findMisfits), `${page.url()} at ${size.width} px`).toEqual([]);
  }
  if (original) {
    await page.setViewportSize(original);
  }
}

/**
 * Opens a path in every language and checks that it fits, then checks the English page with axe.
 * `ready` is a selector that becomes visible once the page's script has filled it in.
 */
export async function checkPage(page: Page, path: string, ready = "main"): Promise<void> {
  for (const language of languages.toReversed()) {
    await page.goto(`${path}${path.includes("?") ? "&" : "?"}lang=${language}`);
    await expect(page.locator(ready).first()).toBeVisible();
    await expectFits(page);
  }
  await expectAccessible(page);
}

// Runs in the browser, so it can use nothing outside itself.
function findMisfits(): string[] {
  const misfits: string[] = [];
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) {
    misfits.push(`the page scrolls sideways: ${root.scrollWidth} px in ${root.clientWidth}`);
  }

  const areas = new Set(Object.keys(globalThis.chuheMessages).map((id) => id.split(".")[0]));
  const isMessageID = (text: string) =>
    /^\w+(\.[\w-]+)+$/.test(text) && areas.has(text.split(".")[0]);

  const isClipped = (text: Node, parent: HTMLElement) => {
    const range = document.createRange();
    range.selectNodeContents(text);
    const ink = range.getBoundingClientRect();
    for (let box: HTMLElement | null = parent; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      // What scrolls can be reached, and `truncate` shortens users' text on purpose.
      if (style.overflowX === "auto" || box.matches(".truncate, .visually-hidden")) {
        return false;
      }
      const edge = box.getBoundingClientRect();
      const spills = ink.left < edge.left - 1 || ink.right > edge.right + 1;
      const cut = ink.top < edge.top - 2 || ink.bottom > edge.bottom + 2;
      const clips = style.overflowX !== "visible";
      if ((clips && cut) || (spills && (clips || box.matches("button, label, .button, .card")))) {
        return true;
      }
    }
    return false;
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const text = node.textContent?.trim();
    const parent = node.parentElement;
    if (!text || !parent) {
      continue;
    }
    if (isMessageID(text) || text.includes("{{.")) {
      misfits.push(`untranslated: ${text}`);
    } else if (parent.checkVisibility() && !parent.closest("select") && isClipped(node, parent)) {
      misfits.push(`clipped: ${text}`);
    }
  }
  return misfits;
}
