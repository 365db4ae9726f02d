export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".rows");
  const width = data.columns.split(" ").length;
  const cells = (row) =>
    row.map((cell, index) => `<span class="${index < width ? "" : "remark"}">${cell}</span>`).join("");
  const head = data.head.length ? `<div class="head">${cells(data.head)}</div>` : "";
  const menus = (line) => (line?.length ? `<div class="menus">${cells(line)}</div>` : "");
  const markup =
    head + data.rows.map((row, number) => `<button>${cells(row)}</button>${menus(data.menus[number])}`).join("");
  if (box.markup !== markup) {
    const focused = [...box.querySelectorAll("select")].indexOf(box.getRootNode().activeElement);
    box.innerHTML = box.markup = markup;
    box.querySelectorAll("select")[focused]?.focus({ preventScroll: true });
  }
  box.onchange = ({ target }) => setTriggerValue("selected", [target.name, target.value]);
  box.style.setProperty("--columns", data.columns);
  box.classList.toggle("prose", width === 1);

  const rows = [...box.querySelectorAll("button")];
  rows.forEach((row, number) => {
    row.setAttribute("aria-pressed", number === data.chosen);
    row.onclick = () => {
      setTriggerValue("clicked", number);
      document.getElementById(data.leadsTo)?.scrollIntoView({ behavior: "smooth" });
    };
  });
  const top = rows[data.chosen]?.offsetTop;
  if (top < box.scrollTop || top > box.scrollTop + box.clientHeight - 40) box.scrollTop = top - 60;
}
