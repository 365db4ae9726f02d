// In milliseconds. Two presses within the first are a double click, and nobody reads within the second.
const DOUBLE_PRESS = 500;
const GLANCE = 250;

// A press carries the turn that was on screen, so that a late one cannot judge the next output.
export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".judging");
  const buttons = [...box.querySelectorAll("button")];
  const isOffered = (button) => (button.value === "undo" ? data.canUndo : data.hasOutput);

  function enableAfter(wait) {
    clearTimeout(box.timer);
    buttons.forEach((button) => button.setAttribute("aria-disabled", true));
    const enable = (button) => button.setAttribute("aria-disabled", !isOffered(button));
    box.timer = setTimeout(() => buttons.forEach(enable), wait);
  }

  function press(button) {
    if (button.getAttribute("aria-disabled") !== "false") return;
    box.pressedAt = performance.now();
    enableAfter(DOUBLE_PRESS);
    setTriggerValue("pressed", { turn: data.turn, answer: button.value });
  }

  function onKey(event) {
    if (!box.isConnected) return;
    const [target] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input[type=text], textarea")) return;
    if (event.repeat) {
      if (event.key === "Enter" && buttons.includes(target)) event.preventDefault();
      return;
    }
    const button = buttons.find((button) => button.ariaKeyShortcuts === event.key.toUpperCase());
    if (button) press(button);
  }

  if (box.turn !== data.turn) {
    box.turn = data.turn;
    box.querySelector(".texts").innerHTML = data.texts;
    const sincePress = performance.now() - (box.pressedAt ?? -Infinity);
    enableAfter(Math.max(GLANCE, DOUBLE_PRESS - sincePress));
  }
  for (const button of buttons) button.onclick = (event) => event.detail > 1 || press(button);
  removeEventListener("keydown", box.onKey);
  box.onKey = onKey;
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
}
