// Finding the elements that an imported recording names by selectors.

const sought = new Map();

function everyElement(scope) {
  return [...scope.querySelectorAll("*")].flatMap((each) =>
    each.shadowRoot ? [each, ...everyElement(each.shadowRoot)] : [each],
  );
}

function select(selector, scope) {
  const [, kind = "css", query] = selector.match(/^(?:(aria|text|xpath|pierce)\/)?(.*)$/s);
  if (kind === "css") return [...(scope.shadowRoot ?? scope).querySelectorAll(query)];
  if (kind === "pierce") return everyElement(scope).filter((each) => each.matches(query));
  if (kind === "xpath") {
    const found = document.evaluate(query, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, place) => found.snapshotItem(place));
  }
  const wanted = tidy(query.replace(/\[role=.*\]$/, ""));
  const says = (node) => {
    if (kind === "text") return !isField(node) && tidy(node.text).includes(wanted);
    return node.type === "output" ? declaredName(node.element) === wanted : nameOf(node) === wanted;
  };
  return told.order
    .filter((node) => says(node) && holds(scope, node.element))
    .map((node) => node.element);
}

function matchesOf(chain) {
  try {
    const found = chain.reduce(
      (scopes, each) => scopes.flatMap((scope) => select(each, scope)),
      [document],
    );
    return found.filter((each) => each.checkVisibility?.());
  } catch {
    return []; // It is no selector that this browser knows.
  }
}

/** For each list of alternatives, the keys of what the first one with a single match finds. */
function seek(targets) {
  sought.clear();
  const keys = targets.map((alternatives) => {
    const matches = alternatives.map(matchesOf);
    const found =
      matches.find((each) => each.length === 1) ?? matches.find((each) => each.length) ?? [];
    return found.slice(0, 3).map((element) => {
      const { key } = nodes.get(element) ?? nodeFor(element, nearestNode(element));
      sought.set(key, element);
      return key;
    });
  });
  fieldLabels.clear();
  return keys;
}
