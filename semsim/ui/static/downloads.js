const MAX_CANVAS_SIDE = 16000;

// The picture as it came, in the colours of the current theme.
function standalone(source, shown) {
  const copy = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const paper = getComputedStyle(shown.querySelector(".paper")).fill;
  copy.setAttribute("color", getComputedStyle(shown).color);
  copy.querySelectorAll(".paper").forEach((patch) => patch.setAttribute("fill", paper));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

async function toPng(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode();
  const scale = Math.min(2, MAX_CANVAS_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

function save(blob, name) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(blob);
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 10000);
}
