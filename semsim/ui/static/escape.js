// Escape would close a popover before its text box has sent what was typed. So the box is left
// first, which sends it, and Escape is passed on a moment later.
export default function () {
  const leave = (event) => {
    const box = event.target.closest("[data-testid=stPopoverBody] [data-testid=stTextInput] input");
    if (event.key !== "Escape" || !event.isTrusted || !box) return;
    event.stopImmediatePropagation();
    box.blur();
    setTimeout(() => box.dispatchEvent(new KeyboardEvent("keydown", event)), 100);
  };
  addEventListener("keydown", leave, true);
  return () => removeEventListener("keydown", leave, true);
}
