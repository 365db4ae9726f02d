// A lesson's boxes wrap their text, and yet Enter sends it, as in a box of one line.
export default function () {
  const send = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches(".st-key-lesson-body textarea")) return;
    event.preventDefault();
    event.target.blur();
    event.target.focus();
  };
  addEventListener("keydown", send, true);
  return () => removeEventListener("keydown", send, true);
}
