// Lists what is clipped, broken or overlapping on the page.
window.layoutFaults = (isTextDoubled) => {
  const layer = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const faults = [];
  const name = (element) => `${element.id ? "#" + element.id : element.localName + "." + element.classList} “${element.textContent.slice(0, 24)}”`;
  const ancestors = (element) => (element && layer.contains(element) ? [element, ...ancestors(element.parentElement)] : []);
  const isShown = (element) => element.checkVisibility() && !element.closest(".spoken, option, textarea");
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflow);

  // What is seen of a box, once the lists that it scrolls in have had their share.
  function seen(element, box) {
    let { left, right, top, bottom } = box;
    for (const outer of ancestors(element).filter(scrolls).map((list) => list.getBoundingClientRect())) {
      if (element.closest(".scroller")) [left, right] = [Math.max(left, outer.left), Math.min(right, outer.right)];
      [top, bottom] = [Math.max(top, outer.top), Math.min(bottom, outer.bottom)];
    }
    return { element, left, right, top, bottom };
  }

  const boxes = [];
  const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement;
    if (!isShown(element)) continue;
    // A bar shows only the start of a long message, so it is the message's box that must fit.
    if (element.closest(".said")) {
      const box = element.closest(".who > .said, .player > .said > span").getBoundingClientRect();
      boxes.push(seen(element, box));
      continue;
    }
    for (const word of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = [...range.getClientRects()];
      if (lines.some((line) => line.top > lines[0].top + 4)) faults.push(`a word is broken in ${name(element)}`);
      // Only names are shortened on purpose, and only where they must be.
      if (element.closest(".who") && isTextDoubled) continue;
      for (const { left, right, top, bottom, height } of lines) {
        const holder = element.closest("button, .player, .question, .remark, .who > *") ?? layer;
        const outer = holder.getBoundingClientRect();
        const spills = left < outer.left - 1 || right > outer.right + 1 || (holder != layer && bottom > outer.bottom + height / 4);
        if (spills) faults.push(`text spills out of ${name(holder)}`);
        // A line's box is taller than its letters.
        boxes.push(seen(element, { left, right, top: top + height / 5, bottom: bottom - height / 5 }));
      }
    }
  }
  for (const element of [...layer.querySelectorAll("button, input, select, .arena, .qr")].filter(isShown)) {
    const box = seen(element, element.getBoundingClientRect());
    if (!element.parentElement.closest(".arena")) boxes.push(box);
    if (box.left < -1 || box.right > document.documentElement.clientWidth + 1) faults.push(`${name(element)} is off the side`);
  }
  boxes.forEach((a, index) => {
    for (const b of boxes.slice(0, index)) {
      const isRelated = a.element.contains(b.element) || b.element.contains(a.element);
      const [across, down] = [Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)];
      if (!isRelated && across > 1.5 && down > 1.5) faults.push(`${name(a.element)} overlaps ${name(b.element)}`);
    }
  });
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  if (!isTextDoubled && page.scrollHeight > page.clientHeight + 1) faults.push(`the page is ${page.scrollHeight - page.clientHeight} px too tall`);
  return [...new Set(faults)];
};
