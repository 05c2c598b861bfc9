// Controls that are too small to touch, stick out of the window, or lie under something else.
() => {
  const faults = [];
  const controls = document.querySelectorAll("button, input[type=range], label.toggle");
  for (const control of controls) {
    if (!control.checkVisibility()) continue;
    control.scrollIntoView({ block: "nearest" });
    const { left, right, top, bottom, width, height } = control.getBoundingClientRect();
    const name = control.getAttribute("aria-label") ?? control.textContent;
    if (Math.min(width, height) < 43.5) faults.push(`${name} is ${width} x ${height}`);
    if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) {
      faults.push(`${name} is off screen`);
    }
    const onTop = document.elementFromPoint(left + width / 2, top + height / 2);
    if (!control.contains(onTop)) faults.push(`${name} is covered`);
  }
  for (const box of document.querySelectorAll("html, .panel-body, .panel-head, .badge")) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${box.className} overflows`);
  }
  return faults;
};
