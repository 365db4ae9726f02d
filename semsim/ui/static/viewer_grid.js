// The grid's pointer and keyboard: a cursor with its row and column, and words that stay in sight.
const SVG = "http://www.w3.org/2000/svg";
// A larger grid gets no element for each empty cell. Clicks and keys work without them.
const MOST_EMPTY_CELLS = 10000;

function rectangle(className, attributes = {}) {
  const element = document.createElementNS(SVG, "rect");
  element.setAttribute("class", className);
  return place(element, attributes);
}

function place(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function makeGridInteractive(canvas, card, cards, editor) {
  const svg = canvas.firstChild;
  const lattice = svg.querySelector(".lattice");
  const [left, top, step] = ["x", "y", "step"].map((name) => Number(lattice.dataset[name]));
  const [rowWords, columnWords] = [".row-words", ".column-words"].map((name) => svg.querySelector(name));
  const [rows, columns] = [rowWords, columnWords].map((group) => [...group.querySelectorAll(".word")]);
  const advice = editor ? "Click a cell to change its link, or reach it with the arrow keys." : "Point at a cell to see its two words.";
  const hint = [[advice, ""]];
  fillCard(card, hint);
  if (!rows.length || !columns.length) return;

  const endsOf = ({ row, column }) => ({ a: Number(rows[row].dataset.position), b: Number(columns[column].dataset.position) });
  const boundsOf = ({ row, column }) => ({ x: left + column * step, y: top + row * step, width: step, height: step });
  const links = new Map([...svg.querySelectorAll(".cell")].map((cell) => [`${cell.dataset.a}-${cell.dataset.b}`, cell]));
  const [rowStripe, columnStripe, frame] = ["stripe", "stripe", "cursor"].map((name) => rectangle(name));
  lattice.after(rowStripe, columnStripe);
  rowWords.before(frame);
  if (editor && rows.length * columns.length <= MOST_EMPTY_CELLS) {
    rows.forEach((_, row) => columns.forEach((_, column) => {
      const { a, b } = endsOf({ row, column });
      if (!links.has(`${a}-${b}`)) frame.before(rectangle("cell empty", { ...boundsOf({ row, column }), "data-a": a, "data-b": b }));
    }));
  }

  const show = (cell) => {
    svg.classList.toggle("pointed", Boolean(cell));
    rows.forEach((word, row) => word.classList.toggle("current", row === cell?.row));
    columns.forEach((word, column) => word.classList.toggle("current", column === cell?.column));
    if (!cell) return;
    const bounds = boundsOf(cell);
    place(frame, bounds);
    place(rowStripe, { ...bounds, x: left, width: columns.length * step });
    place(columnStripe, { ...bounds, y: top, height: rows.length * step });
    const { a, b } = endsOf(cell);
    const link = links.get(`${a}-${b}`)?.querySelector("title").textContent ?? "none";
    fillCard(card, [["A", rows[cell.row].textContent], ["B", columns[cell.column].textContent], ["Link", link]]);
  };
  const isInside = ({ row, column }) => row in rows && column in columns;
  const cellAt = (event) => {
    if (event.target.closest(".row-words, .column-words")) return null;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const cell = { row: Math.floor((y - top) / step), column: Math.floor((x - left) / step) };
    return isInside(cell) ? cell : null;
  };
  const scale = () => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  // The cursor is the canvas's, so that it stays where it is when a correction is drawn.
  const startsRight = Number(columns[0].dataset.position) > Number(columns.at(-1).dataset.position);
  if (!canvas.cursor || !isInside(canvas.cursor)) canvas.cursor = { row: 0, column: startsRight ? columns.length - 1 : 0 };
  const rest = () => show(svg.matches(":focus") ? canvas.cursor : null);
  const move = (down, right) => {
    const next = { row: canvas.cursor.row + down, column: canvas.cursor.column + right };
    if (isInside(next)) canvas.cursor = next;
    show(canvas.cursor);
    canvas.style.scrollPadding = `${(top + step) * scale()}px ${step}px ${step}px ${(left + step) * scale()}px`;
    frame.scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  place(svg, { tabindex: 0, role: "application", "aria-label": "Alignment grid. The arrow keys move between its cells." });
  svg.classList.toggle("editable", Boolean(editor));
  svg.onmousemove = (event) => {
    const word = event.target.closest(".word");
    show(cellAt(event));
    if (!cellAt(event)) light(svg, word ? [word.dataset.word] : []);
    else if (svg.matches(".focused")) light(svg, []);
  };
  svg.onmouseleave = () => {
    light(svg, []);
    rest();
  };
  svg.onfocus = svg.onblur = rest;
  svg.onclick = (event) => {
    const cell = cellAt(event);
    if (!cell) return fillCard(card, cards[event.target.closest(".word")?.dataset.word] ?? hint);
    show((canvas.cursor = cell));
    editor?.choose(endsOf(cell), event);
  };
  svg.onkeydown = (event) => {
    const shift = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!shift) return editor?.press(endsOf(canvas.cursor), event);
    event.preventDefault();
    move(...shift);
  };
  const legend = svg.querySelector(".legend");
  const legendPlace = legend?.getAttribute("transform");
  canvas.onscroll = () => {
    legend?.setAttribute("transform", `${legendPlace} translate(${canvas.scrollLeft / scale()} 0)`);
    rowWords.setAttribute("transform", `translate(${canvas.scrollLeft / scale()} 0)`);
    columnWords.setAttribute("transform", `translate(0 ${canvas.scrollTop / scale()})`);
  };
  requestAnimationFrame(() => {
    if (startsRight && canvas.hasOtherTexts) canvas.scrollLeft = canvas.scrollWidth;
    canvas.onscroll();
  });
}
