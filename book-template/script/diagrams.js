// Makes diagrams clickable, and fits them to the column.

/** A picture's links work only when it is embedded as a document, or shown at its own size. */
function embedDiagrams() {
  for (const picture of main.querySelectorAll("img")) {
    if (!picture.matches(".diagram")) continue;
    const frame = element("div", "diagram-frame");
    picture.replaceWith(frame);
    const isSvg = picture.getAttribute("src").endsWith(".svg");
    const linked = isSvg ? Object.assign(element("object", "diagram", picture.alt), { type: "image/svg+xml", data: picture.src, width: picture.getAttribute("width") ?? "" }) : picture;
    frame.append(linked);
    const probe = Object.assign(new Image(), { src: picture.src, alt: picture.alt, className: "diagram" });
    probe.onload = () => (picture.width || probe.naturalWidth) > frame.clientWidth && offerEnlarging(frame, linked, probe);
  }
}

/**
 * Shows a wide diagram as a plain picture that fits, until it is enlarged.
 * @param {HTMLElement} frame
 * @param {HTMLElement} linked
 * @param {HTMLImageElement} fitted
 */
function offerEnlarging(frame, linked, fitted) {
  const button = element("button", "enlarge");
  const flip = () => {
    const isFitted = frame.classList.toggle("fitted");
    frame.replaceChildren(isFitted ? fitted : linked);
    button.textContent = isFitted ? "Enlarge" : "Fit";
  };
  button.onclick = fitted.onclick = flip;
  frame.before(button);
  flip();
}
