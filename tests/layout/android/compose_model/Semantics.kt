package androidx.compose.ui.semantics

import androidx.compose.ui.Modifier

enum class Role { Button, Checkbox, Switch, RadioButton, DropdownList }

class SemanticsPropertyReceiver(var description: String)

var SemanticsPropertyReceiver.contentDescription: String
    get() = description
    set(value) { description = value }

fun Modifier.semantics(properties: SemanticsPropertyReceiver.() -> Unit) = this
fun Modifier.clearAndSetSemantics(properties: SemanticsPropertyReceiver.() -> Unit) = this
fun SemanticsPropertyReceiver.heading() {}
