// Building the page. Strings only ever become text nodes, so no name can turn into markup.

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const $ = (id) => document.getElementById(id);

// h("button.primary", { onclick }, "Text"). Children that are null or false are left out.
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(properties ?? {})) {
    if (key === "style") Object.assign(element.style, value);
    else if (key.includes("-")) element.setAttribute(key, value);
    else if (value !== undefined) element[key] = value;
  }
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const label = (name) => name.replaceAll("_", " ");
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

export function number(value) {
  if (value === undefined || value === null) return "–";
  const exact = Number.isInteger(value) || Math.abs(value) >= 100;
  return value.toLocaleString("en", exact ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 });
}

// Choices are names, or [value, text] pairs.
export function select(choices, value, properties) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, label(choice)]));
  const element = h("select", properties, pairs.map(([value, text]) => h("option", { value }, text)));
  element.value = value;
  return element;
}

export const field = (text, ...controls) => h("label.field", {}, h("span", {}, text), controls);

export function meter(share, className = "") {
  const width = `${100 * Math.min(1, Math.max(0, share))}%`;
  return h(".meter", {}, h("i", { className, style: { width } }));
}

export function loadImage(src) {
  return new Promise((resolve, reject) => {
    const image = h("img", { src, onload: () => resolve(image) });
    image.onerror = () => reject(new Error("A picture could not be loaded."));
  });
}

// A canvas that fills its parent. `draw(context, width, height)` is called again when that changes.
export function fittedCanvas(draw, properties) {
  const canvas = h("canvas", { tabIndex: 0, ...properties });
  const redraw = () => {
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width || !height) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    draw(context, width, height);
  };
  new ResizeObserver(redraw).observe(canvas);
  return { canvas, redraw };
}

export function showMessage(text) {
  $("message-text").textContent = text ? text[0].toUpperCase() + text.slice(1) : "";
  $("message").hidden = !text;
}

export function openDialog(title, className, ...content) {
  const dialog = $("dialog");
  const close = h("button", { onclick: () => dialog.close(), "aria-label": "Close" }, "✕");
  fill(dialog, h(".row.spread", {}, h("h2", {}, title), close), content);
  dialog.className = className;
  if (!dialog.open) dialog.showModal();
}

// Runs an action, and shows its failure in place of throwing it.
export const catchErrors = (action) => async (...args) => {
  try {
    return await action(...args);
  } catch (error) {
    showMessage(error.message);
  }
};
