// A browser refuses to send a form with an invalid field, and the page hears nothing of it.

let submitting = null; // The latest click on a form's button, until the form is sent.
let refusedWith = "";

function onSubmitClick(event) {
  const button = event.composedPath().find((each) => each.form && /^(submit|image)$/.test(each.type));
  const isChecked = button && !button.formNoValidate && !button.form.hasAttribute("novalidate");
  submitting = isChecked ? { event, button } : null;
  refusedWith = "";
}

function onInvalid({ target }) {
  // Scripts may test a form at any time. The browser does so just after the click's listeners.
  const { event, button } = submitting ?? {};
  if (!event || event.eventPhase || event.defaultPrevented || target.form !== button.form) return;
  submitting = null;
  const node = nodes.get(target);
  const name = (node && isTold(node) && naming(node)[1]) || target.name;
  refusedWith = `the page refused “${name}”: ${target.validationMessage}`;
  // A press that did nothing is no step.
  const control = reporting && !performing && controlAt(nearestNode(button));
  if (control) tell({ retract: control.key });
}

/** Whether a click on the element is a click on the button of a form that is now invalid. */
function mayBeRefused(element) {
  return !!element.closest("button, input")?.form?.matches(":invalid");
}

function watchValidity() {
  addEventListener("click", onSubmitClick, true);
  addEventListener("submit", forgetSubmitClick, true);
  addEventListener("invalid", onInvalid, true);
}

function forgetSubmitClick() {
  submitting = null;
}
