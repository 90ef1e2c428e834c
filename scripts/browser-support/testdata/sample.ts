declare const form: HTMLFormElement | undefined;
declare const squares: readonly string[];
declare const ours: { size: number; ariaPressed: string };

export const old = [squares.at(-1), new Set().size, ours.size, ours.ariaPressed, structuredClone(1)];
form?.addEventListener("click", () => form.closest("a:is(.b)"));

URL.canParse("/"); // too new
AbortSignal.timeout(1); // too new
new URLSearchParams().size; // too new
export const { size } = new URLSearchParams(); // too new
squares.toReversed(); // too new
Object.groupBy(squares, String); // too new
new Intl.Segmenter(); // too new
new CompressionStream("gzip"); // too new
requestIdleCallback(() => {}); // too new
window.requestIdleCallback(() => {}); // too new
form?.ariaPressed; // too new
form?.requestSubmit(); // too new
form?.focus({ focusVisible: true }); // too new
form?.addEventListener("scrollend", () => {}); // too new
form?.querySelector("a:has(b)"); // too new
document.createElement("search"); // too new
