// The item of a list that a control belongs to: a table's row, or one of several like boxes.

const ROWS = "tr, li, article, [role=row], [role=listitem]";
const MAX_CELLS = 16;

const cellsFound = new Map(); // Emptied for each reading of the page.

function shapeOf(node) {
  node.shape ||= [node, ...node.children.slice(0, 2)].map((each) => stepTo(each.element)).join();
  return node.shape;
}

function isRepeated(node) {
  const like = (element) => {
    const other = nodes.get(element);
    return other?.controls?.length > 1 && shapeOf(other) === shapeOf(node);
  };
  return ["previousElementSibling", "nextElementSibling"].some((side) => {
    const next = node.element[side];
    return next && (like(next) || like(next[side])); // There may be a rule between them.
  });
}

/** A list that is down to one item. */
function isLoneItem({ element, parent, controls }) {
  const hasField = controls.some((each) => isField(each) && each.type !== "boolean");
  return parent.children.length === 1 && !hasField && lastingClasses(element).length > 0;
}

/** Its texts by column, or null if it has none beyond the labels of its fields. */
function cellsOf(row) {
  if (cellsFound.has(row)) return cellsFound.get(row);
  const cells = {};
  const texts = row.controls.filter(
    (each) => each.type === "output" || each.element.localName === "a",
  );
  for (const node of texts.slice(0, MAX_CELLS)) {
    const cell = node.element.closest("td, th");
    const inTable = cell?.parentElement === row.element;
    const column = inTable
      ? headerOf(cell) || `column ${cell.cellIndex + 1}`
      : (lastingClasses(node.element)[0] ?? "text");
    let name = column;
    for (let count = 2; Object.hasOwn(cells, name); count++) name = `${column} ${count}`;
    cells[name] = brief(valueOf(node));
  }
  const isTable = row.element.localName === "tr";
  const fields = row.controls.filter(
    (each) => isField(each) && !(isTable && each.type === "boolean"),
  );
  const labels = Object.keys(cells).length > fields.length ? [] : fields.map(nameOf);
  const says = Object.values(cells).some((text) => text && !labels.includes(text));
  cellsFound.set(row, says ? cells : null);
  return cellsFound.get(row);
}

function rowOf(control) {
  const around = [];
  for (
    let node = control;
    node.parent?.parent && node.controls.length <= NEIGHBOURHOOD;
    node = node.parent
  ) {
    if (node.controls.length > 1 && !node.element.matches("td, th")) around.push(node);
  }
  const first = (test) => around.find((node) => test(node) && cellsOf(node));
  return (
    first((node) => node.element.matches("tr, [role=row]")) ??
    first((node) => node.element.matches(ROWS) || isRepeated(node)) ??
    first(isLoneItem)
  );
}
