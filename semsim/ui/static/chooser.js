export default function ({ data, parentElement, setStateValue }) {
  const box = parentElement.querySelector(".rows");
  const source = data.rows.join();
  const isNew = box.source !== source;
  if (isNew) {
    box.source = source;
    box.innerHTML = data.rows.map((row) => `<button>${row}</button>`).join("");
  }
  [...box.children].forEach((row, number) => {
    row.setAttribute("aria-pressed", number === data.chosen);
    row.onclick = () => setStateValue("chosen", number);
  });
  if (isNew) box.scrollTop = (box.children[data.chosen]?.offsetTop ?? 0) - 60;
}
