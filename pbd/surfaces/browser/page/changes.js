// The page's controls, told as what has changed since they were last told.

let told = { version: 0, order: [], byKey: new Map() };

function forgetTold() {
  for (const node of told.order) node.told = null;
  told = { version: 0, order: [], byKey: new Map() };
}

function describe(node) {
  const row = rowOf(node);
  const [named, label] = naming(node);
  const rows = row ? `${stepTo(row.parent.element)} > ${stepTo(row.element)}` : "";
  const cell = row?.element.cells
    ? [...row.element.cells].findIndex((each) => each.contains(node.element))
    : -1;
  const description = {
    key: node.key,
    type: node.type,
    label,
    kin: kinOf(node),
    traits: traitsOf(node),
    landmark: `${named}|${rows}|${cell + 1}`,
  };
  description.look = lookOf(node);
  if (row) description.row = row.key;
  if (node.element.localName === "select") {
    description.options = [...node.element.options].map(optionText);
    description.codes = [...node.element.options].map((option) => option.value);
  }
  return {
    description,
    cells: row && cellsOf(row),
    text: stringify([description, row && cellsOf(row)]),
  };
}

/** A nameless picture in front of a text is part of that text, and no control. */
function decorated(node) {
  if (!node.isIcon || node.parent?.controls.length !== 2) return null;
  const [first, second] = node.parent.controls;
  const isNameless = !node.element.id && !iconName(node.element);
  return first === node && second.type === "output" && isNameless ? second : null;
}

function reorder(order, change) {
  const old = told.order;
  let start = 0;
  let end = 0;
  const shorter = Math.min(old.length, order.length);
  while (start < shorter && old[start] === order[start]) start++;
  while (end < shorter - start && old[old.length - 1 - end] === order[order.length - 1 - end])
    end++;
  const removed = old.slice(start, old.length - end);
  const added = order.slice(start, order.length - end);
  if (!removed.length && !added.length) return;
  for (const node of removed) told.byKey.delete(node.key);
  for (const node of added) told.byKey.set(node.key, node);
  for (const node of removed) if (!told.byKey.has(node.key)) node.told = null;
  change.splice = [start, removed.length, added.map((node) => node.key)];
  told.order = order;
}

/** Null if nothing has changed. `edited` is told with the value that it had before its event. */
function changeSinceTold(edited) {
  const change = { since: told.version, controls: [], rows: {} };
  const order = showing();
  reorder(order, change);
  for (const node of order) {
    if (node.described && node.told === node.described && !isField(node)) continue;
    node.described ??= describe(node);
    const value = node.element === edited ? valueBefore(node) : valueOf(node);
    const valueText = Array.isArray(value) ? value.join("\n") : value;
    if (node.told?.text !== node.described.text || node.toldValue !== valueText) {
      const { description, cells } = node.described;
      change.controls.push({ ...description, value });
      if (cells) change.rows[description.row] = cells;
    }
    node.told = node.described;
    node.toldValue = valueText;
    node.value = value;
  }
  cellsFound.clear();
  fieldLabels.clear();
  if (!change.splice && !change.controls.length && told.version) return null;
  change.version = told.version = told.version + 1;
  return change;
}

function valueBefore(node) {
  const now = valueOf(node);
  if (node.type === "boolean") return !now;
  // A script may have reset the field since it was last told, so an equal value proves nothing.
  return node.told && String(node.value) !== String(now) ? node.value : null;
}
