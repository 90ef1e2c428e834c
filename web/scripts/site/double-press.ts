// A double click or a double tap on a button counts once. Its second half would otherwise do the
// work again, or land on whatever the first has put there: another button, or a dialog's backdrop.

const pairMilliseconds = 500;
const pairPixels = 40;

/** Buttons that people press quickly on purpose, and lists of such buttons. */
const repeating = "[data-step], [data-repeats]";

export function ignoreDoublePresses(): void {
  let first: MouseEvent | undefined;
  let byTouch = false;
  const notePointer = (event: PointerEvent) => {
    byTouch = event.pointerType !== "mouse";
  };
  const screen = (event: MouseEvent) => {
    // The system counts a mouse's clicks in `detail`, but not every phone counts taps.
    const mayBeSecond = event.detail > 1 || (byTouch && event.detail === 1);
    if (first && mayBeSecond && follows(event, first)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const control = (event.target as Element).closest("button, a[href]");
    const byKeyboard = event.detail === 0;
    first = control && !byKeyboard && !control.closest(repeating) ? event : undefined;
  };
  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", screen, { capture: true });
}

function follows(second: MouseEvent, first: MouseEvent): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < pairMilliseconds && distance < pairPixels;
}
