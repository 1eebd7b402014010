// Fills in each use of a module from its template, the innermost first.
{
  const templates = new Map();
  for (const each of document.querySelectorAll("template[data-module]")) {
    templates.set(each.dataset.module, each.content.firstElementChild);
  }
  const copy = (from, to) => [...from.attributes].forEach((a) => to.setAttribute(a.name, a.value));
  for (const use of [...document.querySelectorAll([...templates.keys()].join())].reverse()) {
    const root = document.importNode(templates.get(use.localName), true);
    const parts = [root, ...root.querySelectorAll("[data-part]")];
    for (const given of [...use.children]) {
      const part = parts.find((each) => each.dataset.part === given.slot);
      given.removeAttribute("slot");
      copy(given, part);
      if (part.localName === "slot") part.replaceWith(given);
      else if (given.hasChildNodes()) part.replaceChildren(...given.childNodes);
    }
    copy(use, root);
    use.replaceWith(root);
  }
}
