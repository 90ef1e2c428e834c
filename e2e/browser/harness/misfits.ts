// Finds what does not fit a page or is not translated.

/** Runs in the browser, so it can use nothing outside itself. */
export function findMisfits(): string[] {
  const misfits: string[] = [];
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) {
    misfits.push(`the page scrolls sideways: ${root.scrollWidth} px in ${root.clientWidth}`);
  }

  const areas = new Set(Object.keys(globalThis.chuheMessages).map((id) => id.split(".")[0]));
  const isMessageID = (text: string) =>
    /^\w+(\.[\w-]+)+$/.test(text) && areas.has(text.split(".")[0]);

  // Whether the text is a message of the catalogue, with anything for its placeholders.
  const isSiteText = (text: string) =>
    Object.values(globalThis.chuheMessages)
      .flatMap((message) => (typeof message === "string" ? message : Object.values(message)))
      .some((message) => {
        const words: string[] = message.split(/{{\.\w+}}/);
        const pattern = words.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".+");
        return /\p{Letter}/u.test(words.join("")) && new RegExp(`^${pattern}$`).test(text);
      });

  const findClipper = (text: Node, parent: HTMLElement) => {
    const range = document.createRange();
    range.selectNodeContents(text);
    const ink = range.getBoundingClientRect();
    for (let box: HTMLElement | null = parent; box; box = box.parentElement) {
      const style = getComputedStyle(box);
      // What scrolls can be reached.
      if (style.overflowX === "auto" || box.matches(".visually-hidden")) {
        return undefined;
      }
      const edge = box.getBoundingClientRect();
      // An ellipsis takes the place of whole letters as soon as the text is too long at all.
      const slack = style.textOverflow === "ellipsis" ? 0.1 : 1;
      const spills = ink.left < edge.left - slack || ink.right > edge.right + slack;
      const cut = ink.top < edge.top - 2 || ink.bottom > edge.bottom + 2;
      const clips = style.overflowX !== "visible";
      if ((clips && cut) || (spills && (clips || box.matches("button, label, .button, .card")))) {
        return box;
      }
    }
    return undefined;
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
    } else if (parent.checkVisibility() && !parent.closest("select")) {
      const clipper = findClipper(node, parent);
      // `truncate` shortens users' text on purpose, but must leave the site's own whole.
      if (clipper && (!clipper.matches(".truncate") || isSiteText(text))) {
        misfits.push(`clipped: ${text}`);
      }
    }
  }

  // A control draws its own text, which no range can measure. Any option may be chosen.
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  for (const field of document.querySelectorAll("select, input[placeholder]")) {
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight } = getComputedStyle(field);
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    const labels =
      field instanceof HTMLSelectElement
        ? [...field.options].map((option) => option.text)
        : [field.getAttribute("placeholder") ?? ""];
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    for (const label of field.checkVisibility() ? labels : []) {
      if (pen.measureText(label).width > room + 1) {
        misfits.push(`clipped: ${label}`);
      }
    }
  }
  return misfits;
}
