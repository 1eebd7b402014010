// A file field that a page makes only when a button is pressed. The button stands for it.

const fleeting = new WeakSet();

function noteChooser(field) {
  const control = lastPress?.control;
  if (field.type !== "file" || !reporting || performing || fleeting.has(field)) return;
  if (nodes.has(field) && isTold(nodes.get(field))) return;
  fleeting.add(field);
  if (control) tell({ retract: control.key });
  const onChange = () => {
    fleeting.delete(field);
    if (control && isTold(control)) act("upload", control, null, { files: filesOf(field) });
    else miss("a file was chosen");
  };
  field.addEventListener("change", onChange, { once: true, capture: true });
  field.addEventListener("cancel", () => fleeting.delete(field), { once: true });
}

for (const [owner, name] of [
  [HTMLElement.prototype, "click"],
  [HTMLInputElement.prototype, "showPicker"],
  [EventTarget.prototype, "dispatchEvent"],
]) {
  intercept(owner, name, (original, self, values) => {
    const isClick = (values[0]?.type ?? "click") === "click";
    if (self instanceof HTMLInputElement && isClick) noteChooser(self);
    return Reflect.apply(original, self, values);
  });
}

intercept(window, "showOpenFilePicker", (original, self, values) => {
  if (reporting && !performing) miss("a file was chosen");
  return Reflect.apply(original, self, values);
});
